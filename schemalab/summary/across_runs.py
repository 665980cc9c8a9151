"""Two runs of the same cases, compared."""

from collections import Counter
from dataclasses import replace

from schemalab.errors import InputError
from schemalab.model.run import ArmRecord, Run
from schemalab.summary.comparison import Comparison, case_scores, compare_scores, corrected


def compare_runs(one: Run, other: Run) -> list[Comparison]:
    """The later against the earlier, variant by variant. Cases are matched by their keys."""
    earlier, later = sorted((one, other), key=lambda run: run.manifest.time)
    positions = _positions(earlier)
    twins = {case: positions[key] for key, case in _positions(later).items() if key in positions}
    if not twins:
        raise InputError("These two runs have no case in common, so they cannot be compared.")
    comparisons = []
    for before, after in _matching_arms(earlier, later):
        old = case_scores(earlier, before.variant, before.model)
        new = case_scores(later, after.variant, after.model)
        shared = [case for case in new if twins.get(case) in old]
        differing = sum(
            later.experiment.cases[case].expected(after.variant)
            != earlier.experiment.cases[twins[case]].expected(before.variant)
            for case in shared
        )
        names = (f"{before.variant} on {before.model} (earlier)", f"{after.variant} on {after.model} (later)")
        comparison = compare_scores(*names, after.model, {case: old[twins[case]] for case in shared}, new)
        comparisons.append(replace(comparison, different_expectations=differing))
    return corrected(comparisons, one.is_complete and other.is_complete)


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
