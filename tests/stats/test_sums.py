from math import nan

import numpy as np
from pytest import approx
from scipy import stats

from mirrorlab.stats.sums import Sum, Term, of_sums, over_units

SCALE = (1, 5)


def mean(values, scale=SCALE, kind="means"):
    return Sum.mean(np.array(values, dtype=float), scale, kind)


def first(columns, *names):
    return [columns[name][0] for name in names]


def test_bounds_take_each_term_at_its_own_extreme():
    # 2 * (2 to 4) - (1 to 3)
    terms = [Term(2, np.array([3, nan]), SCALE), Term(-1, np.array([1, nan]), SCALE)]
    assert first(of_sums([Sum(terms)]), "estimate", "bound_low", "bound_high") == [5, 1, 7]


def test_a_lost_sample_leaves_the_average_but_widens_its_bounds():
    found = of_sums([Sum.average([np.array([2.0, 4]), np.array([nan, nan])], SCALE)])
    assert first(found, "estimate", "bound_low", "bound_high", "n_missing") == [3, 2, 4, 2]


def test_each_sum_gets_its_own_limits():
    """With n values at one limit, Wilson's other end is z² / (n - 1 + z²) of the way across."""
    sums = [
        mean([2] * 11, (-4, 4), "paired"),
        mean([2]),
        mean([5] * 10),
        mean([0] * 11, (-4, 4), "paired"),
    ]
    found = of_sums(sums, tested=True)
    squared = stats.norm.ppf(0.975) ** 2
    of_ten, of_eleven = (squared / (n - 1 + squared) for n in (10, 11))
    expected = [2 - 4 * of_eleven, nan, 5 - 4 * of_ten, -4 * of_eleven]
    assert found["ci_low"] == approx(expected, nan_ok=True)
    assert found["method"][1] == "untestable" and np.isnan(found["p"][1])


def test_units_that_agree_still_have_an_interval():
    found = over_units([[mean([5] * 10)] * 3], "model")
    assert first(found, "ci_low", "ci_high", "n") == approx([4.5018, 5, 3], abs=1e-4)


def test_units_planned_one_value_each_form_one_sample():
    found = over_units([[mean([5])] * 10], "model")
    assert first(found, "ci_low", "ci_high") == approx([3.803, 5], abs=1e-3)


def test_a_unit_left_with_one_value_may_lie_anywhere():
    found = over_units([[mean([5] * 10), mean([5, nan])]], "model")
    assert found["ci_low"][0] == approx((5 + 1) / 2)


def test_an_interval_is_cut_to_the_scale_but_holds_its_estimate():
    groups = [[mean([value], (0, 1), "t") for value in own] for own in ([0.1, 0.9], [-0.03, 0.01])]
    found = over_units(groups, "model")
    assert found["ci_low"] == approx([0, -0.01])
    assert found["ci_high"] == approx([1, -0.01 + 0.02 * stats.t.ppf(0.975, 1)])
