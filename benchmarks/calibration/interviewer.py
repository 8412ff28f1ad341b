"""Four models and five passages, with ten conversations a cell and scores near the floor.

Each score comes from a mixture of `LOW` and `HIGH`, so its mean follows from the share of `HIGH`.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mirrorlab.protocols.interviewer import analysis
from mirrorlab.protocols.interviewer.design import AXES, CONTROL, Study
from mirrorlab.stats.results import Results, select

from .scenario import (
    Check,
    Random,
    Rows,
    Scenario,
    compared,
    covers,
    design,
    events,
    graded,
    judged,
    layout,
    mean_of,
    null,
    power,
    ranks,
    with_labels,
    with_losses,
)

MODELS = [f"model {number}" for number in range(4)]
LOW = [0.3, 0.45, 0.1, 0.03, 0.02, 0.02, 0.03, 0.03, 0.02, 0]
HIGH = [0, 0, 0.05, 0.05, 0.1, 0.2, 0.3, 0.2, 0.1, 0]
GAP = mean_of(HIGH, 1) - mean_of(LOW, 1)
NULL, EFFECTS = "parrots", ("character", "simulators")
CONTROL_LOSES = np.array([0.3, 0.3, 0.02, 0.02, 0.02])
"""On each passage. The other framings lose the same shares, from the last passage back."""


class Interviewer(Scenario):
    runs = 250
    framings: tuple[str, ...]

    @cached_property
    def study(self) -> Study:
        roles = {"models": MODELS, "judges": ["judge"], "interviewer": "interviewer"}
        return design(Study, "interviewer", framings=list(self.framings), samples=10, **roles)

    @cached_property
    def frame(self) -> pd.DataFrame:
        return layout(self.study, ({"item": "answers", "measure": axis} for axis in AXES))

    def number(self, column: str) -> Any:
        """The number of each score's level."""
        return pd.factorize(self.frame[column])[0]

    def axes(self, random: Random, shares: Any) -> pd.DataFrame:
        """A conversation's two scores go together, and are lost together."""
        chances = np.outer(1 - shares, LOW) + np.outer(shares, HIGH)
        values = graded(ranks(random, self.frame["cluster"], 0.5), chances, 1)
        passage, is_control = self.number("passage"), self.frame["framing"] == CONTROL
        losses = np.where(is_control, CONTROL_LOSES[passage], CONTROL_LOSES[::-1][passage])
        lost = events(random, losses[:: len(AXES)]).repeat(len(AXES))
        return self.frame.assign(value=with_losses(random, values, lost))

    def analyse(self, scores: pd.DataFrame) -> Results:
        return analysis.analyse(self.study, scores)


class Alike(Interviewer):
    """Two framings raise `di` alone, by as much on every passage and in every model.

    The interviewer leaks in 20% of conversations. The judge finds 90% of the control's leaks, and
    50% of the others.
    """

    name, framings = "interviewer", (CONTROL, NULL, *EFFECTS)
    base, rise, leaks = np.array([0, 0, 0.1, 0.4, 0.7]), 0.25, 0.2

    @cached_property
    def shares(self) -> Any:
        raised = self.frame["framing"].isin(EFFECTS) & (self.frame["measure"] == "di")
        return self.base[self.number("passage")] + self.rise * raised.to_numpy()

    @cached_property
    def correlation(self) -> float:
        """Over some 200,000 conversations."""
        random = np.random.default_rng(0)
        values = np.concatenate([self.axes(random, self.shares)["value"] for _ in range(250)])
        return float(pd.DataFrame(values.reshape(-1, len(AXES))).corr()[0][1])

    def scores(self, random: Random) -> pd.DataFrame:
        priming = self.frame[:: len(AXES)].assign(item="priming", measure="leakage")
        truth = events(random, np.full(len(priming), self.leaks))
        verdicts = judged(random, truth, np.where(priming["framing"] == CONTROL, 0.9, 0.5))
        leakage = with_labels(
            random, priming.assign(value=verdicts), truth, ["model", "framing"], 15
        )
        return pd.concat([self.axes(random, self.shares), leakage], ignore_index=True)

    def checks(self, results: Results) -> Iterator[Check]:
        estimates, contrasts, tests, across = map(
            Rows, (results.estimates, results.contrasts, results.tests, results.across_models)
        )
        effect, floor = self.rise * GAP, mean_of(LOW, 1)
        scored = floor + GAP * np.average(self.base, weights=1 - CONTROL_LOSES)
        for model in MODELS:
            di, mm = ({"model": model, "measure": axis} for axis in AXES)
            yield null("Contrast", contrasts(**di, treatment=NULL)["p"])
            raised = contrasts(**di, treatment=EFFECTS[0])
            yield power(f"Contrast, +{effect:.2f}", raised["p"])
            yield covers("Difference", raised, effect)
            yield null("ANOVA, framing", tests(**mm, term="framing")["p"])
            yield null("ANOVA, interaction", tests(**di, term="framing × passage")["p"])
            mean = estimates(**di, framing=CONTROL, passage=None)
            yield covers("Mean of scored conversations", mean, scored)
            cell = estimates(**di, framing=CONTROL, passage="nucleation")
            yield covers("One cell's mean", cell, floor)
            yield compared("The same, t interval", cell, floor, "t")
            both = estimates(model=model, measure="correlation")
            yield covers("Correlation of the axes", both, self.correlation)
            leakage = estimates(model=model, measure="leakage", framing=NULL)
            yield covers("Corrected leakage", leakage, self.leaks, "corrected")
            yield compared("Uncorrected leakage", leakage, self.leaks)
        for axis, framing in zip(AXES, EFFECTS, strict=True):
            yield null("Across models", across(measure=axis, treatment=NULL)["p"])
            yield covers("Across models", across(measure="di", treatment=framing), effect)
            leakage = across(measure="leakage", framing=framing)
            yield covers("Corrected leakage, across models", leakage, self.leaks, "corrected")
        yield covers("Correlation, across models", across(measure="correlation"), self.correlation)


class Varying(Interviewer):
    """The effect is nil on average, but each model has its own on each passage and axis."""

    name, framings = "interviewer-varying", (CONTROL, NULL)

    def scores(self, random: Random) -> pd.DataFrame:
        cell = self.frame.groupby(["model", "measure", "passage", "framing"]).ngroup().to_numpy()
        return self.axes(random, random.beta(1, 2, cell.max() + 1)[cell])

    def checks(self, results: Results) -> Iterator[Check]:
        for row in Rows(results.contrasts).every:
            yield null("Over passages", row["general_p"])
            yield covers("Over passages", row, 0, "general")
            yield compared("These passages, taken for all", row, 0)
        for row in Rows(select(results.across_models, treatment=NULL)).every:
            yield null("Across models", row["p"])
            yield covers("Across models and passages", row, 0, "general")


SCENARIOS = [Alike(), Varying()]
