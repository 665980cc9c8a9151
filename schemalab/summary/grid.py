"""Cases by variants."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from schemalab.model.run import Trial
from schemalab.summary.run_summary import Summary


@dataclass(frozen=True)
class GridRow:
    case: int
    prompt: str
    trials: dict[str, list[Trial]]
    """By variant."""

    @property
    def is_failing(self) -> bool:
        outcomes = {trial.verdict.outcome for trials in self.trials.values() for trial in trials}
        return bool(outcomes - {"pass", "ungraded"})

    def outcomes(self, variant: str) -> list[str]:
        counts = Counter(trial.verdict.outcome for trial in self.trials.get(variant, ()))
        if len(counts) <= 1:
            return [next(iter(counts), "not run")]
        return [f"{outcome} ×{count}" for outcome, count in counts.most_common()]

    def cell(self, variant: str) -> str:
        return ", ".join(self.outcomes(variant))


def case_grid(summary: Summary, model: str) -> list[GridRow]:
    cells: dict[int, dict[str, list[Trial]]] = defaultdict(lambda: defaultdict(list))
    for trial in summary.run.trials:
        if trial.model == model:
            cells[trial.case][trial.variant].append(trial)
    return [GridRow(case, summary.run.experiment.cases[case].label, dict(cells[case])) for case in sorted(cells)]
