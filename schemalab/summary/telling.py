"""The cases that show a comparison best."""

from collections import Counter

from schemalab.summary.comparison import Comparison
from schemalab.summary.run_summary import Summary


def first_comparison(summary: Summary, model: str) -> Comparison | None:
    return next((each for each in summary.comparisons if each.model == model), None)


def telling_cases(summary: Summary, model: str) -> list[int]:
    """Those on which the first two variants differ, with one of each kind of mistake ahead of its repeats.

    Fixed ones come before broken ones, and best is one where a valid call was still not right.
    """
    comparison = first_comparison(summary, model)
    if comparison is None:
        return []
    seen: Counter[object] = Counter()
    ranks = {}
    for case in comparison.fixed_cases:
        verdict = summary.run.trials_of(comparison.a, model, case)[0].verdict
        is_valid = bool(verdict.calls) and all(call.valid for call in verdict.calls)
        kind = (verdict.outcome, *(verdict.expected or ()), *(call.name for call in verdict.calls))
        ranks[case] = (seen[kind], not is_valid)
        seen[kind] += 1
    return [*sorted(ranks, key=ranks.__getitem__), *comparison.broken_cases]
