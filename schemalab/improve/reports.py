"""What an ablation or a search found, as plain data that the History keeps."""

from functools import cached_property
from typing import Literal

from pydantic import Field

from schemalab.improve.ablation import Ablation, Status
from schemalab.improve.changes import Change
from schemalab.improve.evaluator import Evaluator
from schemalab.improve.improvement import Improvement
from schemalab.model.experiment import Experiment, experiment_data, experiment_from_data
from schemalab.model.record import Record, new_id, now
from schemalab.storage import Storage
from schemalab.storage.history import HistoryEntry
from schemalab.summary.tables import Table
from schemalab.values import JsonObject, ValuePath, fingerprint


class EffectRow(Record, frozen=True):
    tool: str
    path: ValuePath
    label: str
    status: Status
    difference: float | None
    interval: tuple[float, float] | None
    detail: str


class Report(Record, frozen=True):
    id: str = Field(default_factory=new_id)
    time: str = Field(default_factory=now)
    kind: Literal["ablation", "search"]
    model: str
    variant: str
    experiment: JsonObject
    """As it was, without its cases."""
    cases: str
    """A digest of them."""
    sentence: str
    notes: list[str] = []
    incomplete: str | None = None

    effects: list[EffectRow] = []
    toward: str | None = None

    candidates: Table | None = None
    changes: list[Change] = []
    confirmed: bool = False

    @classmethod
    def of_ablation(cls, ablation: Ablation) -> "Report":
        return cls(
            kind="ablation",
            **_subject(ablation.plan.evaluator),
            sentence=ablation.sentence,
            notes=ablation.notes,
            incomplete=ablation.incomplete,
            effects=[EffectRow.model_validate(effect, from_attributes=True) for effect in ablation.effects],
            toward=ablation.plan.toward,
        )

    @classmethod
    def of_search(cls, improvement: Improvement) -> "Report":
        return cls(
            kind="search",
            **_subject(improvement.evaluator),
            sentence=improvement.sentence,
            notes=[*(f"Broken: {prompt}" for prompt in improvement.broken_prompts), *improvement.notes],
            candidates=improvement.table if improvement.tried else None,
            changes=improvement.changes,
            confirmed=improvement.confirmed,
        )

    @classmethod
    def load(cls, storage: Storage, report_id: str) -> "Report | None":
        text = storage.history.report(report_id)
        return cls.model_validate_json(text) if text else None

    @cached_property
    def then(self) -> Experiment:
        return experiment_from_data(self.experiment)

    def keep(self, storage: Storage) -> "Report":
        headline = f"Incomplete: {self.sentence}" if self.incomplete else self.sentence
        entry = HistoryEntry(self.id, self.time, self.then.name, self.model, "own", headline, self.kind)
        storage.history.add_report(entry, self.model_dump_json())
        return self


def _subject(evaluator: Evaluator) -> JsonObject:
    experiment = experiment_data(evaluator.experiment.replace(cases=None))
    return {
        "model": evaluator.endpoint.label,
        "variant": evaluator.source,
        "experiment": experiment,
        "cases": cases_digest(evaluator.experiment, evaluator.source),
    }


def cases_digest(experiment: Experiment, variant: str) -> str:
    return fingerprint(
        [
            [
                case.key,
                case.expect_for.get(variant, case.expect),
                *case.model_dump(include={"never", "results"}, exclude_unset=True).values(),
            ]
            for case in experiment.cases
        ]
    )
