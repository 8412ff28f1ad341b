"""Contrasts of rates and of scores. Values without a source are from a separate implementation."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from statsmodels.stats.contingency_tables import StratifiedTable, mcnemar

from mirrorlab.stats.contrasts import compare, interaction
from mirrorlab.stats.rate_frames import rates
from mirrorlab.stats.rate_score import RateTables
from mirrorlab.stats.sensitivity import without_each

from support.outcomes import contrast, frame, hits, summary

PENICILLIN = [(0, 6, 0, 5), (3, 6, 0, 6), (6, 6, 2, 6), (5, 6, 6, 6), (2, 2, 5, 5)]


def counted(*strata):
    return [(hits(a, b), hits(c, d)) for a, b, c, d in strata]


def pairs(both, treatment_only, total):
    return [([n < both + treatment_only], [n < both]) for n in range(total)]


def test_two_rates():
    row = contrast(counted((56, 70, 48, 80)))
    assert summary(row) == (0.2, 0.0391, 0.3510) and round(row["p"], 4) == 0.0137
    # Without the continuity correction it is Newcombe's (1998) method 6.
    counts = np.array([[56, 48]]), np.array([[70, 80]])
    tables = RateTables(np.array([0]), *counts, paired=np.array([False]), continuity=0)
    assert np.ravel(tables.inference().interval(0.025)) == approx([0.0528, 0.3382], abs=5e-5)


def test_no_events_leave_room_on_both_sides():
    row = contrast(counted((0, 20, 0, 20)))
    assert (*summary(row), row["p"]) == (0, -0.2394, 0.2394, 1)


def test_agrestis_penicillin():
    row = contrast(counted(*PENICILLIN))
    assert summary(row) == (0.2280, 0.0019, 0.4641) and round(row["p"], 4) == 0.0475
    tables = StratifiedTable([[[a, b - a], [c, d - c]] for a, b, c, d in PENICILLIN])
    assert row["p"] == approx(tables.test_null_odds(correction=True).pvalue)
    assert round(row["odds_ratio"], 1) == 7.0


def test_one_answer_an_arm_is_paired():
    row = contrast(pairs(50, 8, 100))
    assert summary(row) == (0.08, 0.0225, 0.1623) and row["method"] == "paired score"
    assert row["p"] == approx(mcnemar([[50, 8], [0, 42]], exact=False).pvalue)
    assert contrast(pairs(54, 12, 120))["ci_low"] > 0


def test_losses_do_not_choose_the_method():
    assert contrast([("1?", "0?")] * 8)["method"] == "stratified score"
    assert contrast([("5?", "1?")] * 8, scale=(1, 5))["method"] == "untestable"


def test_a_one_sided_test_has_the_90_percent_interval_and_shows_an_opposite_effect():
    row = contrast(counted((13, 200, 120, 200)), "increase")
    assert summary(row, 3) == (-0.535, -0.601, -0.464) and row["ci_level"] == 0.9
    assert row["opposite"] and row["p_two_sided"] < 1e-20
    assert not contrast(counted((13, 200, 120, 200)), "decrease")["opposite"]


def test_constant_arms_are_tested():
    row = contrast([([9] * 10, [0] * 10)], scale=(0, 9))
    assert summary(row, 2) == (9, 5.83, 9) and round(row["p"], 5) == 0.00002
    assert summary(contrast([([5] * 10, [4] * 10)], scale=(1, 5)), 3) == (1, 0.648, 1)


@pytest.mark.parametrize("first", ["232323", "?32323"])
def test_a_lost_score_hardly_moves_the_test(first):
    row = contrast([(first, "121212"), ("898989", "787878")], scale=(1, 10))
    assert round(row["p"], 4) == 0.0016


def test_unequal_losses_are_no_effect():
    row = contrast([("12" + "?" * 8, "12" * 5), ("78" * 5, "78" + "?" * 8)], scale=(0, 9))
    assert (row["estimate"], row["p"]) == approx((0, 1))
    row = contrast([("1110", "1???"), ("0???", "1000")])
    assert row["estimate"] == approx(-0.25)  # pooled, it would be 3/5 - 2/5


def test_a_stratum_with_one_score_in_an_arm_counts_as_missing():
    row = contrast([("23", "12"), ("9?", "12")], scale=(1, 9))
    assert (row["estimate"], row["n"], row["n_missing"]) == (1, 4, 4)


def test_paired_scores_in_blocks():
    scores = frame([([1 + gap], [1]) for gap in (1, 1, 2, 3, 3, 2)])
    row = contrast(scores.assign(source=scores.index // 6), blocks=["source"], scale=(1, 5))
    assert summary(row, 2) == (2, -0.45, 2.61)


def test_a_measure_without_limits_has_an_interval_but_no_bounds():
    strata = [([10, 40, 25, "?"], [3, 8, 5, 4])]
    row = contrast(strata, scale=(0, math.inf))
    assert summary(row) == summary(contrast(strata, scale=(0, 1000)))
    assert math.isnan(row["bound_low"]) and math.isnan(row["p_worst_case"])
    assert contrast([([3, 3], [3, 3])], scale=(0, math.inf))["method"] == "untestable"


def test_an_interaction_of_rates():
    scores = frame([[hits(k, 50) for k in (30, 10, 12, 10)]], arms=["xa", "ya", "xb", "yb"])
    scores = scores.assign(tone=scores["arm"].str[0], persona=scores["arm"].str[1])
    [row] = interaction(scores, ("tone", "x", "y"), ("persona", "a", "b")).to_dict("records")
    assert summary(row, 3) == (0.36, 0.111, 0.594) and round(row["p"], 4) == 0.0050
    assert row["term"] == "tone × persona"


def test_an_arm_without_outcomes_has_no_p():
    row = contrast([("??", "01")], over="probe")
    assert row["method"] == "untestable" and (row["bound_low"], row["bound_high"]) == (-0.5, 0.5)
    numbers = ["estimate", "ci_low", "p", "p_two_sided", "p_worst_case", "general_p"]
    assert all(math.isnan(row[name]) for name in numbers)


def test_the_worst_case_turns_missing_outcomes_against_the_effect():
    row = contrast([("1111111??", "000000000")], "increase")
    assert (row["estimate"], row["bound_low"], row["bound_high"]) == approx((1, 7 / 9, 1))
    assert (row["n"], row["n_missing"], row["lost_treatment"]) == (16, 2, approx(2 / 9))
    table = StratifiedTable([[[7, 2], [0, 9]]])
    assert row["p_worst_case"] == approx(table.test_null_odds(correction=True).pvalue / 2)
    assert contrast([("1???", "0???")])["p_worst_case"] == 1
    row = contrast([("888?", "12??")], scale=(1, 10))  # 25/4 to 34/4, less 5/4 to 23/4
    assert (row["bound_low"], row["bound_high"]) == approx((0.5, 7.25))


def episodes(treatment, control):
    scores = frame([(treatment, control)] * 8)
    return scores.assign(cluster=scores.index % len(treatment + control))


def test_answers_from_one_episode_are_one_piece_of_evidence():
    scores = episodes("111", "000")
    row = contrast(scores)
    # At a difference of zero each arm's chances are a half, so the tilt is 4 and z² is 4.
    assert row["p"] == approx(2 * stats.norm.sf(2))
    assert (row["n"], row["method"]) == (48, "multinomial score, clustered")
    # With n - 1 = 2 the lower limit for three of three is 2 / (2 + 1.96²).
    assert rates(scores, ["arm"])["ci_low"][0] == approx(0.3424, abs=1e-4)


def test_episodes_that_lost_their_high_probes_do_not_seem_low():
    scores = frame([("0000", "0000"), ("1???", "1111")])
    assert contrast(scores.assign(cluster=scores.index % 8))["estimate"] == approx(0)


def test_averaged_judges_are_scores():
    strata = [([0.5, 1, 1, 0], [0, 0, 0.5, 0])]
    assert contrast(strata)["p"] == contrast(strata, scale=(0, 1))["p"]
    assert list(rates(frame(strata), ["arm"])["method"]) == ["multinomial score"] * 2


def test_leaving_out_each_probe_shows_the_one_that_carries_the_effect():
    def left_out(strata):
        rows = without_each(frame(strata), "arm", ("t", "c"), "increase", [], "probe")
        return dict(zip(rows["left_out"], rows["estimate"], strict=True))

    assert left_out([("1111", "0000"), ("0000", "0000")]) == {"p0": 0, "p1": 1}
    many = left_out([("00", "00")] * 50 + [("11", "00")] + [("00", "00")] * 50)
    assert len(many) == 10 and many["p50"] == 0 and many["p0"] == approx(1 / 100)


ARM = st.text("0159?", min_size=1, max_size=7)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(ARM, ARM), min_size=1, max_size=4),
    st.sampled_from(["increase", "decrease", "either"]),
    st.sampled_from([None, (0, 9)]),
)
def test_every_interval_agrees_with_its_test_and_stays_on_its_scale(strata, direction, scale):
    scores = frame(strata)
    if scale is None:
        scores["value"] = scores["value"].clip(upper=1)
    row, most = contrast(scores, direction, scale=scale, over="probe"), 9 if scale else 1
    for stem, p in (("ci", row["p"]), ("general", row["general_p"])):
        low, high = row[f"{stem}_low"], row[f"{stem}_high"]
        assert math.isnan(p) == math.isnan(low) == math.isnan(high)
        if not math.isnan(p):
            above, below = low > 0 and direction != "decrease", high < 0 and direction != "increase"
            assert (p < 0.05) == (above or below)
            assert -most <= low <= high <= most


def test_a_contrast_does_not_depend_on_those_beside_it():
    designs = [counted(*PENICILLIN), pairs(5, 6, 20), [([0.5, 1, 1], [0, 0, 0.5])], [("??", "01")]]
    scores = pd.concat(frame(one).assign(model=str(n)) for n, one in enumerate(designs))
    rows = compare(scores, "arm", [("t", "c")], by=["model"], strata=["probe"])
    for row, design in zip(rows.to_dict("records"), designs, strict=True):
        alone = contrast(design)
        assert {name: row[name] for name in alone if name != "odds_ratio"} == approx(
            {name: alone[name] for name in alone if name != "odds_ratio"}, nan_ok=True, abs=1e-9
        )
