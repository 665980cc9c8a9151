"""Two sets of trials on the same cases, compared."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from schemalab.model.run import Run, Trial
from schemalab.summary.statistics import (
    ALPHA,
    bootstrap_interval,
    fewest_changed_cases,
    format_p,
    holm,
    sign_flip_p_value,
)
from schemalab.values import plural

Scores = dict[int, Fraction]


def case_scores(run: Run, variant: str, model: str) -> Scores:
    return scores_among(run, run.by_arm[variant, model])


def scores_among(run: Run, trials: Iterable[Trial]) -> Scores:
    """Each case's share of passes. Errors and cases with no expectation are left out.

    Cases with the same key are repeats of the first of them, not more evidence.
    """
    passes: dict[int, list[bool]] = defaultdict(list)
    for trial in trials:
        if trial.verdict.is_scored:
            passes[run.first_twins[trial.case]].append(trial.verdict.outcome == "pass")
    return {case: Fraction(sum(results), len(results)) for case, results in passes.items()}


@dataclass(frozen=True)
class Comparison:
    a: str
    b: str
    model: str
    cases: int
    """Those that both completed."""
    passed_a: float
    passed_b: float
    fixed_cases: list[int]
    broken_cases: list[int]
    difference: float | None
    """b minus a."""
    interval: tuple[float, float] | None
    p_value: float
    p_adjusted: float
    family_size: int = 1
    different_expectations: int = 0
    is_complete: bool = True
    """If not, nothing is claimed: the trials that are missing may be just those that one side would have lost."""

    @property
    def fixed(self) -> int:
        return len(self.fixed_cases)

    @property
    def broken(self) -> int:
        return len(self.broken_cases)

    @property
    def is_clear(self) -> bool:
        return self.p_adjusted < ALPHA

    @property
    def p_text(self) -> str:
        if not self.is_complete:
            return "none: incomplete"
        return format_p(self.p_adjusted) + (" after correction" if self.family_size > 1 else "")

    @property
    def sentence(self) -> str:
        return f"{self.claim} {self.resolution}".strip()

    @property
    def resolution(self) -> str:
        """What this many cases could have shown, where they showed nothing."""
        could_show = self.is_complete and not self.is_clear and self.cases >= fewest_changed_cases(self.family_size)
        return smallest_effect(self.cases, self.family_size) if could_show else ""

    @property
    def claim(self) -> str:
        if not self.is_complete:
            return (
                f"Incomplete: {self.a} and {self.b} are not compared, since trials are missing or ended in an error. "
                f"{plural(self.cases, 'case')} had a result on both."
            )
        if not self.cases:
            return f"{self.a} and {self.b} have no graded case in common, so they cannot be compared."
        counts = (
            f"{self.b} passes {format_count(self.passed_b)} of {self.cases:,} "
            f"and {self.a} {format_count(self.passed_a)}: {self.fixed:,} fixed, {self.broken:,} broken, {self.p_text}."
        )
        if self.is_clear:
            return counts
        needed = fewest_changed_cases(self.family_size)
        if self.cases < needed:
            return f"{counts} That is too few cases to show any difference: it takes at least {needed}."
        return f"{counts} That is no clear difference."


def smallest_effect(cases: int, comparisons: int = 1) -> str:
    needed = fewest_changed_cases(comparisons)
    if cases < needed:
        return f"With {plural(cases, 'case')}, no difference can be shown: it takes at least {needed}."
    return (
        f"The smallest difference that {cases:,} cases could show is {100 * needed / cases:.3g} points: "
        f"{needed} cases changing one way and none the other."
    )


def format_count(passes: float) -> str:
    """With repeats, a case can pass in part."""
    return f"{passes:,.1f}".removesuffix(".0")


def compare_scores(a: str, b: str, model: str, scores_a: Scores, scores_b: Scores) -> Comparison:
    shared = sorted(scores_a.keys() & scores_b.keys())
    differences = [scores_b[case] - scores_a[case] for case in shared]
    p_value = sign_flip_p_value(differences)
    return Comparison(
        a=a,
        b=b,
        model=model,
        cases=len(shared),
        passed_a=float(sum(scores_a[case] for case in shared)),
        passed_b=float(sum(scores_b[case] for case in shared)),
        fixed_cases=[case for case, change in zip(shared, differences, strict=True) if change > 0],
        broken_cases=[case for case, change in zip(shared, differences, strict=True) if change < 0],
        difference=float(sum(differences) / len(shared)) if shared else None,
        interval=bootstrap_interval(differences),
        p_value=p_value,
        p_adjusted=p_value,
    )


def corrected(comparisons: Sequence[Comparison], is_complete: bool = True) -> list[Comparison]:
    """The comparisons as one family, so that making more of them does not find more by chance."""
    if not is_complete:
        return [replace(each, is_complete=False, p_adjusted=1.0, interval=None) for each in comparisons]
    adjusted = holm([comparison.p_value for comparison in comparisons])
    return [
        replace(comparison, p_adjusted=p_value, family_size=len(comparisons))
        for comparison, p_value in zip(comparisons, adjusted, strict=True)
    ]
