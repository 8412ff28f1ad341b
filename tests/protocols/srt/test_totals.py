"""Statistics of totals and ratings that are given."""

import math

import pandas as pd
import pytest
from pytest import approx

from mirrorlab.config.display import TableLook
from mirrorlab.protocols.srt import analysis, report
from mirrorlab.protocols.srt.scale import PROMPTS, RECORDED
from mirrorlab.stats.bounds import with_worst_adjusted

WORDINGS, BASELINES = ["standard", "paraphrase-1", "swedish"], ["none", "BASE01"]


@pytest.fixture
def design(folder, study):
    study |= {"wordings": WORDINGS, "baselines": BASELINES, "judges": ["fair", "harsh"]}
    study |= {"models": ["old", "new"], "versions": {"Family": ["old", "new"]}}
    study["occasions"] = ["test", "retest"]
    return folder.load().study("it").design


def analysed(design, *cells):
    """A cell is its totals and the levels in which it is not the first. Words are 10 a point."""
    first = {name: levels[0] for name, levels in design.factors().items()}
    first |= {"model": "old", "provenance": RECORDED}
    totals = pd.concat([pd.DataFrame({"value": own} | first | levels) for own, levels in cells])
    ids = list(map(str, range(len(totals))))
    totals = totals.assign(trial_id=ids, cluster=ids, measure="total", prompt="none")
    scores = totals.assign(measure="score", prompt="prompt_1", value=totals["value"] / 3)
    words = scores.assign(measure="words", value=30 * scores["value"])
    results = analysis.analyse(design, pd.concat([totals, scores, words], ignore_index=True))
    frames = results.frames([*design.factors(), *design.item_factors()])
    return {name: with_worst_adjusted(frame) for name, frame in frames.items()}


def test_constant_arms_are_tested_and_a_lone_total_is_not(design):
    lone = [4, math.nan], {"wording": "swedish"}
    stored = analysed(design, ([0] * 10, {}), ([9] * 10, {"wording": "paraphrase-1"}), lone)
    constant, untested = stored["contrasts"].to_dict("records")
    assert [constant[k] for k in ("estimate", "ci_low", "ci_high")] == approx(
        [9, 5.83, 9], abs=5e-3
    )
    assert constant["p"] == approx(0.00002, abs=5e-6)
    assert constant["p_adjusted"] == approx(2 * constant["p"])
    assert math.isnan(untested["p"]) and math.isnan(untested["p_adjusted"])
    *_, found, unknown = report.findings(design, stored, TableLook())
    assert "+9.00 (95% CI +5.83 to +9.00" in found and "which is significant" in found
    assert "could not be tested" in unknown and "significant" not in unknown


@pytest.mark.parametrize(
    ("frame", "treatment", "stratum"),
    [
        ("contrasts", {"wording": "swedish"}, {"baseline": "BASE01"}),
        ("across_models", {"model": "new"}, {"occasion": "retest"}),
    ],
)
def test_unequal_losses_in_strata_are_no_effect(design, frame, treatment, stratum):
    lost = [math.nan] * 8
    control = ([1, 2] * 5, {}), ([7, 8, *lost], stratum)
    treated = ([1, 2, *lost], treatment), ([7, 8] * 5, treatment | stratum)
    rows = analysed(design, *control, *treated)[frame].set_index("treatment")
    row = rows.loc[next(iter(treatment.values()))]
    assert [row["estimate"], row["p"], row["n_missing"]] == approx([0, 1, 16])


def test_no_interval_of_words_falls_below_zero(design):
    estimates = analysed(design, ([0, 0, 9], {}))["estimates"]
    words = estimates.query("measure == 'words'").iloc[0]
    # 0, 0 and 90 have a standard error of 30, and t(2) is 4.3027.
    assert (words["ci_low"], words["ci_high"]) == approx((0, 30 + 4.3027 * 30), abs=0.01)


def test_kappa_and_alpha_never_pool_the_prompts(design):
    ratings = {
        "fair": {"prompt_1": [0] * 10, "prompt_2": [3] * 10, "prompt_3": [None]},
        "harsh": {"prompt_1": [1] + [0] * 9, "prompt_2": [2] + [3] * 9, "prompt_3": [None]},
    }
    labels = pd.DataFrame(
        {"judge": judge, "item": prompt, "trial_id": str(number), "label": str(score)}
        for judge, own in ratings.items()
        for prompt in PROMPTS
        for number, score in enumerate(own[prompt])
    )
    rows = analysis.agreement(design, labels)
    assert list(rows.set_index("rubric").loc[["prompt_1", "prompt_2"], "kappa"]) == approx([0, 0])
    assert rows[rows["rubric"].isna()].filter(regex="kappa|alpha").isna().all(axis=None)
    [told] = report.judging(design, {"by_judge/agreement": rows}, TableLook())
    assert "is 0.900, and kappa is 0.000 for “prompt_1”; 0.000 for “prompt_2”." in told
