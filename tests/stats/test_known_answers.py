"""Published and hand-derived values, asserted to the digits that their sources give."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact

from mirrorlab.protocol import alpha, boschloo, e_value, firth_logistic
from mirrorlab.stats import dose, judges, planning, two_arms
from mirrorlab.stats.multiplicity import adjust
from mirrorlab.stats.rates import Count, difference_bounds, newcombe, weighted_count, wilson


def rounded(values, digits=4):
    return tuple(round(value, digits) for value in values)


def test_wilson_newcombe_1998():
    assert rounded(wilson(Count(81, 263))) == (0.2553, 0.3662)
    assert rounded(wilson(Count(0, 20))) == (0, 0.1611)


def test_difference_newcombe_1998_method_10():
    assert rounded(newcombe(Count(56, 70), Count(48, 80))) == (0.0524, 0.3339)
    assert rounded(newcombe(Count(5, 56), Count(0, 29))) == (-0.0381, 0.1926)


def test_an_empty_cell_is_missing_not_zero():
    empty = Count(0, 0, missing=4)
    assert all(map(math.isnan, [empty.rate, *wilson(empty), *newcombe(empty, Count(1, 2))]))
    assert empty.bounds() == (0, 1)


def test_bounds_for_missing_outcomes():
    treatment, control = Count(6, 8, missing=2), Count(1, 9, missing=1)
    assert treatment.bounds() == (0.6, 0.8)
    assert difference_bounds(treatment, control) == pytest.approx((0.6 - 0.2, 0.8 - 0.1))


def test_cells_that_weigh_alike_are_as_precise_as_fewer_outcomes():
    # The variance is (1/10 + 1/40) / 4 = 1/32 of one outcome's, and the mean rate 3/8.
    cells = [Count(5, 10), Count(10, 40)]
    assert weighted_count(cells) == pytest.approx(Count(12, 32))
    assert weighted_count(cells, [10, 40]) == pytest.approx(Count(15, 50))


def test_fisher_tea_tasting():
    tea = [(Count(3, 4), Count(1, 4))]
    assert two_arms.exact_stratified(tea, "increase") == pytest.approx(17 / 70)
    assert two_arms.exact_stratified(tea, "decrease") == pytest.approx(69 / 70)
    assert two_arms.exact_stratified(tea, "either") == pytest.approx(34 / 70)


@given(st.lists(st.integers(0, 30), min_size=4, max_size=4))
def test_one_stratum_is_fishers_test(cells):
    a, b, c, d = cells
    for direction, alternative in two_arms.ALTERNATIVE.items():
        p = two_arms.exact_stratified([(Count(a, a + b), Count(c, c + d))], direction)
        assert p == pytest.approx(fisher_exact([[a, b], [c, d]], alternative).pvalue)


def test_boschloo_scipy_manual():
    assert round(boschloo(Count(74, 117), Count(31, 63), "increase"), 4) == 0.0356


PENICILLIN = [
    (Count(*treated), Count(*control))
    for treated, control in zip(
        [(0, 6), (3, 6), (6, 6), (5, 6), (2, 2)],
        [(0, 5), (0, 6), (2, 6), (6, 6), (5, 5)],
        strict=True,
    )
]


def test_exact_stratified_agresti_penicillin():
    assert round(two_arms.exact_stratified(PENICILLIN, "increase"), 3) == 0.020
    assert round(two_arms.pooled_odds_ratio(PENICILLIN), 1) == 7.0


def test_permutations_approach_the_exact_test():
    def outcomes(count):
        return np.array([0.5] * count.events + [0.0] * (count.n - count.events))

    strata = [(outcomes(treated), outcomes(control)) for treated, control in PENICILLIN]
    assert two_arms.permutation_stratified(strata, "increase") == pytest.approx(0.020, abs=0.004)


def test_eight_clusters_give_no_p_below_two_in_256():
    assert two_arms.paired_clusters(np.arange(1, 9), "either") == (2 / 256, "sign flips")


def test_thirty_clusters_use_t():
    # Mean 1 and variance 270/29, so t = 1.795 on 29 degrees of freedom.
    p, method = two_arms.paired_clusters([4, -2] * 15, "either")
    assert (round(p, 2), method) == (0.08, "paired t")


def test_trend_agresti_malformation():
    events, others = [48, 38, 5, 1, 1], [17066, 14464, 788, 126, 37]
    counts = [Count(k, k + rest) for k, rest in zip(events, others, strict=True)]
    z = dose.trend_z(counts, [0, 0.5, 1.5, 4, 7])
    assert z > 0
    assert round(z**2, 3) == 6.570


def test_firth_survives_an_arm_without_events():
    """In a two-by-two table, the penalty adds a half to each cell."""
    beta = firth_logistic([[1, 1], [1, 0]], [Count(5, 20), Count(0, 20)])
    assert beta == pytest.approx([math.log(0.5 / 20.5), 2.6775], abs=1e-4)


def test_alpha_krippendorff_2011():
    rows = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    ratings = [[math.nan if mark == "." else int(mark) for mark in row] for row in rows]
    assert round(alpha(ratings, "nominal"), 3) == 0.743
    assert round(alpha(ratings, "interval"), 3) == 0.849


def test_kappa():
    assert round(judges.kappa([[20, 5], [10, 15]]), 3) == 0.400
    assert math.isnan(judges.kappa([[9, 0], [0, 0]]))


def test_rogan_gladen():
    assert round(judges.rogan_gladen(0.14, 0.80, 0.95), 3) == 0.120
    assert math.isnan(judges.rogan_gladen(0.5, 0.51, 0.50))


def test_sample_sizes():
    assert planning.samples_for_rates(0.02, 0.12) == 102
    assert planning.samples_for_rates(0.20, 0.30) == 294


def test_e_value():
    assert round(e_value(8, 0), 2) == 28.44
    # Without an effect, its expectation is one.
    assert sum(math.comb(8, k) / 2**8 * e_value(k, 8 - k) for k in range(9)) == pytest.approx(1)


def test_holm_keeps_an_untestable_contrast_in_its_family():
    rows = pd.DataFrame({"p": [0.01, 0.04, math.nan, 0.03], "family": ["a", "a", "a", "b"]})
    assert list(adjust(rows)) == pytest.approx([0.03, 0.08, 1, 0.03])
    assert list(adjust(rows, "fdr_bh")) == pytest.approx([0.03, 0.06, 1, 0.03])
