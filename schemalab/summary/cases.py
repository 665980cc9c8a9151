"""What became of each case on each arm, with its repeats taken together."""

from collections import defaultdict
from dataclasses import dataclass

from schemalab.model.run import Run, Trial
from schemalab.values import quote, shorten


@dataclass(frozen=True)
class CaseResult:
    variant: str
    model: str
    case: int
    """Its position in the experiment."""
    name: str
    trials: list[Trial]
    """Its repeats. None of them may have run."""

    @property
    def failures(self) -> list[Trial]:
        """Those that the model got wrong. An error is not its doing."""
        return [trial for trial in self.trials if trial.verdict.outcome not in ("pass", "ungraded", "error")]


def case_results(run: Run) -> list[CaseResult]:
    trials: dict[tuple[str, str, int], list[Trial]] = defaultdict(list)
    for trial in run.trials:
        trials[trial.variant, trial.model, trial.case].append(trial)
    names = case_names(run)
    return [
        CaseResult(arm.variant, arm.model, case, name, trials[arm.variant, arm.model, case])
        for arm in run.manifest.arms
        for case, name in enumerate(names)
    ]


def case_names(run: Run) -> list[str]:
    """By position: the id, if there is one, and the label."""
    names = []
    for position, case in enumerate(run.experiment.cases):
        prompt = " ".join(case.label.split())
        words = [case.id, prompt and quote(shorten(prompt, 100), 200)]
        names.append(" ".join(filter(None, words)) or f"case {position + 1}")
    return names
