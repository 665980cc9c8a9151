"""Measure variants derived from one, on the same cases, with the one runner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from schemalab.errors import InputError, LabError
from schemalab.lint import blockers
from schemalab.model.experiment import Case, Experiment, Loop, Variant
from schemalab.model.renaming import case_for
from schemalab.model.run import Run, Trial
from schemalab.providers.endpoint import Endpoint
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from schemalab.storage import Storage
from schemalab.summary import summarize
from schemalab.summary.comparison import Scores, case_scores
from schemalab.values import plural

ORIGINAL = "original"


@dataclass(frozen=True)
class Evaluator:
    experiment: Experiment
    source: str
    endpoint: Endpoint
    repeats: int = 1
    concurrency: int | None = None
    reuse: bool = True

    def __post_init__(self) -> None:
        if errors := blockers(self.experiment.offer(self.source), self.endpoint.profile.ruleset):
            raise InputError(f"{self.source} cannot be sent. {errors[0].message}")
        if not self.graded_cases:
            raise InputError(f"No case says what it expects of {self.source}. Add cases with an expected tool first.")

    @property
    def variant(self) -> Variant:
        return self.experiment.variant(self.source)

    @property
    def graded_cases(self) -> list[int]:
        return [index for index, case in enumerate(self.experiment.cases) if case.is_graded(self.source)]

    def case(self, index: int) -> Case:
        """The case as it stands for the source, which is how every derived variant inherits it."""
        case = case_for(self.experiment, self.source, self.experiment.cases[index])
        return case.replace(expect=case.expect_for.get(self.source, case.expect), expect_for=None)

    @cached_property
    def loop(self) -> Loop:
        """Past a plain list's first reply, only a risky tool can change a verdict. Without one the calls are saved."""
        offer, loop = self.experiment.offer(self.source), self.experiment.loop
        return loop if any(map(offer.is_risky, offer.by_name)) else loop.replace(enabled=None)

    def most_calls(self, cases: Sequence[int]) -> int:
        """What one variant can take on these cases."""
        loops = (self.loop.enabled or self.experiment.cases[index].needs_loop(self.source) for index in cases)
        return sum(self.loop.max_steps if each else 1 for each in loops) * self.repeats

    def plan(self, variants: Mapping[str, Variant], cases: Sequence[Case], by_original: bool = True) -> Plan:
        """With `by_original`, each is graded by the source's schemas: loosening one cannot win by itself."""
        plain = {name: self._in_own_names(each) for name, each in variants.items()}
        experiment = self.experiment.replace(variants=plain, cases=list(cases), loop=self.loop)
        graded_as = dict.fromkeys(variants, self.experiment.offer(self.source)) if by_original else {}
        plan = Plan(experiment, [self.endpoint], (), self.repeats, self.concurrency, self.reuse, graded_as=graded_as)
        return replace(plan, approve_risky=True)  # nobody is there to ask, and results are only declared ones

    def _in_own_names(self, variant: Variant) -> Variant:
        """The cases are in the source's names already, so only what was renamed since still counts."""
        own = {tool.name for tool in self.variant.registered} if variant.renamed else set()
        since = {old: new for old, new in variant.renamed.items() if new not in own}
        return variant if since == variant.renamed else variant.replace(renamed=since or None)


def run_whole(plan: Plan, storage: Storage | None, progress: Progress) -> Run:
    """A run to base a choice on, which a part of one cannot be."""
    run = execute(plan, storage, progress)
    progress.raise_if_stopped()
    if not run.is_complete:
        raise LabError(f"{summarize(run).incomplete} Finished replies are kept for the next attempt.")
    return run


def check_budget(calls: int, budget: int | None) -> None:
    if budget is not None and calls > budget:
        raise InputError(
            f"That takes {plural(calls, 'model call')}, and the budget is {budget:,}. "
            "Raise the budget, or choose fewer tools, parts or cases."
        )


def trials_of(run: Run, variant: str) -> list[Trial]:
    return run.by_arm[variant, run.manifest.models[0]]


def failures_in(baseline: Run) -> list[Trial]:
    """One failed trial for each case that has any."""
    return list(
        {trial.case: trial for trial in trials_of(baseline, ORIGINAL) if trial.verdict.outcome != "pass"}.values()
    )


def tools_in(trial: Trial) -> list[str]:
    verdict = trial.verdict
    if verdict.scope != "first_reply":
        at_fault = (name for call in verdict.path if call.state == "wrong" for name in (call.expected, call.tool))
        return list(dict.fromkeys(at_fault))
    return list(dict.fromkeys([*(verdict.expected or ()), *(call.name for call in verdict.calls)]))


def token_difference(first: list[Trial], second: list[Trial]) -> float | None:
    """How many more input tokens a call of `second` takes, as the provider counted them."""
    before, after = (
        {trial.case: trial.reply.usage.input_tokens for trial in trials if trial.reply and trial.reply.usage}
        for trials in (first, second)
    )
    shared = before.keys() & after.keys()
    return sum(after[case] - before[case] for case in shared) / len(shared) if shared else None


def scores_of(run: Run, variant: str) -> Scores:
    return case_scores(run, variant, run.manifest.models[0])
