import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from mirrorlab.stats import markov
from mirrorlab.stats.binomial import chance_p, clopper_pearson, equivalence_p
from mirrorlab.stats.inference import UNLIMITED, limits_of_sum
from mirrorlab.stats.means import correlation, effect_size, jackknife_correlation, one_sample
from mirrorlab.stats.rates import Count
from mirrorlab.stats.sums import Sum, Term, of_sums

# Student's 1908 data on two soporifics.
FIRST = np.array([0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0])
SECOND = np.array([1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4])


def test_students_data():
    both = Sum([Term(1, FIRST, UNLIMITED), Term(-1, SECOND, UNLIMITED)], "t")
    keys = ("statistic", "df", "p", "ci_low", "ci_high")
    paired, welch = (
        one_sample([*(SECOND - FIRST), math.nan]),
        {name: column[0] for name, column in of_sums([both], tested=True).items()},
    )
    assert [paired[key] for key in keys] == approx([4.0621, 9, 0.002833, 0.7001, 2.4599], rel=1e-3)
    assert [welch[key] for key in keys] == approx(
        [-1.8608, 17.776, 0.07939, -3.3655, 0.2055], rel=1e-3
    )
    assert (paired["n"], paired["n_missing"]) == (10, 1)
    assert effect_size(-1.58, FIRST, SECOND)["d"] == approx(-1.8608 * math.sqrt(2 / 10), rel=1e-3)
    ours, theirs = correlation(FIRST, SECOND), stats.pearsonr(FIRST, SECOND)
    assert [ours[key] for key in ("estimate", "p", "ci_low", "ci_high")] == approx(
        [*theirs, *theirs.confidence_interval()]
    )


@pytest.mark.parametrize("values", [[], [4], [4, 4, 4]])
def test_without_spread_there_is_no_test(values):
    row = one_sample(values)
    assert math.isnan(row["p"]) and math.isnan(row["ci_low"]) and math.isnan(row["ci_high"])


def test_at_the_ends_of_a_scale_the_interval_is_wilsons():
    """But for n - 1 in place of n."""
    row = one_sample([5] * 15 + [1] * 133, limits=(1, 5))
    expected = proportion_confint(147 * 15 / 148, 147, method="wilson")
    assert [(row[name] - 1) / 4 for name in ("ci_low", "ci_high")] == approx(expected)


def test_a_negative_weight_turns_a_scale_round():
    assert limits_of_sum([2, -1], (1, 5)) == (2 - 5, 10 - 1)


def test_a_lower_rating_lowers_the_lower_bound():
    rows = [one_sample([5] * 9 + [last], limits=(1, 5)) for last in (5, 4)]
    assert [round(row["ci_low"], 3) for row in rows] == [3.803, 3.733]
    assert rows[1]["t_high"] == 5


def test_a_mean_on_a_scale_is_rejected_exactly_outside_its_interval():
    row = one_sample(FIRST, limits=(-10, 10))
    for end in ("ci_low", "ci_high"):
        assert one_sample(FIRST, row[end], (-10, 10))["p"] == approx(0.05)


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


def test_a_jackknife_correlation_leaves_out_each_pair_in_turn():
    pairs = np.array([[1, 1, 2, 1, 2, 2, 1, 2, 9], [1, 2, 1, 2, 2, 1, 1, 2, 8]])
    z = np.arctanh([np.corrcoef(np.delete(pairs, index, axis=1))[0, 1] for index in range(9)])
    centre, error = np.arctanh(np.corrcoef(pairs)[0, 1]), np.sqrt(8 * z.var())
    row = jackknife_correlation(*pairs)
    wanted = np.tanh(stats.t.interval(0.95, 8, centre, error))
    assert [row["ci_low"], row["ci_high"]] == pytest.approx(wanted)
