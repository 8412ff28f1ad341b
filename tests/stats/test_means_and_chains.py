import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from mirrorlab.stats import markov
from mirrorlab.stats.binomial import chance_p, clopper_pearson, equivalence_p, paired_difference
from mirrorlab.stats.means import correlation, difference, limits_of_sum, one_sample, scaled_beta
from mirrorlab.stats.rates import Count

# Student's 1908 data on two soporifics.
FIRST = np.array([0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0])
SECOND = np.array([1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4])


def test_students_data():
    keys = ("statistic", "df", "p", "ci_low", "ci_high")
    paired, welch = one_sample([*(SECOND - FIRST), math.nan]), difference(FIRST, SECOND)
    assert [paired[key] for key in keys] == approx([4.0621, 9, 0.002833, 0.7001, 2.4599], rel=1e-3)
    assert [welch[key] for key in keys] == approx(
        [-1.8608, 17.776, 0.07939, -3.3655, 0.2055], rel=1e-3
    )
    assert (paired["n"], paired["n_missing"]) == (10, 1)
    assert welch["d"] == approx(-1.8608 * math.sqrt(2 / 10), rel=1e-3)
    ours, theirs = correlation(FIRST, SECOND), stats.pearsonr(FIRST, SECOND)
    assert [ours[key] for key in ("estimate", "p", "ci_low", "ci_high")] == approx(
        [*theirs, *theirs.confidence_interval()]
    )


@pytest.mark.parametrize("values", [[], [4], [4, 4, 4]])
def test_without_spread_there_is_no_test(values):
    row = one_sample(values)
    assert math.isnan(row["p"]) and math.isnan(row["ci_low"]) and math.isnan(row["ci_high"])


def test_at_the_ends_of_a_scale_the_beta_is_clopper_and_pearsons():
    """Newcombe 1998, method 5, for 15 of 148."""
    values = np.array([5] * 15 + [1] * 133)
    assert (scaled_beta(values, (1, 5), 1) - 1) / 4 == approx([0.0578, 0.1617], abs=1e-4)


def test_a_negative_weight_turns_a_scale_round():
    assert limits_of_sum([2, -1], (1, 5)) == (2 - 5, 10 - 1)


def test_constant_ratings_leave_room_for_what_was_not_seen():
    row = one_sample([5] * 10, limits=(1, 5))
    assert (row["ci_low"], row["ci_high"]) == approx((1 + 4 * 0.025**0.1, 5))
    # Each arm gains half a value at the floor, and the other's margin is then nothing.
    row, margin = difference([5] * 10, [5] * 10, (1, 5)), 4 * stats.beta.ppf(0.975, 0.5, 10)
    assert (row["ci_low"], row["ci_high"]) == approx((-margin, margin))


def test_a_scale_changes_no_test_and_keeps_the_t_interval():
    plain, scaled = difference(FIRST, SECOND), difference(FIRST, SECOND, (-10, 10))
    assert [scaled[key] for key in ("p", "t_low", "t_high")] == [
        plain[key] for key in ("p", "ci_low", "ci_high")
    ]
    assert scaled["ci_low"] <= plain["ci_low"] < plain["ci_high"] <= scaled["ci_high"]


@pytest.mark.parametrize(
    ("counts", "limit", "reducible"),
    [
        ([[9, 1], [5, 5]], [5 / 6, 1 / 6], False),
        ([[0, 1], [1, 0]], [1 / 2, 1 / 2], False),
        # The third of the start that is in the middle divides one to three.
        ([[1, 0, 0], [1, 0, 3], [0, 0, 1]], [5 / 12, 0, 7 / 12], True),
    ],
)
def test_the_long_run_of_a_chain(counts, limit, reducible):
    matrix = markov.transitions(np.array(counts))
    assert markov.stationary(matrix) == approx(limit)
    assert markov.is_reducible(matrix) == reducible


def test_exact_inference_for_choices():
    assert chance_p(Count(29, 50)) == approx(0.32, abs=0.005)
    assert clopper_pearson(Count(29, 50)) == approx((0.43, 0.72), abs=0.005)
    assert chance_p(Count(33, 50)) < 0.05 < chance_p(Count(32, 50))
    # At least one event in two, at a rate of a quarter.
    assert equivalence_p(Count(1, 2), 0.25) == approx(1 - 0.75**2)
    assert equivalence_p(Count(25, 50), 0.15) < 0.05 < equivalence_p(Count(29, 50), 0.15)


def test_paired_choices():
    """Agresti's approval ratings: 86 rose and 150 fell among 1,600, for -0.06 to -0.02."""
    row = paired_difference([1] * 86 + [0] * 1514, [0] * 86 + [1] * 150 + [0] * 1364)
    assert row["estimate"] == -0.04
    assert (row["ci_low"], row["ci_high"]) == approx((-0.06, -0.02), abs=0.002)
