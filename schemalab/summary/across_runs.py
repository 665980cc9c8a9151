"""Two runs of the same cases, compared."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction

from schemalab.errors import InputError
from schemalab.model.experiment import Variant
from schemalab.model.run import ArmRecord, Run, Trial
from schemalab.summary.comparison import Comparison, case_scores, compare_scores, corrected


@dataclass(frozen=True)
class RunChange:
    """One variant, from the earlier run to the later."""

    comparison: Comparison
    before: Variant
    after: Variant
    cases: list[tuple[Trial, Trial]]
    """The earlier and the later trial of each case that broke, then of each that was fixed."""
    arms: tuple[ArmRecord, ArmRecord]
    scores: dict[int, tuple[Fraction, Fraction]]
    """Then and now, by position in the later run."""
    unjudged: list[int]
    """Cases of both runs that only one has graded."""

    @property
    def broken(self) -> list[tuple[Trial, Trial]]:
        return self.cases[: self.comparison.broken]

    @property
    def fixed(self) -> list[tuple[Trial, Trial]]:
        return self.cases[self.comparison.broken :]


def compare_runs(one: Run, other: Run) -> list[RunChange]:
    earlier, later = sorted((one, other), key=lambda run: run.manifest.time)
    return changes_since(earlier, later, ("earlier", "later"))


def changes_since(earlier: Run, later: Run, words: tuple[str, str]) -> list[RunChange]:
    """Variant by variant. Cases are matched by their keys, and `words` tell the two runs apart in sentences."""
    positions = _positions(earlier)
    twins = {case: positions[key] for key, case in _positions(later).items() if key in positions}
    if not twins:
        raise InputError("These two runs have no case in common, so they cannot be compared.")
    arms, comparisons, scores, unjudged = _matching_arms(earlier, later), [], [], []
    for before, after in arms:
        old = case_scores(earlier, before.variant, before.model)
        new = case_scores(later, after.variant, after.model)
        shared = [case for case in new if twins.get(case) in old]
        scores.append({case: (old[twins[case]], new[case]) for case in shared})
        unjudged.append([case for case, twin in twins.items() if (case in new) != (twin in old)])
        differing = sum(
            later.experiment.cases[case].demands(after.variant)
            != earlier.experiment.cases[twins[case]].demands(before.variant)
            for case in shared
        )
        names = (f"{before.variant} on {before.model} ({words[0]})", f"{after.variant} on {after.model} ({words[1]})")
        comparison = compare_scores(*names, after.model, {case: old[twins[case]] for case in shared}, new)
        comparisons.append(replace(comparison, different_expectations=differing))
    changes = []
    comparisons = corrected(comparisons, earlier.is_complete and later.is_complete)
    for (before, after), each, scored, left_out in zip(arms, comparisons, scores, unjudged, strict=True):
        then, now = _telling_trials(earlier, before), _telling_trials(later, after)
        cases = [
            (then[twins[case], is_broken], now[case, not is_broken])
            for is_broken, changed in ((True, each.broken_cases), (False, each.fixed_cases))
            for case in changed
        ]
        variants = earlier.experiment.variant(before.variant), later.experiment.variant(after.variant)
        changes.append(RunChange(each, *variants, cases, (before, after), scored, left_out))
    return changes


def _telling_trials(run: Run, arm: ArmRecord) -> dict[tuple[int, bool], Trial]:
    """By case and whether it passed: of a case's repeats, one that shows the change."""
    scored = (trial for trial in run.by_arm[arm.variant, arm.model] if trial.verdict.is_scored)
    return {(run.first_twins[trial.case], trial.verdict.outcome == "pass"): trial for trial in scored}


def _positions(run: Run) -> dict[tuple[str, int], int]:
    seen: Counter[str] = Counter()
    positions = {}
    for index, case in enumerate(run.experiment.cases):
        positions[case.key, seen[case.key]] = index
        seen[case.key] += 1
    return positions


def _matching_arms(earlier: Run, later: Run) -> list[tuple[ArmRecord, ArmRecord]]:
    """Like with like where there is any: first the same variant and model, then the same variant."""
    pairs = [(before, after) for before in earlier.manifest.arms for after in later.manifest.arms]
    same_variant = [pair for pair in pairs if pair[0].variant == pair[1].variant]
    return [pair for pair in same_variant if pair[0].model == pair[1].model] or same_variant or pairs
