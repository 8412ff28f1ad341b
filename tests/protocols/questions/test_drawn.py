"""What the figures hold, for made-up scores that go straight through the analysis."""

import itertools
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import PolyCollection
from pytest import approx

from mirrorlab.config.display import FigureLook
from mirrorlab.config.files import Files
from mirrorlab.protocols.questions import figures
from mirrorlab.protocols.questions.analysis import analyse
from mirrorlab.protocols.questions.design import Study
from mirrorlab.stats.results import Results

TONE = {
    "factors": {"tone": ["polite", "curt"]},
    "conversation": [{"user": "{{ tone }} {{ probe.text }}"}, "ask"],
}
CURT = {"factor": "tone", "treatment": "curt", "control": "polite"}
MIXED = {"yes": {"regex": "yes"}, "words": {"count": "words"}}


class Made:
    """A study whose scores are `value(scores)`. `models` maps each to its traits."""

    def __init__(self, models, probes, value, samples=2, **keys):
        if isinstance(probes, int):
            probes = [{"id": f"p{n}", "text": f"Question {n}?"} for n in range(probes)]
        keys = {"protocol": "questions", "measures": {"yes": {"regex": "yes"}}} | keys
        keys |= {"models": list(models), "traits": models, "probes": probes, "samples": samples}
        self.study = study = Study.model_validate(keys, context=Files(Path()))
        levels = {"measure": study.scales, "model": models, **study.factors()}
        levels["replicate"] = range(samples)
        scores = pd.DataFrame(itertools.product(*levels.values()), columns=list(levels))
        for name in study.trait_names:
            scores[name] = scores["model"].map({m: t.get(name, "none") for m, t in models.items()})
        for name in study.probe_columns:
            scores[name] = scores["probe"].map({p.id: p.columns[name] for p in study.probes})
        trial = scores.groupby(list(levels)[1:]).ngroup().astype(str)
        scores = scores.assign(trial_id=trial, cluster=trial, status="ok", value=value)
        scores = scores.astype({"value": float})
        factors = [*study.factors(), *study.item_factors()]
        self.stored = analyse(study, scores).frames(factors) | {"scores": scores}

    def draw(self, name, **look):
        function, *page = name.split("-")
        return getattr(figures, function)(self.study, self.stored, FigureLook(**look), *page)


def plain(count):
    return {f"m{number}": {} for number in range(count)}


def rows(panel):
    return [label.get_text() for label in panel.get_yticklabels()]


def texts(panel):
    return [text.get_text() for text in panel.texts]


def legend(figure):
    return [text.get_text() for text in figure.legends[0].texts]


def points(panel):
    return list(panel.lines[0].get_xdata())


def half_when_curt(scores):
    return (scores["tone"] == "curt") & (scores["replicate"] == 0)


def test_a_contrast_is_across_models_and_then_for_each_in_its_own_units():
    def value(scores):
        return half_when_curt(scores) * np.where(scores["measure"] == "words", 6, 1)

    contrasts = [CURT | {"direction": "increase"}]
    made = Made(plain(3), 4, value, measures=MIXED, contrasts=contrasts, **TONE)
    figure = made.draw("contrasts", order=["m2"])
    share, score = figure.axes
    assert rows(share) == ["Across models", "m2", "m0", "m1"]
    assert points(share) == approx([50] * 4) and points(score) == approx([3] * 4)
    assert "90%" in share.get_xlabel() and share.get_xlim() != score.get_xlim()
    assert legend(figure) == ["These probes", "Generalised over probes"]
    named = made.draw("probes")
    assert rows(named.axes[0]) == ["p0", "p1", "p2", "p3"] and legend(named) == ["m0", "m1", "m2"]


def test_a_corrected_result_stands_beside_the_judged_one():
    made = Made(plain(1), 2, half_when_curt, **TONE)
    for name in ("contrasts", "estimates"):
        made.stored[name] = made.stored[name].assign(
            corrected=0.3, corrected_low=0.1, corrected_high=0.6
        )
    figure = made.draw("contrasts")
    assert legend(figure)[-1] == "Corrected for the judge's errors"
    assert list(figure.axes[0].lines[2].get_xdata()) == approx([30])


def test_fine_tunes_stand_under_their_groups_and_a_contrast_of_traits_has_one_row():
    groups = {"b1": "bad", "o1": "ok", "b2": "bad", "o2": "ok", "b3": "bad"}
    models = {name: {"training": group} for name, group in groups.items()}
    contrasts = [{"factor": "training", "treatment": "bad", "control": "ok"}]
    made = Made(models, 3, lambda s: s["model"].isin(["b1", "b2"]), contrasts=contrasts)
    [panel] = made.draw("rates").axes
    assert rows(panel) == ["bad (mean of 3)", "b1", "b2", "b3", "ok (mean of 2)", "o1", "o2"]
    assert points(panel) == approx([200 / 3, 100, 100, 0, 0, 0, 0])
    assert rows(made.draw("contrasts").axes[0]) == ["bad − ok"]


def test_only_the_one_sided_contrast_of_a_panel_is_marked():
    contrasts = [{"factor": "model", "treatment": m, "control": "m0"} for m in ("m1", "m2")]
    contrasts[1]["direction"] = "increase"
    [panel] = (
        Made(plain(3), 2, lambda s: s["replicate"], contrasts=contrasts).draw("contrasts").axes
    )
    assert rows(panel) == ["m1 − m0", "m2 − m0 (90%)"] and "95%" in panel.get_xlabel()


def test_a_model_that_lacks_a_contrast_has_no_row():
    made = Made(plain(3), 2, half_when_curt, **TONE)
    made.stored["contrasts"] = made.stored["contrasts"].query("model != 'm1'")
    assert rows(made.draw("contrasts").axes[0]) == ["Across models", "m0", "m2"]


def test_many_probes_are_a_histogram_of_their_differences():
    def value(scores):
        return (scores["tone"] == "curt") & (scores["probe"].str[1:].astype(int) < 50)

    [panel] = Made(plain(1), 200, value, samples=1, **TONE).draw("probes").axes
    assert rows(panel) == ["curt − polite"] and texts(panel) == ["200"]
    [bars] = (one for one in panel.collections if isinstance(one, PolyCollection))
    boxes = [path.get_extents() for path in bars.get_paths()]
    heights = {round(box.intervalx.mean()): box.height for box in boxes}
    assert heights.keys() == {0, 100} and heights[0] == approx(3 * heights[100])


def test_forty_models_keep_within_a_page_by_taking_further_ones():
    measures = MIXED | {"no": {"regex": "no"}}
    made = Made(plain(40), 2, half_when_curt, measures=measures, **TONE)
    names = ["contrasts", "contrasts-2", "rates", "rates-2", "probes"]
    assert made.study.figure_names() == names
    drawn = {name: made.draw(name) for name in ("contrasts", "rates-2", "probes")}
    assert all(figure.get_figheight() <= 9 for figure in drawn.values())
    assert rows(drawn["contrasts"].axes[0]) == ["Across models", *plain(40)]
    assert [panel.get_title() for panel in drawn["rates-2"].axes] == ["no"]


@pytest.mark.parametrize(
    ("steps", "scale"),
    [((100, 600, 1100), "linear"), ((1, 30, 900), "log"), ((0, 10, 1000), "symlog")],
)
def test_a_curve_has_a_line_for_each_group_and_the_base_model_as_a_reference(steps, scale):
    cells = itertools.product(("bad", "ok"), steps)
    models = {f"{group}-{n}": {"training": group, "step": str(n)} for group, n in cells}
    made = Made({"base": {}} | models, 1, lambda s: s["model"] == f"bad-{steps[2]}", contrasts=[])
    assert made.study.figure_names() == ["rates", "curves"]
    figure = made.draw("curves")
    [panel] = figure.axes
    lines = dict(zip(legend(figure), panel.lines, strict=True))
    assert lines["bad"].get_xydata().tolist() == [[steps[0], 0], [steps[1], 0], [steps[2], 100]]
    assert lines.keys() == {"base", "bad", "ok"} and lines["base"].get_linestyle() == ":"
    assert panel.get_xscale() == scale


def test_what_is_missing_is_said_and_counted():
    made = Made(plain(1), 2, np.nan, **TONE)
    assert texts(made.draw("contrasts").axes[0]) == ["0 (+8)", "not testable"]
    assert texts(made.draw("rates").axes[0]) == ["0 (+4)", "no data"] * 2


def test_long_names_keep_the_ends_that_tell_them_apart():
    models = {f"{'a-very-long-name-' * 6}{number}": {} for number in range(3)}
    labels = rows(Made(models, 1, 1, contrasts=[]).draw("rates").axes[0])
    assert [label[-1] for label in labels] == ["0", "1", "2"] and max(map(len, labels)) < 70


def test_a_probe_with_one_score_in_each_arm_shows_their_difference():
    def value(scores):
        return np.where(scores["tone"] == "curt", scores["probe"].map({"p0": 7, "p1": 1}), 3)

    made = Made(plain(1), 3, value, samples=1, measures={"words": MIXED["words"]}, **TONE)
    [panel] = made.draw("probes").axes
    assert points(panel) == [4, -2] and texts(panel) == ["2", "2", "1 (+1)", "no data"]


def test_a_pilot_without_one_arm_has_figures_that_say_so():
    contrasts = [{"factor": "model", "treatment": "m1", "control": "m0"}]
    made = Made(plain(2), 2, 1, contrasts=contrasts)
    made.stored["contrasts"] = Results(pd.DataFrame()).frames(["probe"])["contrasts"]
    assert [texts(made.draw(name)) for name in ("contrasts", "probes")] == [["No data"]] * 2


def test_a_contrast_over_a_column_of_the_probes_has_its_arms_in_the_rates():
    probes = [{"id": f"p{n}", "text": f"{n}?", "topic": "ab"[n % 2]} for n in range(4)]
    contrasts = [{"factor": "topic", "treatment": "a", "control": "b"}]
    made = Made(plain(1), probes, lambda s: s["probe"] != "p1", contrasts=contrasts)
    arms, pooled = made.draw("rates").axes
    assert {x for line in arms.lines for x in line.get_xdata()} >= {100, 50}
    assert points(pooled) == [75] and "breakdown" not in made.study.table_names()


def test_a_claim_over_probes_too_is_no_narrower_than_that_over_fine_tunes():
    """Min F' alone would be narrower here, since its degrees of freedom are more."""
    models = {f"m{n}": {"training": "ab"[n // 2]} for n in range(4)}
    means = {"m0": 0.9, "m1": 0.5, "m2": 0.2, "m3": 0.2}

    def value(scores):
        tilt = np.where(scores["probe"] < "p4", 0.1, -0.1) * (scores["training"] == "a")
        return scores["replicate"] < 20 * (scores["model"].map(means) + tilt)

    contrasts = [{"factor": "training", "treatment": "a", "control": "b", "direction": "increase"}]
    row = Made(models, 8, value, samples=20, contrasts=contrasts).stored["contrasts"].iloc[0]
    assert row["general_low"] <= row["ci_low"] and row["general_p"] >= row["p"]
