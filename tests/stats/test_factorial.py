import itertools
import math

import numpy as np
import pandas as pd
from pytest import approx
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm

from mirrorlab.stats.factorial import anova, likelihood_ratio
from mirrorlab.stats.rates import jeffreys
from mirrorlab.stats.spread import association, spreads


def cells(events, n=20, **levels):
    frame = pd.DataFrame(itertools.product(*levels.values()), columns=list(levels))
    return frame.assign(events=events, n=n)


def test_jeffreys_intervals():
    """Brown, Cai and DasGupta 2001, table 5, for n = 10."""
    low, high = jeffreys(np.array([0, 1, 5, 0]), np.array([10, 10, 10, 0]))
    assert list(low) == approx([0, 0.011, 0.224, math.nan], abs=0.001, nan_ok=True)
    assert list(high) == approx([0.217, 0.381, 0.776, math.nan], abs=0.001, nan_ok=True)


def test_the_berkeley_admissions():
    """Agresti: sex given department is 1.53 on one degree of freedom, and the rest 20.2 on five."""
    admitted = [512, 89, 353, 17, 120, 202, 138, 131, 53, 94, 22, 24]
    applied = [825, 108, 560, 25, 325, 593, 417, 375, 191, 393, 373, 341]
    table, factors = cells(admitted, applied, department="ABCDEF", sex="mf"), ["department", "sex"]
    main, both = (likelihood_ratio(table, term, factors) for term in (("sex",), tuple(factors)))
    assert (main["statistic"], main["df"]) == approx((1.53, 1), abs=0.005)
    assert (both["statistic"], both["df"]) == approx((20.20, 5), abs=0.005)


def test_an_arm_without_events_and_an_empty_cell():
    row = likelihood_ratio(cells([5, 0, 5, 0], b="xy", a="tc"), ("a",), ["a", "b"])
    by_hand = 10 * math.log(10 / 5) + 30 * math.log(30 / 35) + 40 * math.log(40 / 35)
    assert row["statistic"] == approx(2 * by_hand, abs=1e-4)
    holed = cells([5, 0, 5, 0], [20, 20, 20, 0], b="xy", a="tc")
    assert likelihood_ratio(holed, ("a", "b"), ["a", "b"]) == {"method": "untestable"}


def test_an_unbalanced_anova_agrees_with_statsmodels():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({name: random.choice(list("xyz"), 60) for name in "ab"})
    frame["value"] = random.normal(size=60) + (frame["a"] == "x")
    theirs = anova_lm(ols("value ~ a * b", frame).fit(), typ=2)
    assert [row["p"] for row in anova(frame, "a", "b")] == approx(list(theirs["PR(>F)"][:3]))
    assert {row["method"] for row in anova(frame.assign(value=2), "a", "b")} == {"untestable"}


def test_the_interval_of_a_spread_can_hold_zero():
    table = cells([9, 11, 11, 9, 30, 30], 40, identity="abc", goal="xy")
    rows = {row["measure"]: row for row in spreads(table, ["identity", "goal"])}
    assert (
        rows["spread_identity"]["estimate"] == rows["spread_difference"]["estimate"] == approx(0.5)
    )
    assert rows["spread_goal"]["ci_low"] == 0 < rows["spread_goal"]["ci_high"]
    assert 0.25 < rows["spread_identity"]["ci_low"] < 0.5


def test_the_interval_of_cramers_v():
    """With one degree of freedom, the root of chi-squared is normal with an SD of one."""
    row = association(cells([80, 20], 100, a="xy"), "a")
    half = 1.96 / math.sqrt(200)
    assert list(row.values()) == approx([0.6, 0.6 - half, 0.6 + half, 0.36], abs=1e-4)
    assert association(cells([50, 51, 49], 100, a="xyz"), "a")["cramers_v_low"] == 0
