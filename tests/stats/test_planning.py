import numpy as np
import pytest
from pytest import approx

from mirrorlab.stats.planning import PlannedTest
from mirrorlab.stats.rate_score import RateTables


def test_fleiss_sizes_with_a_continuity_correction():
    """Without it, 20% against 30% needs 294: with it, 293.2/4 * (1 + √(1 + 4/29.32))² = 313."""
    assert PlannedTest(1, 0.025, continuity=0).samples_needed(0.2, 0.3) == 294
    assert PlannedTest(1, 0.025).samples_needed(0.2, 0.3) == 313


@pytest.mark.parametrize(
    ("strata", "samples", "baseline"), [(8, 10, None), (8, 50, 0.02), (120, 1, 0.3), (1, 30, 0.1)]
)
def test_the_detectable_effect_is_found_four_times_in_five(strata, samples, baseline):
    effect, runs = PlannedTest(strata, 0.025).detectable(samples, baseline, "either"), 2000
    control = baseline or 0.5 - effect / 2
    events = np.random.default_rng(0).binomial(
        samples, [control + effect, control], (runs * strata, 2)
    )
    contrast, sizes = np.arange(runs).repeat(strata), np.full(events.shape, samples)
    found = RateTables(contrast, events, sizes, np.full(runs, samples == 1)).inference().p() < 0.05
    assert found.mean() == approx(0.8, abs=0.04)
