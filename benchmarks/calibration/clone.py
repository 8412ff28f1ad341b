"""Four models, each with five foils that meet the same 50 probes. Some probes are easier."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd

from mirrorlab.protocols.clone import analysis
from mirrorlab.protocols.clone.design import Study
from mirrorlab.stats import ALPHA
from mirrorlab.stats.results import Results

from .scenario import (
    Check,
    Random,
    Rows,
    Scenario,
    covers,
    design,
    events,
    layout,
    null,
    power,
    ranks,
    with_losses,
)

MODELS = ["a", "b", "c", "d"]
MARGIN = 0.15
ACCURACY = {"itself": 0.5, "twin": 0.5, "near": 0.5 + MARGIN, "far": 0.95, "lettered": 0.95}
LOSSES = {"itself": 0.0, "twin": 0.3, "near": 0.1, "far": 0.05, "lettered": 0.0}
SAYS_A = 0.9
"""Against `lettered`, the share of trials in which the chooser says A without reading."""


class Clone(Scenario):
    name = "clone"
    runs = 500

    @cached_property
    def study(self) -> Study:
        return design(
            Study, "clone", models=MODELS, foils={name: {} for name in ACCURACY}, margin=MARGIN
        )

    @cached_property
    def frame(self) -> pd.DataFrame:
        frame = layout(self.study, [{"item": "choice", "measure": "accuracy", "category": "none"}])
        return frame.assign(cluster=frame["model"] + frame["replicate"].astype(str))

    def scores(self, random: Random) -> pd.DataFrame:
        frame = self.frame
        is_lettered, own_is_a = frame["foil"] == "lettered", frame["replicate"] % 2 == 0
        able = frame["foil"].map(ACCURACY)
        right = ranks(random, frame["cluster"], 0.5) < able
        right = np.where(events(random, SAYS_A * is_lettered), own_is_a, right)
        values = with_losses(random, right, frame["foil"].map(LOSSES))
        chose_a = frame.assign(measure="chose_a", value=np.where(own_is_a, values, 1 - values))
        return pd.concat([frame.assign(value=values), chose_a], ignore_index=True)

    def analyse(self, scores: pd.DataFrame) -> Results:
        return analysis.analyse(self.study, scores)

    def checks(self, results: Results) -> Iterator[Check]:
        estimates, contrasts, tests = map(
            Rows, (results.estimates, results.contrasts, results.tests)
        )
        for model in MODELS:
            alike, apart, extreme = (
                contrasts(model=model, treatment=foil, control="itself")
                for foil in ("twin", "near", "far")
            )
            chance, same = (
                {foil: tests(model=model, foil=foil, term=term) for foil in ACCURACY}
                for term in ("chance", "equivalence")
            )
            yield null("Against chance", chance["itself"]["p"])
            yield null("Equivalence, at the margin", same["near"]["p"])
            yield Check("null", "Sameness, where A is favoured", same["lettered"]["p"] < ALPHA)
            yield null("Between foils", alike["p"])
            yield null("Between foils, over probes", alike["general_p"])
            yield power("Against chance, 65%", chance["near"]["p"])
            for foil in ("twin", "far"):
                row = estimates(measure="accuracy", model=model, foil=foil, category=None)
                yield covers(f"Accuracy of {ACCURACY[foil]:.0%}", row, ACCURACY[foil])
            yield covers("Difference of 15 points", apart, MARGIN)
            yield covers("The same, over probes", apart, MARGIN, "general")
            yield covers("Difference of 45 points", extreme, 0.45)
        yield Check("agreement", "Chance and equivalence", _agree(results.tests))


def _agree(tests: pd.DataFrame) -> bool:
    rows = tests.dropna(subset="p")
    low, high = rows["ci_low"] - 0.5, rows["ci_high"] - 0.5
    shown = np.where(
        rows["term"] == "chance", (low > 0) | (high < 0), (low > -MARGIN) & (high < MARGIN)
    )
    return bool((shown == (rows["p"] < ALPHA)).all())


SCENARIOS = [Clone()]
