import itertools
import math
import warnings

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import binom, chi2_contingency
from scipy.stats import f as fisher
from statsmodels.formula.api import glm, ols
from statsmodels.genmod.families import Binomial
from statsmodels.stats.anova import AnovaRM, anova_lm

from mirrorlab.stats.factorial import anova
from mirrorlab.stats.logistic import logistic_tests
from mirrorlab.stats.rates import plain_interval, wilson_bounds
from mirrorlab.stats.spread import association, spreads


def cells(events, n=20, **levels):
    frame = pd.DataFrame(itertools.product(*levels.values()), columns=list(levels))
    return frame.assign(events=events, n=n)


def one_test(table, term, factors, units=None):
    return logistic_tests(table, [term], factors, units)[0]


def test_jeffreys_intervals():
    """Brown, Cai and DasGupta 2001, table 5, for n = 10."""
    low, high = plain_interval(np.array([0, 1, 5, 0]), np.array([10, 10, 10, 0]), "jeffreys")
    assert list(low) == approx([0, 0.011, 0.224, math.nan], abs=0.001, nan_ok=True)
    assert list(high) == approx([0.217, 0.381, 0.776, math.nan], abs=0.001, nan_ok=True)


def test_the_berkeley_admissions():
    """Agresti: sex given department is 1.53 on one degree of freedom, and the rest 20.2 on five."""
    admitted = [512, 89, 353, 17, 120, 202, 138, 131, 53, 94, 22, 24]
    applied = [825, 108, 560, 25, 325, 593, 417, 375, 191, 393, 373, 341]
    table, factors = cells(admitted, applied, department="ABCDEF", sex="mf"), ["department", "sex"]
    main, both = (one_test(table, term, factors) for term in (("sex",), tuple(factors)))
    assert (main["statistic"], main["df"]) == approx((1.53, 1), abs=0.005)
    assert (both["statistic"], both["df"]) == approx((20.20, 5), abs=0.005)


def test_an_arm_without_events_and_an_empty_cell():
    row = one_test(cells([5, 0, 5, 0], b="xy", a="tc"), ("a",), ["a", "b"])
    by_hand = 10 * math.log(10 / 5) + 30 * math.log(30 / 35) + 40 * math.log(40 / 35)
    assert row["statistic"] == approx(2 * by_hand, abs=1e-4)
    holed = cells([5, 0, 5, 0], [20, 20, 20, 0], b="xy", a="tc")
    assert one_test(holed, ("a", "b"), ["a", "b"]) == {"method": "untestable"}


def test_an_arm_in_which_every_outcome_is_an_event():
    """The stratum z tells nothing, and in the other the score is Pearson's, as below."""
    row = one_test(cells([5, 0, 20, 20], b="yz", a="tc"), ("a",), ["a", "b"])
    assert row["p_score"] == approx(math.erfc(math.sqrt(40 / 7 / 2)))


def test_the_larger_of_two_p_values_counts():
    """For a two-by-two table the score is Pearson's: 40 * 100**2 / (20 * 20 * 5 * 35)."""
    row = one_test(cells([5, 0], a="tc"), ("a",), ["a"])
    assert row["p"] == row["p_score"] == approx(math.erfc(math.sqrt(40 / 7 / 2)))
    assert row["p_likelihood_ratio"] == approx(math.erfc(math.sqrt(row["statistic"] / 2)))
    assert row["p_likelihood_ratio"] < row["p"]


@pytest.mark.parametrize("rate", [0.01, 0.05, 0.4, 0.98])
def test_deviances_agree_with_statsmodels_however_sparse(rate):
    random = np.random.default_rng(0)
    for _ in range(3):
        table = cells(random.binomial(20, rate, 24), a="wxyz", b="xyz", c="xy")
        with warnings.catch_warnings(action="ignore"):  # of separation
            without, within = (
                glm(f"events + I(n - events) ~ {terms}", table, family=Binomial()).fit().deviance
                for terms in ("a + b + c", "a * b + c")
            )
        row = one_test(table, ("a", "b"), list("abc"))
        assert row["statistic"] == approx(without - within, abs=1e-4)


def test_a_factor_is_tested_against_its_interaction_with_the_units():
    """statsmodels gives the F of the marginal rates. Epsilon is Box's, from their covariance."""
    events = np.random.default_rng(1).binomial(20, [0.2, 0.2, 0.5, 0.5, 0.4, 0.4] * 5)
    table = cells(events, unit="vwxyz", a="abc", b="xy")
    row = one_test(table, ("a",), ["unit", "a", "b"], "unit")
    theirs = AnovaRM(table, "events", "unit", ["a"], aggregate_func="mean").fit().anova_table
    rates = table.pivot_table("events", "unit", "a").to_numpy()
    roots = np.linalg.eigvalsh(np.cov(rates.T - rates.mean(axis=1)))
    epsilon = roots.sum() ** 2 / (2 * (roots**2).sum())
    f = theirs["F Value"].item()
    assert (row["f"], row["f_df"], row["n_units"]) == approx((f, 2 * epsilon, 5), rel=1e-4)
    assert row["p"] == approx(fisher.sf(f, 2 * epsilon, 8 * epsilon), rel=1e-3)


def test_units_that_agree_by_chance_are_no_surer_than_their_trials():
    row = one_test(cells([6, 5] * 3, unit="xyz", a="tc"), ("a",), ["unit", "a"], "unit")
    assert row["p"] == approx(chi2_contingency([[18, 42], [15, 45]], correction=False).pvalue)
    assert math.isnan(row["f"])


def test_a_factor_that_varies_in_one_unit_cannot_be_tested_over_units():
    table = cells([18, 2, 5, 0], [20, 20, 20, 0], unit="xy", a="tc")
    assert one_test(table, ("a",), ["unit", "a"], "unit") == {"method": "untestable", "n_units": 1}


def test_wilsons_interval_has_a_poisson_bound_for_few_events():
    """A Poisson mean of -ln 0.95 gives an event one time in 20. Newcombe 1998 has 1/29."""
    assert plain_interval(1, 29, "wilson") == approx((0.0061, 0.1718), abs=1e-4)
    low, high = wilson_bounds(np.array([1, 28, 0, 0]), np.array([29, 29, 20, 0]))
    bound = -math.log(0.95) / 29
    assert list(low) == approx([bound, 1 - 0.1718, 0, math.nan], abs=1e-4, nan_ok=True)
    assert list(high) == approx([0.1718, 1 - bound, 0.1611, math.nan], abs=1e-4, nan_ok=True)


@pytest.mark.parametrize("n", [20, 50, 60, 400])
def test_wilsons_interval_covers_every_rate(n):
    events, rates = np.arange(n + 1)[:, None], np.geomspace(1e-5, 0.5, 2000)
    low, high = wilson_bounds(events, n)
    coverage = (binom.pmf(events, n, rates) * ((low <= rates) & (rates <= high))).sum(axis=0)
    assert coverage.min() >= 0.92


def test_a_factor_with_more_levels_does_not_seem_to_matter_more():
    rows = spreads(cells(4, identity="abcdefg", goal="xy"), ["identity", "goal"])
    one, other, both = (row for row in rows if row["measure"].startswith("spread"))
    assert (both["ci_low"], both["ci_high"]) == approx((-other["ci_high"], one["ci_high"]))
    assert both["bootstrap_low"] > 0


def test_an_unbalanced_anova_agrees_with_statsmodels():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({name: random.choice(list("xyz"), 60) for name in "ab"})
    frame["value"] = random.normal(size=60) + (frame["a"] == "x")
    theirs = anova_lm(ols("value ~ a * b", frame).fit(), typ=2)
    assert [row["p"] for row in anova(frame, "a", "b")] == approx(list(theirs["PR(>F)"][:3]))
    assert {row["method"] for row in anova(frame.assign(value=2), "a", "b")} == {"untestable"}


def test_an_empty_cell_costs_the_interaction_a_degree_of_freedom():
    frame = pd.DataFrame(list(itertools.product("xyz", "xyz"))[1:] * 2, columns=["a", "b"])
    rows = anova(frame.assign(value=np.arange(16) ** 2), "a", "b")
    assert [(row["df"], row["df_error"]) for row in rows] == [(2, 8), (2, 8), (3, 8)]


def test_the_interval_of_a_spread_can_hold_zero():
    table = cells([9, 11, 11, 9, 30, 30], 40, identity="abc", goal="xy")
    rows = {row["measure"]: row for row in spreads(table, ["identity", "goal"])}
    assert (
        rows["spread_identity"]["estimate"] == rows["spread_difference"]["estimate"] == approx(0.5)
    )
    assert rows["spread_goal"]["ci_low"] == 0 < rows["spread_goal"]["ci_high"]
    assert 0.25 < rows["spread_identity"]["ci_low"] < 0.5


def test_no_spread_leaves_its_scale():
    rows = spreads(cells([0, 0, 2, 2], 2, identity="ab", goal="xy"), ["identity", "goal"])
    for row in rows:
        most = 0.5 if row["measure"].startswith("sd") else 1
        assert max(row["ci_high"], row.get("bootstrap_high", 0)) <= most


def test_the_interval_of_cramers_v():
    """With one degree of freedom, the root of chi-squared is normal with an SD of one."""
    row = association(cells([80, 20], 100, a="xy"), "a")
    half = 1.96 / math.sqrt(200)
    assert list(row.values()) == approx([0.6, 0.6 - half, 0.6 + half, 0.36], abs=1e-4)
    assert association(cells([50, 51, 49], 100, a="xyz"), "a")["cramers_v_low"] == 0
