"""Bounds, repeated p-values and repeated intervals."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from mirrorlab.stats.contrasts import compare
from mirrorlab.stats.rate_frames import rates
from mirrorlab.stats.rate_score import RateTables
from mirrorlab.stats.spending import critical_z, repeated_p
from mirrorlab.stats.stopping import StoppingRule

# Kim and DeMets's spending with a power of 2, at five equal looks.
BOUNDS = {0.05: [2.878, 2.470, 2.201, 1.982, 1.790], 0.025: [3.090, 2.714, 2.473, 2.280, 2.114]}


@pytest.mark.parametrize("tail", BOUNDS)
def test_the_bounds_are_the_tabulated_ones(tail):
    found = [critical_z(50, look, tail) for look in range(1, 6)]
    assert found == pytest.approx(BOUNDS[tail], abs=6e-4)


@pytest.mark.parametrize(("samples", "tail"), [(7, 0.05), (12, 0.05 / 6)])
def test_uneven_looks_spend_their_level_exactly(samples, tail):
    shares = np.ceil(samples * np.arange(1, 6) / 5) / samples
    covariance = np.sqrt(np.minimum.outer(shares, shares) / np.maximum.outer(shares, shares))
    bounds = [critical_z(samples, look, tail) for look in range(1, 6)]
    never = stats.multivariate_normal(cov=covariance, seed=0).cdf(bounds)
    assert 1 - never == pytest.approx(tail, abs=1e-4)


def test_a_repeated_p_is_the_least_level_that_is_crossed():
    assert repeated_p(50, 3, stats.norm.sf(2.5)) == pytest.approx(0.0232, abs=1e-4)
    # The first look spends a twenty-fifth of the level.
    found = repeated_p(50, 1, np.array([0.001, 1e-9, 0.05, 0, np.nan]))
    assert found == pytest.approx([0.025, 2.5e-8, 1, 0, np.nan], rel=2e-3, nan_ok=True)


def scores(treatment, control, size, **columns):
    arms = {"t": treatment, "c": control}
    rows = [(arm, float(n < events)) for arm, events in arms.items() for n in range(size)]
    frame = pd.DataFrame(rows, columns=["arm", "value"])
    return frame.assign(cluster=frame.index, **columns)


def test_a_contrast_and_its_arms_take_the_bound_of_their_look():
    stopped = scores(24, 8, 40, stop_look=1, stop_samples=50)
    [row] = compare(stopped, "arm", [("t", "c")], "increase").to_dict("records")
    # (0.4 - 1/40) / sqrt(0.4 * 0.6 * 2/40 * 80/79) = 3.4018
    assert row["p"] == pytest.approx(25 * stats.norm.sf(3.4018), rel=2e-3)
    [fixed] = compare(scores(24, 8, 40), "arm", [("t", "c")], "increase").to_dict("records")
    assert 0 < row["ci_low"] < fixed["ci_low"] < fixed["ci_high"] < row["ci_high"]
    arm = rates(stopped, ["arm"]).iloc[0]
    assert (arm["ci_low"], arm["ci_high"]) == pytest.approx(
        proportion_confint(24, 40, 0.002, "wilson"), abs=1e-6
    )


@pytest.mark.parametrize(
    ("direction", "contrasts", "events", "look", "verdict"),
    [
        ("increase", 1, (24, 8), 1, "efficacy"),  # z = 3.40
        ("increase", 1, (8, 24), 1, "open"),
        ("increase", 1, (8, 24), 2, "futility"),
        ("decrease", 1, (8, 24), 1, "efficacy"),
        ("either", 1, (8, 24), 1, "efficacy"),
        ("either", 4, (8, 24), 1, "open"),  # the bound of 0.05 / 8 / 25 is 3.48
        ("increase", 1, (0, 0), 2, "futility"),  # Φ(-1.645 sqrt(.4 / .6)) = 0.090
        ("increase", 1, (21, 20), 2, "open"),  # Z = 0.222 gives 0.145; corrected, it would be 0
        ("increase", 1, (20, 20), 5, "open"),
    ],
)
def test_a_look_s_verdict(direction, contrasts, events, look, verdict):
    tables = RateTables(
        np.zeros(1, int), np.array([events]), np.full((1, 2), 40), np.array([False])
    )
    assert StoppingRule(50, direction, contrasts).apply(tables, look)["verdict"] == [verdict]
