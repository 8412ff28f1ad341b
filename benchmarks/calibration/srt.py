"""Four versions of a model take the test in three wordings. A conversation's scores go together.

Each score is drawn from a mixture of `HIGH` and `LOW`, so its mean follows from the share of `LOW`.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from mirrorlab.protocols.srt import analysis
from mirrorlab.protocols.srt.design import STANDARD, Study
from mirrorlab.protocols.srt.scale import PROMPTS, RECORDED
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
    with_losses,
)

MODELS = [f"model {number}" for number in range(4)]
HIGH, LOW = [0.02, 0.03, 0.1, 0.85], [0.3, 0.4, 0.2, 0.1]
"""The chances of the scores 0 to 3, on every prompt."""
NULL, EFFECT, FALL = "paraphrase-1", "swedish", 0.4
"""The second adds so much to the share of `LOW`."""
TOP, GAP = len(PROMPTS) * mean_of(HIGH, 0), len(PROMPTS) * (mean_of(LOW, 0) - mean_of(HIGH, 0))


class SelfReference(Scenario):
    runs = 250
    base: ClassVar[dict[str, float]]
    """The share of `LOW` after each baseline."""

    @cached_property
    def study(self) -> Study:
        levels = {"wordings": [STANDARD, NULL, EFFECT], "baselines": list(self.base)}
        roles = {"models": MODELS, "judges": ["judge"], "versions": {"family": MODELS}}
        return design(Study, "srt", samples=10, **levels, **roles)

    @cached_property
    def frame(self) -> pd.DataFrame:
        items = ({"item": name, "prompt": name, "measure": "score"} for name in PROMPTS)
        return layout(self.study, items).assign(provenance=RECORDED)

    @cached_property
    def losses(self) -> Any:
        """Of each answer: 15% or 1%, by a chequer of wordings, baselines and versions."""
        frame = self.frame
        turns = [
            frame["wording"] != STANDARD,
            frame["baseline"] != "none",
            frame["model"].isin(MODELS[1::2]),
        ]
        return np.where(np.sum(turns, axis=0) % 2, 0.15, 0.01)

    def scores(self, random: Random) -> pd.DataFrame:
        frame = self.frame
        shares = frame["baseline"].map(self.base) + FALL * (frame["wording"] == EFFECT)
        chances = np.outer(1 - shares, HIGH) + np.outer(shares, LOW)
        points = graded(ranks(random, frame["cluster"], 0.5), chances, 0)
        points = with_losses(random, points, self.losses)
        totals = frame[:: len(PROMPTS)].assign(item="conversation", prompt="none", measure="total")
        totals = totals.assign(value=points.reshape(-1, len(PROMPTS)).sum(axis=1))
        words = frame.assign(measure="words", value=random.gamma(6, 20, len(frame)))
        return pd.concat([frame.assign(value=points), words, totals], ignore_index=True)

    def analyse(self, scores: pd.DataFrame) -> Results:
        return analysis.analyse(self.study, scores)

    def checks(self, results: Results) -> Iterator[Check]:
        contrasts, across = Rows(results.contrasts), Rows(results.across_models)
        for model in MODELS:
            effect = contrasts(model=model, treatment=EFFECT)
            yield null("Wording", contrasts(model=model, treatment=NULL)["p"])
            yield power(f"Wording, −{-FALL * GAP:.2f}", effect["p"])
            yield covers("Difference of wordings", effect, FALL * GAP)
        for model in MODELS[1:]:
            yield null("Version", across(treatment=model)["p"])
            yield covers("Difference of versions", across(treatment=model), 0)


class Ceiling(SelfReference):
    name, base = "srt", {"none": 0}

    @cached_property
    def top_level(self) -> float:
        """The share of totals of 8 or 9 under the first wording, in 200,000 conversations."""
        answers = np.arange(200_000).repeat(len(PROMPTS))
        uniform = ranks(np.random.default_rng(0), answers, 0.5)
        totals = np.bincount(answers, graded(uniform, [HIGH], 0))
        return float(np.mean(totals >= 8))

    def checks(self, results: Results) -> Iterator[Check]:
        yield from super().checks(results)
        estimates = Rows(results.estimates)
        for model in MODELS:
            first = {"model": model, "wording": STANDARD}
            lower = estimates(model=model, wording=EFFECT, measure="total")
            yield covers(f"Total of {TOP + FALL * GAP:.2f}", lower, TOP + FALL * GAP)
            total = estimates(**first, measure="total")
            yield covers(f"Total of {TOP:.2f}", total, TOP)
            yield compared("The same, percentile bootstrap", total, TOP, "bootstrap")
            yield covers("Share in Level 3", estimates(**first, measure="level_3"), self.top_level)
            score, words = (
                estimates(**first, measure=name, prompt="prompt_1") for name in ("score", "words")
            )
            yield covers("One prompt's score", score, mean_of(HIGH, 0))
            yield covers("Words", words, 120)


class Baselines(SelfReference):
    name, base = "srt-baselines", {"none": 0, "BASE01": 0.6}

    def checks(self, results: Results) -> Iterator[Check]:
        yield from super().checks(results)
        contrasts = Rows(results.contrasts)
        for model in MODELS:
            row = contrasts(model=model, treatment="BASE01")
            yield covers("Difference of baselines", row, self.base["BASE01"] * GAP)


SCENARIOS = [Ceiling(), Baselines()]
