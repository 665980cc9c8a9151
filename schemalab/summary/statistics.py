"""The statistics. The unit is always the case."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from statistics import NormalDist

ALPHA = 0.05
_Z = NormalDist().inv_cdf(1 - ALPHA / 2)
_RESAMPLES = 10_000
_MOST_ADDITIONS = 10**9


def wilson_interval(rate: float, cases: int) -> tuple[float, float]:
    """The 95% score interval (Wilson, 1927)."""
    centre = rate + _Z**2 / (2 * cases)
    spread = _Z * math.sqrt(rate * (1 - rate) / cases + _Z**2 / (4 * cases**2))
    scale = 1 + _Z**2 / cases
    return 0.0 if rate == 0 else (centre - spread) / scale, 1.0 if rate == 1 else (centre + spread) / scale


def sign_flip_p_value(differences: Sequence[Fraction]) -> float:
    """The two-sided exact paired test: the share of all sign choices whose sum is as far from zero.

    With one repeat this is exact McNemar. The whole distribution is built, never sampled.
    """
    import numpy as np

    steps = _whole_numbers([difference for difference in differences if difference])
    total, observed = sum(map(abs, steps)), abs(sum(steps))
    if not observed:
        return 1.0
    # A choice is as extreme when the steps counted as negative add up to no more than this.
    tail = np.zeros((total - observed) // 2 + 1)
    tail[0] = 1
    for size in filter(None, map(abs, steps)):
        tail[size:] += tail[:-size]
        tail /= 2
    return min(2 * float(tail.sum()), 1.0)


def _whole_numbers(differences: list[Fraction]) -> list[int]:
    denominators = [difference.denominator for difference in differences]
    scale = math.lcm(*denominators)
    if scale * len(differences) ** 2 > _MOST_ADDITIONS:
        # Errors left cases with unequal numbers of repeats. Rounding is symmetric, so the test stays exact.
        scale = max(denominators)
    return [round(difference * scale) for difference in differences]


def bootstrap_interval(differences: Sequence[Fraction], seed: int = 0) -> tuple[float, float] | None:
    """A 95% percentile interval for the mean, resampling cases. None with too few to resample."""
    import numpy as np

    if len(differences) < 2:
        return None
    if len(set(differences)) == 1:
        # Resampling would claim certainty. Allow for as many unlike cases as could have gone unseen.
        seen, unseen = float(differences[0]), wilson_interval(0, len(differences))[1]
        return seen - unseen * (1 + seen), seen + unseen * (1 - seen)
    values, counts = zip(*sorted(Counter(differences).items()), strict=True)
    draws = np.random.default_rng(seed).multinomial(len(differences), np.array(counts) / len(differences), _RESAMPLES)
    low, high = np.quantile(draws @ np.array(values, dtype=float) / len(differences), [ALPHA / 2, 1 - ALPHA / 2])
    return float(low), float(high)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down adjustment, in the order given."""
    adjusted, floor = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = max(floor, min(p_values[index] * (len(p_values) - rank), 1.0))
        adjusted[index] = floor
    return adjusted


def fewest_changed_cases(comparisons: int = 1) -> int:
    """How many cases must change, all the same way, before the test can call a difference."""
    return math.floor(math.log2(2 * max(comparisons, 1) / ALPHA)) + 1


def format_p(p_value: float) -> str:
    if p_value < 0.0005:
        return "p < 0.001"
    return f"p = {p_value:.3f}" if p_value < 0.1 else f"p = {p_value:.2f}"
