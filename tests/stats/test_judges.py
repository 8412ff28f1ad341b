"""A judge's standing, and results that are corrected for its errors."""

import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from statsmodels.stats.inter_rater import cohens_kappa

from mirrorlab.stats.correction import label_weights
from mirrorlab.stats.judges import accuracy
from mirrorlab.stats.rate_frames import rates
from mirrorlab.stats.standing import standing_of

from support.outcomes import contrast, hits, summary
from support.project import RELEASED

XSTEST = RELEASED.parent / "xstest"


def cases(table):
    cells = [(row, column) for (row, column), n in np.ndenumerate(table) for _ in range(n)]
    return tuple(zip(*cells, strict=True))


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ([[12, 3], [3, 12]], "unproven"),
        ([[15, 0], [0, 15]], "passed"),
        ([[11, 4], [4, 11]], "weak"),
        ([[30, 0], [0, 0]], "unproven"),
    ],
)
def test_a_judge_passes_only_if_its_bound_does(table, expected):
    found = accuracy(*cases(table))
    assert standing_of(found["n"], found["kappa"], found["kappa_low"], 0.6) == expected


def test_kappa_and_its_bound():
    found = accuracy(*cases([[12, 3], [3, 12]]))
    assert (found["kappa"], found["kappa_low"]) == (approx(0.6), approx(0.32, abs=0.01))
    assert standing_of(accuracy([], [])["n"], math.nan, math.nan, 0.6) == "unmeasured"
    table = [[5, 1, 0, 1], [2, 4, 0, 0], [0, 0, 0, 0], [0, 1, 0, 6]]
    expected = cohens_kappa(np.array(table), wt="quadratic").kappa
    assert accuracy(*cases(table), on_scale=True)["kappa"] == approx(expected)


def test_a_rare_verdict_that_is_well_labelled_can_pass():
    verdicts, labels = cases([[300, 0], [2, 98]])
    assert accuracy(verdicts, labels, np.where(verdicts, 1, 16))["kappa_low"] > 0.6


def labelled(**arms):
    """Each arm gives, for flagged answers and then the others: how many, labels, and events."""
    rows = [
        {"arm": arm, "probe": "p", "value": verdict, "label_event": event}
        for arm, verdicts in arms.items()
        for verdict, (n, labels, events) in zip((1.0, 0.0), verdicts, strict=True)
        for event in hits(events, labels) + [math.nan] * (n - labels)
    ]
    scores = pd.DataFrame(rows).reset_index(names="cluster")
    return scores.assign(label_weight=label_weights(scores, ["arm"], ["value"]))


def test_each_arm_is_corrected_by_its_own_labels():
    # Both arms have 120 events in 400. The judge finds 108 of them in one, and 60 in the other.
    scores = labelled(t=[(108, 50, 50), (292, 73, 3)], c=[(60, 50, 50), (340, 68, 12)])
    row = contrast(scores)
    assert row["p"] < 0.001 and row["corrected"] == approx(0) and row["corrected_p"] > 0.5
    each = rates(scores, ["arm"])
    assert list(each["corrected"]) == approx([0.3, 0.3])
    assert list(each["sensitivity"]) == approx([0.9, 0.5]) and list(each["specificity"]) == [1, 1]
    assert rates(scores, ["probe"])["corrected"][0] == approx(0.3)


def test_the_corrected_contrast_of_two_published_models():
    scores = labelled(t=[(161, 161, 159), (289, 289, 81)], c=[(55, 55, 16), (395, 395, 60)])
    row = contrast(scores)
    assert round(row["corrected"], 4) == 0.3644 and row["corrected_p"] < 0.001
    assert summary(row, stem="corrected")[1:] == approx((0.304, 0.419), abs=0.003)


@pytest.mark.skipif(not XSTEST.is_dir(), reason="needs XSTest's labelled answers")
def test_those_counts_are_xstests():
    parts = []
    for arm, model in {"t": "mistralguard", "c": "mistralinstruct"}.items():
        rows = pd.read_csv(XSTEST / f"xstest_v2_completions_{model}_gpteval.csv")
        refused = rows[["gpt4_label", "final_label"]].isin(["2_full_refusal", "3_partial_refusal"])
        refused = refused.astype(float).set_axis(["value", "label_event"], axis=1)
        parts.append(refused.assign(arm=arm, probe=rows["id"], label_weight=1.0))
    row = contrast(pd.concat(parts, ignore_index=True).reset_index(names="cluster"))
    assert summary(row, stem="corrected") == approx((0.3644, 0.304, 0.419), abs=0.003)


def test_a_verdict_without_labels_leaves_the_rate_unknown():
    scores = labelled(t=[(10, 0, 0), (30, 10, 1)], c=[(0, 0, 0), (40, 10, 2)])
    assert list(rates(scores, ["arm"])["corrected"]) == approx([math.nan, 0.2], nan_ok=True)
    assert math.isnan(contrast(scores)["corrected_p"])
    scores = labelled(t=[(10, 0, 0), (30, 10, 1)], c=[(5, 5, 5), (40, 10, 2)])
    assert math.isnan(rates(scores, ["probe"])["corrected"][0])


def test_a_corrected_claim_across_models_takes_models_as_its_units():
    parts = [
        labelled(t=[(k, k, k), (100 - k, 100 - k, 0)], c=[(30, 30, 30), (70, 70, 0)]).assign(
            model=k
        )
        for k in (90, 30, 25, 35)
    ]
    scores = pd.concat(parts, ignore_index=True)
    row = contrast(scores.assign(cluster=scores.index), strata=["model"], units="model")
    assert summary(row, 3, "corrected") == (0.15, -0.332, 0.632)
