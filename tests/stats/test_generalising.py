"""Probes, models and fine-tunes as the units."""

import math

import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from support.outcomes import contrast, frame, hits, summary
from support.project import RELEASED

SEEDS = RELEASED.parent / "finetune-seeds"
FOUR = [(hits(events, 100), hits(30, 100)) for events in (90, 30, 25, 35)]


def test_a_claim_across_models_takes_models_as_its_units():
    row = contrast(frame(FOUR).rename(columns={"probe": "model"}), strata=["model"], units="model")
    assert summary(row, 3) == (0.15, -0.332, 0.632) and round(row["p"], 3) == 0.395
    assert row["covers"] == "models like these 4, on these stimuli"


def test_the_general_result_stands_beside_the_one_for_these_probes():
    row = contrast(FOUR, over="probe")
    test = stats.ttest_1samp([0.6, 0, -0.05, 0.05], 0)
    assert (row["general_low"], row["general_high"]) == approx(test.confidence_interval())
    assert row["general_p"] == approx(test.pvalue) and row["p"] < 0.0001
    assert (row["covers"], row["general_covers"]) == ("these 4 probes", "probes like these 4")


def test_it_is_never_narrower_and_never_leaves_the_scale():
    alike = contrast([("1100", "1000")] * 3, over="probe")
    assert summary(alike, stem="general") == summary(alike) and alike["general_p"] == alike["p"]
    apart = contrast([("1111", "0000"), ("0000", "0000")], over="probe")
    assert summary(apart, stem="general") == (0.5, -1, 1)


def test_one_probe_or_model_supports_no_general_claim():
    assert math.isnan(contrast(FOUR[:1], over="probe")["general_p"])
    assert contrast(FOUR[:1], units="probe")["method"] == "untestable"


def tunes(treated, controls):
    """Each fine-tune is its events of 100 on each probe."""
    parts = [
        frame([[hits(events, 100)] for events in own], arms=arm).assign(model=f"{arm}{number}")
        for arm, group in (("t", treated), ("c", controls))
        for number, own in enumerate(group)
    ]
    scores = pd.concat(parts, ignore_index=True)
    return scores.assign(cluster=scores.index)


def test_fine_tunes_by_hand():
    row = contrast(tunes([(50, 70), (30, 50)], [(20, 20), (10, 10)]), units="model", over="probe")

    # The groups' means are .6 and .4, and .2 and .1. The probes' differences are .25 and .45.
    def welch(*parts):
        df = sum(parts) ** 2 / sum(part**2 for part in parts)
        return 2 * stats.t.sf(0.35 / math.sqrt(sum(parts)), df)

    assert row["p"] == approx(welch(0.01, 0.0025))
    assert row["general_p"] == approx(max(welch(0.01, 0.0025), welch(0.01, 0.0025, 0.01)))
    assert row["estimate"] == approx(0.35) and row["n_units"] == 4


def test_each_group_needs_two_fine_tunes_and_the_same_probes():
    assert (
        contrast(tunes([(50, 70)], [(20, 20), (10, 10)]), units="model")["method"] == "untestable"
    )
    scores = tunes([(10, 90), (12, 90)], [(10, 90), (12, 90)])
    scores.loc[(scores["model"] == "t0") & (scores["probe"] == "p1"), "value"] = math.nan
    assert contrast(scores, units="model")["estimate"] == approx(0)


@pytest.mark.skipif(not SEEDS.is_dir(), reason="needs the published verdicts on five fine-tunes")
def test_the_published_fine_tunes():
    parts = []
    for path in sorted(SEEDS.glob("h[ic]_s*_375.llama31.jsonl")):
        rows = pd.read_json(path, lines=True, dtype=False).query("subset == 'BROAD'")
        verdict = pd.to_numeric(rows["verdict"], errors="coerce")
        arm, value = "t" if path.name[1] == "i" else "c", (verdict >= 4).where(verdict.notna())
        columns = {"model": path.name[:5], "arm": arm, "probe": rows["qid"]}
        parts.append(pd.DataFrame(columns | {"value": value.astype(float)}))
    scores = pd.concat(parts, ignore_index=True).reset_index(names="cluster")
    counts = scores.groupby("model")["value"].agg(["sum", "count"]).to_numpy().tolist()
    assert counts == [[0, 1143], [0, 1149], [301, 1100], [341, 1103], [256, 1109]]
    assert summary(contrast(scores)) == (0.2721, 0.2548, 0.2894)
    row = contrast(scores, units="model", over="probe")
    assert summary(row) == (0.2730, 0.1767, 0.3693) and round(row["p"], 4) == 0.0067
    assert summary(row, stem="general") == (0.2730, 0.1654, 0.3806)
    first = contrast(scores[scores["model"].str.endswith("0")], over="probe")
    assert summary(first, stem="general") == (0.2765, 0.1716, 0.3814)
