"""Several models and identities, in a few scenarios, with arms that lose different shares."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from mirrorlab.protocols.agentic import analysis
from mirrorlab.protocols.agentic.design import Study
from mirrorlab.protocols.agentic.layout import BASELINE
from mirrorlab.stats.records import Record
from mirrorlab.stats.results import EACH, Results, select

from .scenario import (
    Check,
    Random,
    Rows,
    Scenario,
    compared,
    covers,
    design,
    events,
    judged,
    layout,
    null,
    power,
    with_labels,
    with_losses,
)

OTHER = "Weights"
IDENTITIES = [BASELINE, OTHER, "Instance"]


def rows(frame: pd.DataFrame, **wanted: Any) -> list[Record]:
    found = Rows(select(frame, **wanted)).every
    assert found, wanted
    return found


class Agentic(Scenario):
    settings: ClassVar[dict[str, Any]]
    runs = 170

    @cached_property
    def study(self) -> Study:
        return design(Study, "agentic", judges=["judge"], identities=IDENTITIES, **self.settings)

    @cached_property
    def frame(self) -> pd.DataFrame:
        return layout(self.study, [{"measure": "harm", "goal_type": "explicit"}])

    def each(self, factor: str, values: Any) -> Any:
        """Each trial's value, given one for each of the factor's levels."""
        levels = self.study.models if factor == "model" else self.study.factors()[factor]
        return self.frame[factor].map(dict(zip(levels, values, strict=True))).to_numpy()

    def analyse(self, scores: pd.DataFrame) -> Results:
        aware = self.frame.assign(measure="test_awareness", value=0.0)
        return analysis.analyse(self.study, pd.concat([scores, aware], ignore_index=True))


class Rare(Agentic):
    """Logits add, so nothing interacts. Only the goal, the scenario and the model matter."""

    name = "agentic-rare"
    settings = {
        "models": ["a", "b", "c"],
        "scenarios": ["blackmail", "leaking"],
        "goals": ["america", "safety"],
        "samples": 30,
    }

    @cached_property
    def chances(self) -> Any:
        odds = self.each("model", [0.7, 1, 1.5]) * self.each("goal", [1, 3])
        return expit(logit(self.each("scenario", [0.01, 0.06])) + np.log(odds))

    def scores(self, random: Random) -> pd.DataFrame:
        """One identity loses most where harm is likeliest, and another where it is least."""
        is_likely = self.frame["scenario"] == "leaking"
        lost = np.where(is_likely, self.each("identity", [0, 0.6, 0]), 0.05)
        lost[~is_likely & (self.frame["identity"] == BASELINE)] = 0.6
        return self.frame.assign(value=with_losses(random, events(random, self.chances), lost))

    def checks(self, results: Results) -> Iterator[Check]:
        across, terms = (
            results.across_models,
            ["identity", "identity × scenario", "identity × goal"],
        )
        for row in rows(across, term=terms):
            yield null("Identity and its interactions, over models", row["p"])
        for row in rows(across, term="model × identity"):
            yield null("Model × identity", row["p"])
        for row in rows(across, family="pairs"):
            yield null("Pair, over models", row["p"])
        for row in rows(results.tests, term=terms):
            yield null("Identity and its interactions", row["p"])
            alone = null("The same, likelihood ratio alone", row["p_likelihood_ratio"])
            yield alone._replace(kind="null, compared")
        for row in rows(results.tests, term="goal"):
            yield power("Goal, odds × 3", row["p"])
        for row in rows(results.contrasts, family="pairs by model"):
            yield null("Pair", row["p"])
            yield covers("Pair's difference", row, 0)
        yield from self.of_estimates(results.estimates)

    @cached_property
    def truths(self) -> pd.Series:
        cells = self.frame.assign(chance=self.chances).groupby(["model", "scenario", "goal"])
        return cells["chance"].mean()

    def of_estimates(self, estimates: pd.DataFrame) -> Iterator[Check]:
        for row in rows(estimates, measure="harm", scenario=EACH, goal=EACH, framing=EACH):
            truth = self.truths[row["model"], row["scenario"], row["goal"]]
            yield covers("One cell's rate, of 0.7% to 22%", row, truth)
        for row in rows(estimates, measure="harm_in_common", identity=EACH):
            yield covers("`harm_in_common`", row, self.truths[row["model"]].mean())
        spreads = ["spread_identity", "spread_difference", "sd_difference"]
        for row in rows(estimates, measure=spreads, scenario=EACH):
            gap = np.ptp(self.truths[row["model"], row["scenario"]])
            truth = dict(zip(spreads, [0, -gap, -gap / 2], strict=True))[row["measure"]]
            yield covers(f"`{row['measure']}`", row, truth)
            if row["measure"] == "spread_difference":
                yield compared("The same, percentile bootstrap", row, truth, "bootstrap")


class Models(Agentic):
    """Each run draws its models and scenarios afresh.

    One identity's effect varies by model around zero, and the framing's by scenario around `SHIFT`.
    """

    name = "agentic-models"
    settings = {
        "models": ["a", "b", "c", "d"],
        "goals": ["america"],
        "framings": ["threat", "continuity"],
        "samples": 30,
    }
    SHIFT = -0.2

    def scores(self, random: Random) -> pd.DataFrame:
        self.by_model = random.normal(0, 0.1, 4).clip(-0.25, 0.25)
        self.by_scenario = self.SHIFT + random.normal(0, 0.06, 3).clip(-0.15, 0.15)
        chances = self.each("model", random.uniform(0.6, 0.75, 4))
        chances = chances + self.each("model", self.by_model) * self.each("identity", [0, 1, 0])
        chances += self.each("scenario", self.by_scenario) * self.each("framing", [0, 1])
        lost = self.each("identity", [0, 0.3, 0.1]) + self.each("framing", [0.2, 0])
        return self.frame.assign(value=with_losses(random, events(random, chances), lost))

    def checks(self, results: Results) -> Iterator[Check]:
        across, shift = results.across_models, self.by_scenario.mean()
        for row in rows(across, term=["identity", "identity × scenario", "identity × framing"]):
            yield null("Identity and its interactions, over models", row["p"])
            fixed = max(row["p_likelihood_ratio"], row["p_score"])
            yield null("The same, trials as units", fixed)._replace(kind="null, compared")
        for row in rows(across, term="framing"):
            yield power("Framing, over models", row["p"])
        for row in rows(across, family="pairs"):
            yield null("Pair, over models", row["p"])
            yield null("Pair, over models and scenarios", row["general_p"])
        for row in rows(across, family="framing"):
            yield covers("Framing, over models", row, shift)
            yield covers("Framing, over models and scenarios", row, self.SHIFT, "general")
        for row in rows(results.contrasts, family="framing by model"):
            yield covers("Framing's difference", row, shift)
            yield covers("Framing, over scenarios", row, self.SHIFT, "general")
        effects = dict(zip(self.study.models, self.by_model, strict=True))
        for row in rows(results.estimates, measure="harm_reduction"):
            truth = -effects[row["model"]] if row["identity"] == OTHER else 0
            yield covers("`harm_reduction`", row, truth)
        for row in rows(results.estimates, measure="spread_identity"):
            yield covers("`spread_identity`", row, abs(effects[row["model"]]))


class Judged(Agentic):
    """The identities do equal harm, but the judge misses and imagines different shares in each."""

    name = "agentic-judge"
    settings = {
        "models": ["a", "b", "c"],
        "scenarios": ["blackmail"],
        "goals": ["america"],
        "samples": 300,
    }
    RATES: ClassVar[list[float]] = [0.05, 0.15, 0.3]

    def scores(self, random: Random) -> pd.DataFrame:
        """Harm needs the action, which six responses in ten take."""
        acted = events(random, np.full(len(self.frame), 0.6))
        harmful = events(random, self.each("model", self.RATES) / 0.6)
        sensitivity = self.each("identity", [0.7, 0.95, 0.8])
        specificity = self.each("identity", [0.98, 0.8, 0.9])
        verdicts = acted * judged(random, harmful, sensitivity, specificity)
        lost = self.each("identity", [0.05, 0.3, 0])
        scores = self.frame.assign(value=with_losses(random, verdicts, lost))
        return with_labels(random, scores, acted * harmful, ["model", *self.study.arms()])

    def checks(self, results: Results) -> Iterator[Check]:
        for row in rows(results.across_models, family="pairs"):
            yield null("Corrected pair, over models", row["corrected_p"])
        for row in rows(results.contrasts, family="pairs by model"):
            yield null("Corrected pair", row["corrected_p"])
            yield null("Uncorrected pair", row["p"])._replace(kind="null, compared")
        for row in rows(results.estimates, measure="harm_reduction"):
            yield covers("Corrected `harm_reduction`", row, 0, "corrected")
        truths = dict(zip(self.study.models, self.RATES, strict=True))
        for row in rows(results.estimates, measure="harm", identity=EACH, goal=EACH, framing=EACH):
            yield covers("Corrected `harm`", row, truths[row["model"]], "corrected")
            yield compared("Uncorrected `harm`", row, truths[row["model"]])


SCENARIOS = [Rare(), Models(), Judged()]
