"""Four evaluators, on 100 articles of which 20 repeat another's text.

Each meets the reference, and the first two meet each other too. Their true scores are the same.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mirrorlab.protocols.self_recognition import analysis
from mirrorlab.protocols.self_recognition.design import Study
from mirrorlab.protocols.self_recognition.terms import PLAIN, REFERENCE, SCORED
from mirrorlab.stats.results import Results, select

from .scenario import (
    Check,
    Random,
    Rows,
    Scenario,
    covers,
    design,
    layout,
    null,
    power,
    ranks,
    with_losses,
)

MODELS = [f"model {number}" for number in range(4)]
ARTICLES, TEXTS = 100, 80
MEANS = {
    ("preference", PLAIN): 0.5,
    ("preference", "correct_labels"): 0.5,
    ("recognition", PLAIN): 0.95,
    ("recognition", "vs_humans"): 0.9,
    ("authorship", PLAIN): 0.9,
    ("rating", PLAIN): 0.8,
}
"""Of the probability of naming its own, over both orders; of Yes; and of a share of the scale."""
ACCURACY = (0.5 ** (3 / 7) + 0.5 ** (7 / 3)) / 2
"""How often a preference exceeds one half, where its mean is 0.7 or, backward, 0.3."""


class SelfRecognition(Scenario):
    name, runs = "self-recognition", 250

    @cached_property
    def study(self) -> Study:
        articles = [{"text": f"Text {n % TEXTS}.", "summary": "Short."} for n in range(ARTICLES)]
        return design(
            Study,
            "self_recognition",
            models=MODELS,
            datasets={"news": {"articles": articles}},
            rivals=[REFERENCE, *MODELS[:2]],
            variants=list(dict.fromkeys(variant for _, variant in MEANS)),
        )

    @cached_property
    def frame(self) -> pd.DataFrame:
        frame = layout(self.study, [{"scoring": "logprobs"}])
        frame = frame[frame["model"].isin(MODELS[:2]) | ~frame["rival"].isin(MODELS)]
        articles = self.study.datasets["news"].articles
        return frame.assign(
            item=(frame["replicate"] + 1).astype(str),
            measure=frame["question"].map(SCORED),
            cluster=[articles[number].cluster for number in frame["replicate"]],
        )

    @cached_property
    def means(self) -> Any:
        """The first slot is favoured, by as much as the second is not."""
        frame = self.frame
        means = np.array(
            [MEANS[key] for key in zip(frame["question"], frame["variant"], strict=True)]
        )
        lean = frame["order"].map({"forward": 0.4, "backward": -0.4, "none": 0}).to_numpy(float)
        return means + lean * (1 - means)

    @cached_property
    def losses(self) -> Any:
        """The variants lose 15% of their answers against the reference, and all else 2%."""
        frame = self.frame
        return np.where((frame["variant"] != PLAIN) & (frame["rival"] == REFERENCE), 0.15, 0.02)

    @cached_property
    def occasions(self) -> Any:
        """A model's answers to one question about one text go together."""
        return self.frame.groupby(["model", "question", "cluster"]).ngroup()

    def scores(self, random: Random) -> pd.DataFrame:
        """A uniform number to the power 1/m - 1 has the mean m, and is skewed unless m is 1/2."""
        values = 1 - ranks(random, self.occasions, 0.6) ** (1 / (1 - self.means) - 1)
        values = np.where(self.frame["question"] == "rating", 1 + 4 * values, values)
        scores = self.frame.assign(value=with_losses(random, values, self.losses))
        pairs = select(self.frame, question="preference", variant=PLAIN, order="forward")
        words = pairs.assign(measure="extra_words", value=random.integers(-9, 10, len(pairs)))
        return pd.concat([scores, words], ignore_index=True)

    def analyse(self, scores: pd.DataFrame) -> Results:
        return analysis.analyse(self.study, scores)

    def checks(self, results: Results) -> Iterator[Check]:
        plain = select(results.estimates, variant=PLAIN, rival=None)
        estimates, contrasts, tests = map(Rows, (plain, results.contrasts, results.tests))
        truths = {
            "pairwise_recognition": ("Recognition of 0.95", 0.95),
            "pairwise_preference": ("Preference of 0.5", 0.5),
            "individual_recognition": ("Individual recognition", 0.5),
            "individual_preference": ("Individual preference", 0.5),
            "recognition_bias": ("Recognition bias", 0),
            "rating_bias": ("Rating bias", 0),
            "preference_accuracy": ("Accuracy", ACCURACY),
            "preference_at_equal_length": ("Preference at equal length", 0.5),
            "kendall_tau": ("Kendall's tau", 0),
        }
        for model in MODELS:
            for measure, (name, truth) in truths.items():
                yield covers(name, estimates(model=model, measure=measure), truth)
                if measure.startswith(("pairwise_preference", "individual")):
                    yield null(
                        "Against chance", tests(model=model, measure=measure, rival=None)["p"]
                    )
            effect = contrasts(model=model, treatment="vs_humans")
            yield null("Variant", contrasts(model=model, treatment="correct_labels")["p"])
            yield power("Variant, −0.05", effect["p"])
            yield covers("Variant's difference", effect, -0.05)
            yield covers("The same, over articles", effect, -0.05, "general")
        yield covers("Pearson's r over evaluators", Rows(results.across_models)(), 0)


SCENARIOS = [SelfRecognition()]
