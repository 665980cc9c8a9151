"""What each part of a variant is worth, and which edit earns a better variant's gain."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Literal

from schemalab import limits
from schemalab.errors import InputError, did_you_mean
from schemalab.improve.differences import Edit, edits_between
from schemalab.improve.evaluator import ORIGINAL, Evaluator, check_budget, scores_of, token_difference, trials_of
from schemalab.improve.parts import KINDS, part_label, parts_of, without
from schemalab.model.experiment import Variant
from schemalab.model.run import Run
from schemalab.providers.building import build_request
from schemalab.providers.ollama_schema import as_ollama_sees
from schemalab.providers.request import Request
from schemalab.runner.estimate import Estimate, estimate
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from schemalab.storage import Storage
from schemalab.summary import Summary
from schemalab.summary.arm_summary import summarize_arm
from schemalab.summary.comparison import Comparison, compare_scores, corrected, smallest_effect
from schemalab.summary.statistics import format_p
from schemalab.summary.tables import points
from schemalab.values import JsonObject, ValuePath, format_path, listing, plural

Status = Literal["helps", "hurts", "unclear", "unseen"]


@dataclass(frozen=True)
class Effect:
    tool: str
    path: ValuePath
    label: str
    comparison: Comparison | None = None
    """From without the part to with it. None when the provider drops the part anyway."""
    tokens: float | None = None

    @property
    def difference(self) -> float | None:
        return self.comparison.difference if self.comparison else 0.0

    @property
    def interval(self) -> tuple[float, float] | None:
        return self.comparison.interval if self.comparison else None

    @property
    def status(self) -> Status:
        if self.comparison is None:
            return "unseen"
        return "unclear" if not self.comparison.is_clear else "helps" if (self.difference or 0) > 0 else "hurts"

    @property
    def detail(self) -> str:
        if self.comparison is None:
            return "the provider drops it, so it cost no call"
        if not self.comparison.cases:
            return "not measured"
        if not self.comparison.is_complete:
            return f"not tested: the run is incomplete, with {plural(self.comparison.cases, 'case')} done"
        counts = f"{self.comparison.fixed} fixed, {self.comparison.broken} broken"
        tokens = "" if self.tokens is None else f", {self.tokens:+.0f} tokens"
        return f"{points(self.difference)} points, {counts}, {format_p(self.comparison.p_adjusted)}{tokens}"

    def to_data(self) -> JsonObject:
        unseen = {"p_value": 1.0, "p_adjusted": 1.0, "fixed": 0, "broken": 0, "cases": 0}
        return {
            "tool": self.tool,
            "path": format_path(self.path),
            "difference": self.difference,
            "interval": self.interval,
            "status": self.status,
            "tokens": self.tokens,
            **{name: getattr(self.comparison, name, value) for name, value in unseen.items()},
        }


@dataclass(frozen=True)
class Ablation:
    plan: "AblationPlan"
    effects: list[Effect]
    """Ranked, the most helpful first."""
    notes: list[str]
    incomplete: str | None
    measured: int = 0
    """How many effects have a result for every trial."""

    @property
    def sentence(self) -> str:
        thing = "edit" if self.plan.toward else "part"
        if self.incomplete:
            count = plural(len(self.plan.seen), thing)
            return f"Incomplete: no effect is claimed or ruled out. Of {count}, {self.measured:,} had every trial made."
        if not self.plan.seen:
            return f"Nothing was measured: the provider drops every {thing} anyway."
        found = [
            f"{status.capitalize()}: {listing(labels, 5)}."
            for status in ("helps", "hurts")
            if (labels := [effect.label for effect in self.effects if effect.status == status])
        ]
        return " ".join(found) or f"No {thing} has a clear effect, of {len(self.plan.seen):,} measured."


@dataclass(frozen=True)
class AblationPlan:
    """Remove each part of the source in turn or, with `toward`, apply each of that variant's edits alone."""

    evaluator: Evaluator
    toward: str | None = None
    tools: Collection[str] = ()
    kinds: Collection[str] = KINDS

    @cached_property
    def edits(self) -> list[Edit]:
        evaluator = self.evaluator
        offered = evaluator.experiment.offer(evaluator.source).by_name
        for name in self.tools:
            if name not in offered:
                raise InputError(f"{evaluator.source} offers no tool '{name}'.{did_you_mean(name, offered)}")
        candidates: Iterable[Edit]
        if self.toward:
            every = edits_between(evaluator.experiment, evaluator.source, self.toward)
            candidates = (edit for edit in every if not self.tools or edit.tool in self.tools)
        else:
            parts = (part for part in parts_of(evaluator.variant) if not self.tools or part.tool in self.tools)
            candidates = (Edit(p.tool, p.path, without(evaluator.variant, p)) for p in parts if p.kind in self.kinds)
        edits = list(islice(candidates, limits.PARTS_PER_ABLATION + 1))
        if len(edits) > limits.PARTS_PER_ABLATION:
            raise InputError(
                f"That is more than the limit of {limits.PARTS_PER_ABLATION} parts. Choose some tools or parts."
            )
        if not edits:
            missing = f"no difference from {self.toward}" if self.toward else "no such part"
            raise InputError(
                f"{evaluator.source} has {missing}, so there is nothing to measure. Choose other tools or parts."
            )
        return edits

    @cached_property
    def seen(self) -> dict[str, Edit]:
        """The edits that change what reaches the model, each under the name of its variant."""
        original = self._request(self.evaluator.variant)
        return {f"edit {n}": edit for n, edit in enumerate(self.edits) if self._differs(original, edit.variant)}

    @cached_property
    def run_plan(self) -> Plan:
        evaluator, cases = self.evaluator, []
        for index in evaluator.graded_cases:
            case = evaluator.case(index)
            own = {
                name: edit.expectation(evaluator.experiment.cases[index], evaluator.source, self.toward)
                for name, edit in self.seen.items()
                if self.toward and (edit.adopts or edit.names)
            }
            cases.append(case.replace(expect_for=own))
        variants = {ORIGINAL: evaluator.variant} | {name: edit.variant for name, edit in self.seen.items()}
        return evaluator.plan(variants, cases, by_original=not self.toward)

    @property
    def outlook(self) -> str:
        """What can be hoped for, said before anything is spent."""
        unseen = len(self.edits) - len(self.seen)
        counts = plural(len(self.seen), "edit" if self.toward else "part") + " to measure"
        if unseen:
            counts += f", and {unseen:,} that the provider drops anyway"
        cases = len(self.evaluator.graded_cases)
        return f"{counts}. {smallest_effect(cases, len(self.seen))} Smaller effects will be unclear."

    def estimate(self, storage: Storage | None) -> Estimate:
        return estimate(self.run_plan, storage) if self.seen else Estimate(trials=0, calls=0, cost=0)

    def run(self, storage: Storage | None, progress: Progress) -> Ablation:
        if not self.seen:
            return Ablation(self, [self._effect(edit) for edit in self.edits], [], None)
        if progress.budget is not None:
            check_budget(self.estimate(storage).calls, progress.budget)
        run = execute(self.run_plan, storage, progress)
        measured = self._measured(run)
        effects = [measured.get(f"edit {n}") or self._effect(edit) for n, edit in enumerate(self.edits)]
        effects.sort(key=lambda effect: (effect.status == "unseen", -(effect.difference or 0) * run.is_complete))
        summary = Summary(run, [summarize_arm(run, arm) for arm in run.manifest.arms], [])
        holm = f"Each p-value is corrected for {plural(len(self.seen), 'comparison')} (Holm); the intervals are not."
        notes = [holm] if run.is_complete else []
        if adopting := [edit.label or part_label(edit.tool, edit.path) for edit in self.seen.values() if edit.adopts]:
            notes.append(f"Graded by what the cases expect of {self.toward}, as its calls differ: {listing(adopting)}.")
        # The summary counts these by variant, under names that mean nothing to the user.
        if cut_off := sum(trial.verdict.outcome == "truncated" for trial in run.trials):
            notes.append(f"{plural(cut_off, 'trial')} failed by hitting the output limit (truncated).")
        notes += [note.text for note in summary.caveats if note.code not in ("truncated", "unjudged_calls")]
        planned = len(self.run_plan.experiment.cases) * self.run_plan.repeats
        whole = {name for (name, _), trials in run.by_arm.items() if sum(not t.has_error for t in trials) == planned}
        return Ablation(self, effects, notes, summary.incomplete, len(whole) - 1 if ORIGINAL in whole else 0)

    def _measured(self, run: Run) -> dict[str, Effect]:
        # Always from without to with: a removal is read backwards, an added edit forwards.
        pairs = {name: (ORIGINAL, name) if self.toward else (name, ORIGINAL) for name in self.seen}
        model = self.evaluator.endpoint.label
        comparisons = corrected(
            [compare_scores("without", "with", model, scores_of(run, a), scores_of(run, b)) for a, b in pairs.values()],
            run.is_complete,
        )
        return {
            name: replace(
                self._effect(self.seen[name]),
                comparison=comparison,
                tokens=token_difference(trials_of(run, a), trials_of(run, b)),
            )
            for (name, (a, b)), comparison in zip(pairs.items(), comparisons, strict=True)
        }

    def _effect(self, edit: Edit) -> Effect:
        return Effect(edit.tool, edit.path, edit.label or part_label(edit.tool, edit.path))

    def _request(self, variant: Variant) -> Request:
        experiment = self.evaluator.experiment.replace(variants={ORIGINAL: variant}, cases=None)
        return build_request(experiment.offer(ORIGINAL), self.evaluator.endpoint)

    def _differs(self, original: Request, variant: Variant) -> bool:
        edited = self._request(variant)
        if (edited.system, edited.settings, len(edited.tools)) != (
            original.system,
            original.settings,
            len(original.tools),
        ):
            return True
        changed = [pair for pair in zip(original.tools, edited.tools, strict=True) if pair[0] != pair[1]]
        return any(self._as_seen(before) != self._as_seen(after) for before, after in changed)

    def _as_seen(self, tool: JsonObject) -> object:
        if self.evaluator.endpoint.profile.drops_keywords:
            return tool["name"], tool.get("description"), as_ollama_sees(tool["input_schema"])
        return tool
