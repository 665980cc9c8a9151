"""A run: its trials, and a manifest that says exactly what produced them."""

from functools import cached_property
from typing import Literal

from pydantic import Field

from schemalab import __version__
from schemalab.model.experiment import Case, Experiment, experiment_from_data
from schemalab.model.note import Noted
from schemalab.model.record import Record, new_id, now
from schemalab.model.reply import Reply
from schemalab.model.transcript import Transcript
from schemalab.model.verdict import PathCall, Verdict
from schemalab.values import JsonObject

TOOLS_ELSEWHERE = "(see manifest.arms)"
Origin = Literal["own", "recorded", "file", "link"]


class Trial(Record, frozen=True):
    variant: str
    model: str
    case: int = Field(ge=0)
    """Its position in the experiment's cases."""
    prompt: str
    repeat: int = 0
    verdict: Verdict
    reply: Reply | None = None
    """None where only the outcome was shared."""
    reused: bool = False
    transcript: Transcript | None = None

    @property
    def replies(self) -> list[Reply]:
        later = [step.reply for step in self.transcript.steps[1:]] if self.transcript else []
        return [self.reply, *later] if self.reply else []

    @property
    def path(self) -> list[PathCall]:
        """Every call that was made. A verdict of 0.1.0 lists only the first reply's."""
        later = enumerate(self.transcript.steps[1:] if self.transcript else (), start=2)
        return self.verdict.path or [
            *self.verdict.first_calls(),
            *(PathCall.of(check, number, "unjudged") for number, step in later for check in step.verdict.calls),
        ]

    @property
    def was_cut_off(self) -> bool:
        return self.verdict.outcome == "truncated" or any(reply.stop_reason == "max_tokens" for reply in self.replies)

    @property
    def has_error(self) -> bool:
        return self.verdict.outcome == "error" or (self.transcript is not None and self.transcript.end == "error")


class ArmRecord(Noted, frozen=True):
    """One variant on one model."""

    variant: str
    model: str
    identity: str = ""
    profile: str = Field(default_factory=lambda fields: fields.get("model", "").partition("/")[0])
    """The kind of server that answered. Where that was not recorded, the model's prefix says it."""
    tool_versions: dict[str, str] = {}
    settings: JsonObject = {}
    """Those that were sent."""
    constrained: bool = False
    sent_tools: list[JsonObject] = []
    """Kept here once, rather than in every trial's request."""


class Manifest(Record, frozen=True):
    id: str = Field(default_factory=new_id)
    time: str = Field(default_factory=now)
    product_version: str = __version__
    models: list[str]
    variants: list[str]
    repeats: int = Field(default=1, ge=1)
    planned_trials: int
    arms: list[ArmRecord]
    experiment: JsonObject

    def in_order(self, trials: list[Trial]) -> list[Trial]:
        """Concurrent trials finish in any order."""
        arms = {(arm.variant, arm.model): position for position, arm in enumerate(self.arms)}
        return sorted(trials, key=lambda trial: (arms[trial.variant, trial.model], trial.case, trial.repeat))


class Run(Record, frozen=True):
    manifest: Manifest
    trials: list[Trial]
    stopped: str | None = None
    """Why it ended before every trial was made."""
    origin: Origin = "own"

    @cached_property
    def experiment(self) -> Experiment:
        return experiment_from_data(self.manifest.experiment)

    @cached_property
    def by_arm(self) -> dict[tuple[str, str], list[Trial]]:
        """By variant and model."""
        arms: dict[tuple[str, str], list[Trial]] = {(arm.variant, arm.model): [] for arm in self.manifest.arms}
        for trial in self.trials:
            arms[trial.variant, trial.model].append(trial)
        return arms

    @cached_property
    def first_twins(self) -> list[int]:
        """For each case, the position of the first with its key."""
        first: dict[str, int] = {}
        return [first.setdefault(case.key, index) for index, case in enumerate(self.experiment.cases)]

    def arm(self, variant: str, model: str) -> ArmRecord:
        return next(arm for arm in self.manifest.arms if (arm.variant, arm.model) == (variant, model))

    def case_of(self, trial: Trial) -> Case:
        return self.experiment.cases[trial.case]

    def trials_of(self, variant: str, model: str, case: int) -> list[Trial]:
        return [trial for trial in self.by_arm[variant, model] if trial.case == case]

    def whole_request(self, trial: Trial, reply: Reply) -> JsonObject:
        """The request as it was sent, with its tools put back."""
        if "tools" not in reply.request:
            return reply.request
        return reply.request | {"tools": self.arm(trial.variant, trial.model).sent_tools}

    @property
    def error_count(self) -> int:
        return sum(trial.has_error for trial in self.trials)

    @property
    def is_complete(self) -> bool:
        return not self.error_count and len(self.trials) == self.manifest.planned_trials

    @property
    def provenance(self) -> str:
        """A label for results that were not produced here."""
        when = f"{', '.join(self.manifest.models)}, {self.manifest.time[:10]}"
        labels = {"recorded": "Recorded", "file": "From a file, not run here", "link": "From a link, not run here"}
        return f"{labels[self.origin]}: {when}" if self.origin in labels else ""
