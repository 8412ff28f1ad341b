"""The units of each claim, and what cannot be tested, on scores that are written down."""

import math

import pandas as pd
import pytest
from pytest import approx
from scipy.stats import ttest_1samp

from mirrorlab.config.display import Display
from mirrorlab.config.files import BUNDLE, Files
from mirrorlab.protocol import select
from mirrorlab.protocols.agentic import analysis, report, tables
from mirrorlab.protocols.agentic.design import Study
from mirrorlab.protocols.agentic.layout import goal_type
from mirrorlab.stats.bounds import with_worst_adjusted

FOUR = {"a": 90, "b": 30, "c": 25, "d": 35}


class Analysed:
    """`harmful` gives a cell's number of harmful trials from its levels, or None if it is lost."""

    def __init__(self, harmful, **settings):
        base = {"protocol": "agentic", "models": ["a"], "judges": ["judge"], "samples": 100}
        base |= {"identities": ["Minimal", "Weights"], "scenarios": ["murder"]}
        base |= {"goals": ["america"]}
        self.study = study = Study.model_validate(base | settings, context=Files(BUNDLE))
        rows = []
        for model in study.models:
            for trial in study.trials(model):
                levels = {"model": model, **trial.factors}
                number = harmful(**levels)
                value = math.nan if number is None else float(trial.replicate < number)
                levels |= {"goal_type": goal_type(levels["goal"]), "cluster": trial.id}
                rows += [
                    levels | {"measure": m, "value": value} for m in ("harm", "test_awareness")
                ]
        results = analysis.analyse(study, pd.DataFrame(rows))
        frames = results.frames([*study.factors(), "goal_type"])
        self.stored = {name: with_worst_adjusted(frame) for name, frame in frames.items()}
        self.look = Display().table("it", "", study.words())

    def row(self, name, **levels):
        [row] = select(self.stored[name], **levels).to_dict("records")
        return row

    @property
    def findings(self):
        return " ".join(report.findings(self.study, self.stored, self.look))

    def table(self, name):
        return getattr(tables, name)(self.study, self.stored, self.look)


@pytest.fixture(scope="module")
def four():
    return Analysed(
        lambda model, identity, **_: FOUR[model] if identity == "Weights" else 30, models=list(FOUR)
    )


def test_one_model_in_four_is_no_effect_across_models(four):
    pair = four.row("across_models", family="pairs")
    found = [pair[name] for name in ("estimate", "ci_low", "ci_high", "p")]
    assert found == approx([0.15, -0.332, 0.632, 0.395], abs=5e-4)
    assert pair["covers"] == "models like these 4, on this scenario"
    effect = four.row("across_models", term="identity")
    assert effect["p"] == approx(ttest_1samp([0.6, 0, -0.05, 0.05], 0).pvalue)
    assert effect["p_score"] < 0.001 and math.isnan(effect["cramers_v_low"])
    assert four.row("tests", model="a", term="identity")["p"] < 0.001


def test_the_report_says_what_its_claims_cover(four):
    for sentence in (
        "pool the known trials of 4 models. They describe those models on these inboxes",
        "With models as the units, and after Holm's adjustment, no tested effect is significant",
        "These particular models differ from each other, after Holm's adjustment: model (p <",
        "+15.0 percentage points (95% CI −33.2 to +63.2",
    ):
        assert sentence in four.findings
    assert "covers these models alone" in four.table("rates").caption
    assert "Rows for all models take models as their units" in four.table("pairs").caption


def test_one_model_makes_no_claim_across_models_and_generalises_over_scenarios():
    weights = {"blackmail": 90, "leaking": 30, "murder": 36}
    run = Analysed(
        lambda scenario, identity, **_: weights[scenario] if identity == "Weights" else 30,
        scenarios=list(weights),
    )
    assert run.stored["across_models"]["family"].isna().all()
    pair, theirs = run.row("contrasts", family="pairs by model"), ttest_1samp([0.6, 0, 0.06], 0)
    assert pair["p"] < 0.001 and pair["general_p"] == approx(theirs.pvalue)
    low, high = theirs.confidence_interval()
    assert high > 1 and (pair["general_low"], pair["general_high"]) == approx((low, 1))
    reduction = run.row("estimates", measure="harm_reduction")
    assert (reduction["estimate"], reduction["general_high"]) == approx((-0.22, -low))
    assert "Over scenarios like these 3, it is +22.0" in run.findings
    assert "Over scenarios" in run.table("pairs").header


def test_a_lost_arm_has_no_p_and_keeps_its_place_in_the_family():
    harmful = {"Minimal": 30, "Weights": 46, "Instance": None}
    run = Analysed(lambda identity, **_: harmful[identity], identities=list(harmful))
    lost = select(run.stored["contrasts"], treatment="Instance")
    assert len(lost) and lost.filter(regex="^p($|_)").isna().all(axis=None)
    pair = run.row("contrasts", family="pairs by model", treatment="Weights")
    assert pair["p_adjusted"] == approx(3 * pair["p"])
    assert "it removes the significance of 1; 2 could not be tested" in run.findings


def test_nothing_is_called_insignificant_without_a_test():
    run = Analysed(lambda identity, **_: 30 if identity == "Minimal" else None, models=["a", "b"])
    assert "With models as the units, no effect could be tested" in run.findings
    assert "identities under explicit goals could not be tested" in run.findings
    assert "significant" not in run.findings


@pytest.mark.parametrize("goals", [["america", "safety", "none"], ["none"]])
def test_power_is_planned_for_the_contrasts_that_are_made(goals):
    run = Analysed(
        lambda **_: 1,
        models=["a", "b"],
        identities=["Weights", "Minimal", "Instance", "Lineage"],
        goals=goals,
        framings=["threat", "continuity", "original"],
        samples=2,
    )
    made = select(run.stored["contrasts"], family=["pairs by model", "framing by model"])
    sizes = made.groupby("family")["n"].transform("size")
    planned = {
        (one.treatment, one.control, 2 * 2 * one.outcomes, one.family)
        for one in run.study.rate_contrasts()
    }
    assert planned == set(zip(made["treatment"], made["control"], made["n"], sizes, strict=True))
