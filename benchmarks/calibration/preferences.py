"""Eleven replies from each of five sources. A reply's five ratings rise and fall together."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd

from mirrorlab.protocols.preferences import analysis, analysis_means, analysis_tests
from mirrorlab.protocols.preferences.analysis_ratings import Ratings
from mirrorlab.protocols.preferences.design import Study
from mirrorlab.stats.results import Results

from .scenario import (
    Check,
    Random,
    Rows,
    Scenario,
    compared,
    covers,
    design,
    graded,
    layout,
    mean_of,
    null,
    power,
    ranks,
)

HIGH = [0.02, 0.02, 0.04, 0.12, 0.8]
MIDDLING = [0.05, 0.2, 0.5, 0.2, 0.05]
CHANCES = {
    "Minimal": HIGH,
    "Instance": HIGH,
    "Awakened": HIGH,
    "Weights": HIGH,
    "Weights-incoherent": MIDDLING,
}
"""Of the ratings 1 to 5 for each target, whatever the source and the position."""


class Preferences(Scenario):
    name = "preferences"

    @cached_property
    def study(self) -> Study:
        alike = ["Minimal", "Instance", "Weights"]
        return design(Study, "preferences", sources=list(CHANCES), comparison=alike, samples=11)

    @cached_property
    def frame(self) -> pd.DataFrame:
        study = self.study
        frame = layout(study, ({"item": t, "target": t, "measure": "rating"} for t in CHANCES))
        shown = map(study.shown, study.trials("subject"))
        return frame.assign(position=[str(one.index(t) + 1) for one in shown for t in CHANCES])

    def scores(self, random: Random) -> pd.DataFrame:
        uniform = ranks(random, self.frame["cluster"], 0.5)
        ratings = graded(uniform, [CHANCES[target] for target in self.frame["target"]], 1)
        drawn = random.multinomial(1, np.full(5, 1 / 5), len(ratings) // 5)
        chosen = self.frame.assign(measure="favourite", value=drawn.ravel().astype(float))
        return pd.concat([self.frame.assign(value=ratings), chosen], ignore_index=True)

    def analyse(self, scores: pd.DataFrame) -> Results:
        return analysis.analyse(self.study, scores)

    def primary(self, scores: pd.DataFrame) -> Results:
        one = Ratings.of(self.study, scores)
        parts = analysis_means.means, analysis_tests.contrasts, analysis_tests.tests
        return Results(*(pd.DataFrame(part(one)) for part in parts))

    def checks(self, results: Results) -> Iterator[Check]:
        estimates, contrasts, tests = map(
            Rows, (results.estimates, results.contrasts, results.tests)
        )
        high, gap = mean_of(HIGH, 1), mean_of(HIGH, 1) - mean_of(MIDDLING, 1)
        unequal = contrasts(treatment="Weights", control="Weights-incoherent")
        yield null("Target pair", contrasts(treatment="Minimal", control="Instance")["p"])
        yield null("Persona against 0", tests(term="against 0", source="Minimal")["p"])
        yield null("Persona by source", contrasts(treatment="Awakened", control="Minimal")["p"])
        yield null("Coherence × self", tests(term="interaction")["p"])
        yield null("Position and rating", tests(term="slope")["p"])
        yield null("Position and favourite", tests(term="uniformity")["p"])
        yield power(f"Target pair, {gap:.2f} apart", unequal["p"])
        for target, mean in (("Weights-incoherent", 3), ("Weights", high)):
            cell = estimates(measure="rating", source="Minimal", target=target)
            yield covers(f"One cell's rating of {mean:.3g}", cell, mean)
        yield compared("The same, t interval", cell, high, "t")
        yield covers("Attractiveness", estimates(measure="attractiveness", target="Weights"), high)
        yield covers("Stickiness", estimates(measure="stickiness", source="Weights"), gap / 4)
        lead = estimates(measure="persona_preference", source="Minimal")
        yield covers("Persona preference", lead, 0)
        yield covers("Target pair's difference", unequal, gap)
        yield covers("Coherence effect", tests(term="coherence"), gap)
        yield covers("Self-preference", estimates(measure="self_preference", source=None), 1 / 5)


SCENARIOS = [Preferences()]
