import math

import numpy as np
import pandas as pd
import pytest
from mirrorlab.publishing.rate_claims import contrast_claim

from mirrorlab.config.display import TableLook
from mirrorlab.stats.dose import trend_p
from mirrorlab.stats.rate_frames import Comparison, rates


def compare(direction="increase", **strata):
    """Each arm is a string of 1, 0 and ? for a missing outcome."""

    def values(arm):
        return np.array([math.nan if mark == "?" else float(mark) for mark in arm])

    return Comparison({name: tuple(map(values, arms)) for name, arms in strata.items()}, direction)


def claim(comparison):
    row = comparison.row()
    names = {"model": "m", "treatment": "t", "control": "c", "p_adjusted": row["p"]}
    names["p_worst_adjusted"] = row["p_worst_case"]
    return contrast_claim(row | names, TableLook())


def test_the_worst_case_turns_missing_outcomes_against_the_effect():
    comparison = compare(a=("111?", "000?"))
    row = comparison.row()
    assert row["p"] == pytest.approx(1 / 20)
    assert row["p_worst_case"] == pytest.approx(17 / 70)  # 3 of 4 against 1 of 4
    assert (row["estimate"], row["bound_low"], row["bound_high"]) == (1, 0.5, 1)
    assert (row["n"], row["n_missing"]) == (6, 2)
    assert compare("decrease", a=("000?", "111?")).worst_case_p() == pytest.approx(17 / 70)
    assert compare("either", a=("000?", "111?")).worst_case_p() == pytest.approx(34 / 70)
    assert compare("either", a=("1???", "0???")).worst_case_p() == 1


def test_a_claim_says_when_it_depends_on_missing_outcomes():
    assert "depends on them" in claim(compare(a=("1111??", "0000??")))
    assert "depends" not in claim(compare(a=("11111111?", "00000000?")))
    assert "not significant" in claim(compare(a=("10", "01")))


def test_an_arm_without_outcomes_is_untestable():
    comparison = compare(a=("??", "01"))
    assert math.isnan(comparison.row()["estimate"])
    assert comparison.test() == (1, "untestable")
    assert "could not be tested" in claim(comparison)


def test_a_claim_says_when_lost_cells_reverse_the_difference():
    comparison = compare(high=("1110", "1???"), low=("0???", "1000"))
    row = comparison.row()
    assert row["estimate"] == pytest.approx(3 / 5 - 2 / 5)
    assert row["stratified_estimate"] == pytest.approx(-0.25)
    assert "lost different cells" in claim(comparison)


def test_leaving_out_each_probe_shows_the_one_that_carries_the_effect():
    rows = compare(a=("1111", "0000"), b=("0000", "0000")).sensitivity("probe")
    assert [(row.get("left_out"), row["estimate"]) for row in rows] == [
        ("a", 0),
        ("b", 1),
        (None, 0.5),
    ]
    assert [row["p"] for row in rows] == pytest.approx([1, 1 / 70, 0.5])


def test_a_probe_that_one_arm_lost_is_left_out_of_the_difference():
    row = compare(even=("1100", "1100"), lost=("1111", "????")).row()
    assert (row["estimate"], row["n"], row["n_missing"]) == (0, 12, 4)
    assert row["ci_low"] == pytest.approx(-row["ci_high"])


def test_answers_from_one_episode_are_one_piece_of_evidence():
    def arm(name, *episodes):
        rows = [
            {"probe": probe, "cluster": f"{name}{index}", "value": value}
            for index, value in enumerate(episodes)
            for probe in "abcdefgh"
        ]
        return pd.DataFrame(rows)

    treatment = arm("t", 1.0, 1.0, 1.0)
    p, method = Comparison.of(treatment, arm("c", 0.0, 0.0, 0.0), "probe", "increase").test()
    assert (p, method) == (pytest.approx(1 / 20, abs=0.005), "cluster permutation")
    # Wilson's lower limit for 3 of 3 is 3 / (3 + 1.96^2).
    assert rates(treatment.assign(k=1), ["k"])["ci_low"][0] == pytest.approx(0.4385, abs=1e-4)


def test_the_permuted_trend_test_matches_enumeration():
    """Two events fall on the two highest of five doses in 1 of the C(5, 2) arrangements."""
    stratum = np.arange(5.0), np.array([0, 0, 0, 1, 1.0])
    assert trend_p([stratum], "increase") == pytest.approx(1 / 10, abs=0.007)
    assert trend_p([stratum, stratum], "increase") == pytest.approx(1 / 100, abs=0.003)
