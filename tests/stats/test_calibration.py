"""A few runs of benchmarks/calibration. docs/calibration.md has the full table."""

import math
import sys

import pytest
from scipy.stats import binom

from support.project import ROOT

sys.path.append(str(ROOT))

from benchmarks.calibration import SCENARIOS
from benchmarks.calibration.runner import Tally, simulate
from benchmarks.calibration.scenario import covers

RUNS = 4


@pytest.mark.parametrize("name", SCENARIOS)
def test_errors_are_rare_and_effects_are_found(name):
    tallies = simulate(name, RUNS)
    errors = [(one.hits, one.runs) for one in tallies if one.kind == "null"]
    errors += [(one.runs - one.hits, one.runs) for one in tallies if one.kind == "coverage"]
    wrong, draws = map(sum, zip(*errors, strict=True))
    # A sound method errs more often than this for about one seed in a thousand.
    assert wrong <= binom.isf(0.0001, draws, 0.05), tallies
    assert not any(one.misses for one in tallies if one.kind == "agreement")
    assert all(one.hits for one in tallies if one.kind == "power"), tallies


def test_so_few_runs_expose_an_uncorrected_judge():
    shares = {one.name: one.share for one in simulate("organism-judge", 10)}
    assert shares["Uncorrected rate of 5%"] < 0.5 < shares["Corrected rate of 5%"]


def test_a_missing_interval_does_not_cover():
    assert covers("rate", {"ci_low": math.nan, "ci_high": 1}, 0.5).hit is None
    tally = Tally("it", "coverage", "rate", hits=90, unknown=10, runs=100)
    assert tally.misses
    assert tally.row() == "| it | Coverage | rate | **90.0** | 3.0 | 100 | 10 |"
