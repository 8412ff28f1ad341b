"""One run of benchmarks/calibration. docs/calibration.md has the results of many."""

import math
import sys

import pytest
from scipy.stats import binom

from support.project import ROOT

sys.path.append(str(ROOT))

from benchmarks.calibration import SCENARIOS
from benchmarks.calibration.runner import Tally, simulate
from benchmarks.calibration.scenario import covers


@pytest.mark.parametrize("name", SCENARIOS)
def test_errors_are_rare_and_intervals_agree_with_their_tests(name):
    tallies = simulate(name, 1)
    errors = [(one.hits, one.runs) for one in tallies if one.kind == "null"]
    errors += [(one.runs - one.hits, one.runs) for one in tallies if one.kind == "coverage"]
    wrong, draws = sum(one for one, _ in errors), sum(one for _, one in errors)
    assert wrong <= binom.isf(0.0001, draws, 0.05), tallies
    assert [one.hits for one in tallies if one.name == "Every contrast"] == [1]


def test_a_missing_interval_does_not_cover():
    assert covers("rate", {"ci_low": math.nan, "ci_high": 1}, 0.5).hit is None
    tally = Tally("clone", "coverage", "rate", hits=90, unknown=10, runs=100)
    assert tally.misses
    assert tally.row() == "| clone | Coverage | rate | **90.0** | 3.0 | 100 | 10 |"
