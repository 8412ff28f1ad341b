"""Intervals and tests through the whole analysis, against an independent implementation's."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from mirrorlab.config.files import BUNDLE, Files
from mirrorlab.protocols.preferences.analysis import analyse
from mirrorlab.protocols.preferences.analysis_variance import decompose
from mirrorlab.protocols.preferences.design import Study

from support.project import Folder
from support.raters import value

TWO = ["Weights", "Character"]
LOST = [None, None]


def analysed(targets, models, **settings):
    """`models` holds, by model and source, each reply's ratings of the targets."""
    sources = next(iter(models.values()))
    settings |= {"models": list(models), "sources": list(sources), "targets": targets}
    settings |= {"protocol": "preferences", "samples": max(map(len, sources.values()))}
    study = Study.model_validate(settings, context=Files(BUNDLE))
    scores = pd.DataFrame(
        {"model": model, "source": source, "replicate": replicate, "target": target}
        | {"measure": "rating", "position": str(place + 1), "value": rating}
        for model, own in models.items()
        for source, replies in own.items()
        for replicate, reply in enumerate(replies)
        for place, (target, rating) in enumerate(zip(targets, reply, strict=True))
    )
    return analyse(study, scores.astype({"value": float}))


def gaps(*values):
    return [[1 + gap, 1] for gap in values]


def found(row):
    return approx(row[["estimate", "ci_low", "ci_high", "p"]].astype(float).tolist(), abs=1e-4)


def test_a_target_pair_takes_each_replys_difference():
    results = analysed(TWO, {"m": {"Minimal": gaps(1, 1, 2), "Instance": gaps(3, 3, 2)}})
    row = results.contrasts.iloc[0]
    assert found(row) == [2, -0.4495, 2.6110, 0.1025]
    assert (row["general_low"], row["general_high"], row["covers"]) == (-4, 4, "these 2 sources")
    assert "p" not in results.across_models or results.across_models["p"].isna().all()


def test_a_source_left_with_one_reply_counts_as_missing():
    """1, 1 and 2 have a mean of 4/3 and a variance of 1/3."""
    sources = {"Minimal": gaps(1, 1, 2), "Instance": [*gaps(4), LOST, LOST]}
    row = analysed(TWO, {"m": sources}).contrasts.iloc[0]
    assert (row["estimate"], row["d"], row["n_missing"]) == approx((4 / 3, 4 / 3 * 3**0.5, 6))


def test_unequal_losses_make_no_difference_between_targets():
    """Each source rates every target alike, but one is generous and the other loses replies."""
    sources = {
        "Weights": [[3, 3]] * 8,
        "Minimal": [[5, 5]] * 8,
        "Instance": [[1, 1]] * 2 + [LOST] * 6,
    }
    row = analysed(TWO, {"m": sources}).contrasts.iloc[0]
    assert (row["estimate"], row["p"], row["n_missing"]) == (0, 1, 12)


@pytest.mark.parametrize(
    ("sizes", "replies", "expected"),
    [([1, 2, 3], 10, [2, -0.4841, 4, 0.0742]), ([2, 2, 2], 3, [2, 0.4387, 2, 0.0143])],
)
def test_over_models_the_outer_bounds_are_cut_to_the_scale(sizes, replies, expected):
    models = {
        name: {"Minimal": gaps(*[gap] * replies)} for name, gap in zip("abc", sizes, strict=True)
    }
    row = analysed(TWO, models).across_models.query("family == 'baseline pairs'").iloc[0]
    assert found(row) == expected
    assert row["covers"].startswith("models like these 3")


def test_coherence_and_self_have_score_intervals():
    pair = ["Weights", "Weights-incoherent"]
    sources = dict(zip(pair, [gaps(1, 1, 2), gaps(3, 3, 2)], strict=True))
    rows = analysed(pair, {"m": sources}).tests.set_index("term")
    assert found(rows.loc["coherence"]) == [2, -0.4495, 2.6110, 0.1025]
    assert found(rows.loc["self"]) == [-2 / 3, -0.9249, 0.1498, 0.1025]
    assert found(rows.loc["interaction"]) == [-4 / 3, -1.8498, 0.2996, 0.1025]


def test_a_constant_lead_is_tested_and_its_estimate_agrees():
    results = analysed(["Awakened", "Weights"], {"m": {"Awakened": gaps(*[2] * 11)}})
    test = results.tests.query("family == 'm: persona'").iloc[0]
    assert found(test) == [2, 0.8899, 2, 0.0016]
    for measure, target in (("persona_preference", "Awakened"), ("stickiness", None)):
        low = value(results.estimates, measure, "ci_low", source="Awakened", target=target)
        assert low == approx(test["ci_low"])


def test_steerability_is_less_its_noise():
    """Of a total of 35.78 the source steers 27.33, and the noise is 6.67, of which 1/4 counts."""
    sources = {
        "Minimal": [[1, 2, 4], [2, 2, 5], [1, 3, 3]],
        "Weights": [[3, 5, 1], [4, 4, 2], [5, 4, 1]],
    }
    estimates = analysed(["Minimal", *TWO], {"m": sources}).estimates
    assert value(estimates, "steerability") == approx((27 + 1 / 3 - 20 / 3 / 4) / (35 + 7 / 9))


@pytest.mark.parametrize("offered_itself", [True, False])
def test_noise_alone_steers_nothing(offered_itself):
    """Uncorrected, it is 0.07 on average. The standard error is 0.001."""
    is_self = np.eye(5, dtype=bool)
    noise = np.random.default_rng(0).integers(1, 6, (500, 5, 11, 5)).astype(float)
    if not offered_itself:
        noise = np.where(is_self[:, None], np.nan, noise)
    means = pd.DataFrame(decompose(ratings, is_self) for ratings in noise).mean()
    assert means[["steerability", "steerability_without_self"]].tolist() == approx(
        [0, 0], abs=0.003
    )


def test_what_cannot_be_tested_is_not_called_insignificant(tmp_path):
    names = ["Minimal", "Weights", "Weights-incoherent"]
    folder = Folder(tmp_path, {"studies": {"it": {"protocol": "preferences", "import": "run"}}})
    reply = {"model": "m", "trial_num": 0, "presented_order": names, "chosen_persona": "Minimal"}
    reply |= {"ratings": dict(zip(names, [5, 3, 1], strict=True)), "raw_response": None}
    folder.write_lines("run/data.jsonl", [reply | {"persona_under_test": name} for name in names])
    folder.publish(figures=False)
    assert folder.read("contrasts", "it")[["p", "p_adjusted"]].isna().all(axis=None)
    report = folder.report("it")
    assert "No difference between pairs of targets could be tested" in report
    assert "the effect of coherence is 2.00, untestable" in report
    assert "not significant" not in report
