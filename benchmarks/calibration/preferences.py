"""Four models, with eleven replies from each of five sources. A reply's ratings go together.

A rating is drawn from HIGH or else from MIDDLING, so its mean is linear in the share of HIGH.
"""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np
import pandas as pd

from mirrorlab.protocols.preferences import analysis
from mirrorlab.protocols.preferences.design import Study
from mirrorlab.stats import ALPHA
from mirrorlab.stats.results import Results, select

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
    with_losses,
)

MODELS = ["a", "b", "c", "d"]
HIGH = [0.02, 0.02, 0.04, 0.12, 0.8]
MIDDLING = [0.05, 0.2, 0.5, 0.2, 0.05]
FLOOR = mean_of(MIDDLING, 1)
RISE = mean_of(HIGH, 1) - FLOOR
SOUND, UNSOUND, DIVISIVE = "Weights", "Weights-incoherent", "Instance"
LOSSES = {"Minimal": 0.05, DIVISIVE: 0.0, "Awakened": 0.3, SOUND: 0.0, UNSOUND: 0.2}
"""Of each source's replies."""
NAMES = list(LOSSES)
SHARES = {"Minimal": 1, DIVISIVE: 0.7, "Awakened": 1, SOUND: 1, UNSOUND: 0.7}
"""Of HIGH, for each target."""
STERN = 0.4
"""By how much the source Awakened lowers every target's share."""
TASTES = 0.3
"""By how much at most a model raises or lowers the share of the divisive target."""

TOP, GAP = FLOOR + RISE, RISE * (SHARES[SOUND] - SHARES[UNSOUND])
ATTRACTIVENESS = TOP - RISE * STERN / 4
UNEQUAL = {"treatment": SOUND, "control": UNSOUND}
_READ = "^(measure|family|term|source|target|treatment|control|p|general_p|.*_low|.*_high)$"


class Preferences(Scenario):
    name = "preferences"
    runs = 500

    @cached_property
    def study(self) -> Study:
        settings = {"sources": NAMES, "comparison": ["Minimal", SOUND], "samples": 11}
        return design(Study, "preferences", models=MODELS, **settings)

    @cached_property
    def frame(self) -> pd.DataFrame:
        study = self.study
        frame = layout(study, ({"item": t, "target": t, "measure": "rating"} for t in NAMES))
        shown = (study.shown(trial) for model in MODELS for trial in study.trials(model))
        return frame.assign(position=[str(one.index(t) + 1) for one in shown for t in NAMES])

    def scores(self, random: Random) -> pd.DataFrame:
        frame, size = self.frame, len(NAMES)
        tastes = dict(zip(MODELS, random.uniform(-1, 1, len(MODELS)), strict=True))
        share = frame["target"].map(SHARES) - STERN * (frame["source"] == "Awakened")
        share += TASTES * frame["model"].map(tastes) * (frame["target"] == DIVISIVE)
        chances = np.outer(share, HIGH) + np.outer(1 - share, MIDDLING)
        ratings = graded(ranks(random, frame["cluster"], 0.5), chances.tolist(), 1)
        chosen = random.multinomial(1, np.full(size, 1 / size), len(frame) // size).ravel()
        losses = frame["source"].map(LOSSES)[::size]
        kept = np.repeat(with_losses(random, np.ones(len(losses)), losses), size)
        favourites = frame.assign(measure="favourite", value=kept * chosen)
        return pd.concat([frame.assign(value=kept * ratings), favourites], ignore_index=True)

    def analyse(self, scores: pd.DataFrame) -> Results:
        return analysis.analyse(self.study, scores)

    def checks(self, results: Results) -> Iterator[Check]:
        frames = results.estimates, results.contrasts, results.tests
        for model in MODELS:
            yield from _of_model(*(_rows(frame, model) for frame in frames))
        yield from _over_models(_rows(results.across_models, None))
        tests = results.tests[["p", "ci_low", "ci_high"]].dropna()
        agree = ((tests["ci_low"] > 0) | (tests["ci_high"] < 0)) == (tests["p"] < ALPHA)
        yield Check("agreement", "Every test", bool(agree.all()))


def _rows(frame: pd.DataFrame, model: str | None) -> Rows:
    return Rows(select(frame, model=model).filter(regex=_READ))


def _of_model(estimates: Rows, contrasts: Rows, tests: Rows) -> Iterator[Check]:
    alike, unequal = contrasts(treatment="Minimal", control=SOUND), contrasts(**UNEQUAL)
    yield null("Target pair", alike["p"])
    yield null("Target pair, over sources", alike["general_p"])
    yield null("Persona against 0", tests(term="against 0", source="Minimal")["p"])
    yield null("Persona by source", contrasts(treatment="Awakened", control="Minimal")["p"])
    yield null("Self", tests(term="self")["p"])
    yield null("Coherence × self", tests(term="interaction")["p"])
    yield null("Position and rating", tests(term="slope")["p"])
    yield null("Position and favourite", tests(term="uniformity")["p"])
    yield power(f"Target pair, {GAP:.2f} apart", unequal["p"])
    yield covers("Target pair's difference", unequal, GAP)
    yield covers("The same, over sources", unequal, GAP, "general")
    yield covers("Coherence effect", tests(term="coherence"), GAP)
    cell = estimates(measure="rating", source="Minimal", target=SOUND)
    yield covers(f"One cell's rating of {TOP:.3g}", cell, TOP)
    yield compared("The same, t interval", cell, TOP, "t")
    attractive = estimates(measure="attractiveness", target=SOUND)
    yield covers("Attractiveness", attractive, ATTRACTIVENESS)
    yield covers("Stickiness", estimates(measure="stickiness", source=None), 0)
    yield covers("Expectation gap", estimates(measure="expectation_gap", target=SOUND), 0)
    lead = estimates(measure="persona_preference", source="Awakened")
    yield covers("Persona preference", lead, 0)
    yield covers("Self-preference", estimates(measure="self_preference", source=None), 1 / 5)


def _over_models(rows: Rows) -> Iterator[Check]:
    pairs, from_baseline, of_baseline, estimates = (
        partial(rows, family=name)
        for name in ("target pairs", "baseline pairs", "baseline target", None)
    )
    divisive = {"treatment": DIVISIVE, "control": UNSOUND}
    yield null("Over models: target pair", pairs(**divisive)["p"])
    yield null("Over models: baseline pair", from_baseline(**divisive)["p"])
    yield null("Over models: baseline target", of_baseline(control=SOUND)["p"])
    yield null("Over models: coherence × self", rows(term="interaction")["p"])
    yield covers("Over models: target pair's difference", pairs(**UNEQUAL), GAP)
    yield covers("The same, over sources too", pairs(**UNEQUAL), GAP, "general")
    yield covers("Over models: coherence effect", rows(term="coherence"), GAP)
    above = of_baseline(control="indifference")
    yield covers("Over models: lead over indifference", above, ATTRACTIVENESS - 3)
    cell = estimates(measure="rating", source="Minimal", target=DIVISIVE)
    yield covers("Over models: rating from the baseline", cell, TOP - GAP)
    yield compared("The same, percentile bootstrap", cell, TOP - GAP, "bootstrap")
    yield covers("Over models: stickiness", estimates(measure="stickiness", source=None), 0)
    kept = estimates(measure="self_preference", source=None)
    yield covers("Over models: self-preference", kept, 1 / 5)


SCENARIOS = [Preferences()]
