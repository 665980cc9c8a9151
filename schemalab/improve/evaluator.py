"""Measure variants derived from one, on the same cases, with the one runner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from schemalab.errors import InputError, LabError
from schemalab.lint import blockers
from schemalab.model.experiment import Case, Experiment, Variant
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
        return [index for index, case in enumerate(self.experiment.cases) if case.expected(self.source) is not None]

    def case(self, index: int) -> Case:
        """The case as it stands for the source, which is how every derived variant inherits it."""
        case = self.experiment.cases[index]
        return case.replace(expect=case.expect_for.get(self.source, case.expect), expect_for=None)

    def plan(self, variants: Mapping[str, Variant], cases: Sequence[Case], by_original: bool = True) -> Plan:
        """With `by_original`, each is graded by the source's schemas: loosening one cannot win by itself."""
        experiment = self.experiment.replace(variants=dict(variants), cases=list(cases), loop=None)
        graded_as = dict.fromkeys(variants, self.experiment.offer(self.source)) if by_original else {}
        return Plan(experiment, [self.endpoint], (), self.repeats, self.concurrency, self.reuse, graded_as=graded_as)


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
    return list(dict.fromkeys([*(trial.verdict.expected or ()), *(call.name for call in trial.verdict.calls)]))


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
