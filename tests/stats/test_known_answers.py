"""Published and hand-derived values, asserted to the digits that their sources give."""

import math

import numpy as np
import pandas as pd
import pytest

from mirrorlab.protocol import alpha, boschloo, e_value, firth_logistic
from mirrorlab.stats import dose, judges
from mirrorlab.stats.multiplicity import adjust
from mirrorlab.stats.rates import Count, weighted_count, wilson


def rounded(values, digits=4):
    return tuple(round(value, digits) for value in values)


def test_wilson_newcombe_1998():
    assert rounded(wilson(Count(81, 263))) == (0.2553, 0.3662)
    assert rounded(wilson(Count(0, 20))) == (0, 0.1611)


def test_an_empty_cell_is_missing_not_zero():
    empty = Count(0, 0, missing=4)
    assert all(map(math.isnan, [empty.rate, *wilson(empty)]))
    assert empty.bounds() == (0, 1)


def test_bounds_for_missing_outcomes():
    assert Count(6, 8, missing=2).bounds() == (0.6, 0.8)


def test_cells_that_weigh_alike_are_as_precise_as_fewer_outcomes():
    # The variance is (1/10 + 1/40) / 4 = 1/32 of one outcome's, and the mean rate 3/8.
    cells = [Count(5, 10), Count(10, 40)]
    assert weighted_count(cells) == pytest.approx(Count(12, 32))
    assert weighted_count(cells, [10, 40]) == pytest.approx(Count(15, 50))


def test_boschloo_scipy_manual():
    assert round(boschloo(Count(74, 117), Count(31, 63), "increase"), 4) == 0.0356


def test_the_permuted_trend_test_matches_enumeration():
    """Two events fall on the two highest of five doses in 1 of the C(5, 2) arrangements."""
    stratum, doses, values = np.arange(10) // 5, np.arange(10.0) % 5, np.tile([0, 0, 0, 1, 1.0], 2)
    one, _ = dose.rising_trend(stratum[:5], doses[:5], values[:5])
    assert one == pytest.approx(1 / 10, abs=0.007)
    assert dose.rising_trend(stratum, doses, values)[0] == pytest.approx(1 / 100, abs=0.003)
    assert math.isnan(dose.rising_trend(stratum, stratum * 1.0, values)[0])


def test_a_trend_over_many_probes_is_mantels():
    """With two doses and one answer each it is McNemar's: 60 rise and 40 fall, so z is 2."""
    values = np.array([0, 1.0] * 60 + [1, 0] * 40)
    p, _ = dose.rising_trend(np.arange(200) // 2, np.arange(200.0) % 2, values)
    assert round(p, 4) == 0.0228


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


def test_e_value():
    assert round(e_value(8, 0), 2) == 28.44
    # Without an effect, its expectation is one.
    assert sum(math.comb(8, k) / 2**8 * e_value(k, 8 - k) for k in range(9)) == pytest.approx(1)


def test_holm_keeps_an_untestable_contrast_in_its_family():
    rows = pd.DataFrame({"p": [0.01, 0.04, math.nan, 0.03], "family": ["a", "a", "a", "b"]})
    assert list(adjust(rows)) == pytest.approx([0.03, 0.08, math.nan, 0.03], nan_ok=True)
    assert list(adjust(rows, "fdr_bh")) == pytest.approx([0.03, 0.06, math.nan, 0.03], nan_ok=True)
