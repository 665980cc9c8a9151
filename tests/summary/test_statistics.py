import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from schemalab.summary.comparison import compare_scores
from schemalab.summary.statistics import (
    ALPHA,
    bootstrap_interval,
    fewest_changed_cases,
    holm,
    sign_flip_p_value,
    wilson_interval,
)


@given(st.integers(1, 500).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_wilson_agrees_with_scipy(counts):
    passes, cases = counts
    assert wilson_interval(passes / cases, cases) == pytest.approx(
        stats.binomtest(passes, cases).proportion_ci(method="wilson")
    )


@given(st.integers(0, 300), st.integers(1, 300), st.integers(0, 5))
def test_one_repeat_is_exact_mcnemar(fixed, broken, same):
    differences = [Fraction(1)] * fixed + [Fraction(-1)] * broken + [Fraction(0)] * same
    assert sign_flip_p_value(differences) == pytest.approx(stats.binomtest(fixed, fixed + broken).pvalue, rel=1e-9)


@given(st.lists(st.builds(Fraction, st.integers(-3, 3), st.integers(3, 5)), min_size=2, max_size=9))
def test_repeats_agree_with_scipys_permutation_test(differences):
    whole = [int(difference * 60) for difference in differences]
    reference = stats.permutation_test([whole], np.sum, permutation_type="samples", n_resamples=np.inf)
    assert sign_flip_p_value(differences) == pytest.approx(reference.pvalue)


def test_ten_thousand_cases_are_still_exact():
    differences = [Fraction(1)] * 5100 + [Fraction(-1)] * 4900
    assert sign_flip_p_value(differences) == pytest.approx(stats.binomtest(5100, 10_000).pvalue)


def test_the_bootstrap_is_seeded_and_close_to_scipys():
    differences = [Fraction(1)] * 30 + [Fraction(-1, 2)] * 20 + [Fraction(0)] * 50
    reference = stats.bootstrap([list(map(float, differences))], np.mean, method="percentile", rng=0)
    assert bootstrap_interval(differences) == bootstrap_interval(differences)
    assert bootstrap_interval(differences) == pytest.approx(reference.confidence_interval, abs=0.01)
    assert bootstrap_interval(differences[:1]) is None


def test_no_change_in_a_few_cases_is_not_certainty():
    assert bootstrap_interval([Fraction(0)] * 40) == pytest.approx((-0.0876, 0.0876), abs=1e-4)


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


@given(st.integers(1, 400))
def test_the_smallest_effect_is_really_the_smallest(comparisons):
    needed = fewest_changed_cases(comparisons)
    at, below = (sign_flip_p_value([Fraction(1)] * count) * comparisons for count in (needed, needed - 1))
    assert at < ALPHA <= below


@pytest.mark.parametrize(("repeats", "cases"), [(1, 40), (1, 200), (5, 40), (3, 12)])
def test_equally_good_variants_are_called_different_at_most_one_time_in_twenty(repeats, cases):
    """Each variant has cases of its own that it is good at, which is what would fool a test that counts repeats."""
    chance = random.Random(0)

    def score():
        skill = chance.betavariate(0.6, 0.4)
        return Fraction(sum(chance.random() < skill for _ in range(repeats)), repeats)

    alarms = sum(sign_flip_p_value([score() - score() for _ in range(cases)]) < ALPHA for _ in range(2000))
    assert 0 < alarms / 2000 <= 0.05


def sentence(fixed, broken, both, neither):
    pairs = [(0, 1)] * fixed + [(1, 0)] * broken + [(1, 1)] * both + [(0, 0)] * neither
    before, after = (dict(enumerate(map(Fraction, side))) for side in zip(*pairs, strict=True))
    return compare_scores("bad", "good", "m", before, after).sentence


def test_the_sentence_claims_only_what_the_test_shows():
    assert sentence(14, 1, 18, 7) == "good passes 32 of 40 and bad 19: 14 fixed, 1 broken, p = 0.001."
    assert (
        "p = 0.42. That is no clear difference. The smallest difference that 40 cases could show is 15 points"
        in sentence(9, 5, 15, 11)
    )
    assert "too few cases" in sentence(5, 0, 0, 0)
