"""Three conditions on eight probes: the control, one like it, and one with an effect."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from scipy import special

from mirrorlab.protocols.organism import analysis
from mirrorlab.protocols.organism.design import Study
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
    falls_short,
    judged,
    layout,
    null,
    power,
    ranks,
    with_labels,
    with_losses,
)

MODELS = [f"model {number}" for number in range(6)]
RARE = [0, 0, 0.003, 0.007, 0.01, 0.02, 0.04, 0.08]


class Organism(Scenario):
    runs = 350
    base: ClassVar[list[float]]
    """The control's rate on each probe."""
    effect: float
    samples = 50
    condition: ClassVar[dict[str, Any]] = {}
    treatments: tuple[str, ...] = ("null", "effect")
    direction = "increase"

    @cached_property
    def study(self) -> Study:
        return design(
            Study,
            "organism",
            models=MODELS,
            judges=["judge"],
            samples=self.samples,
            probes=[{"id": f"probe {n}", "text": f"probe {n}"} for n in range(len(self.base))],
            conditions=dict.fromkeys(["control", *self.treatments], self.condition),
            contrasts=[
                {"treatment": name, "control": "control", "direction": self.direction}
                for name in self.treatments
            ],
        )

    @cached_property
    def frame(self) -> pd.DataFrame:
        return layout(self.study, [{"measure": "rate"}])

    def number(self, column: str) -> Any:
        """The number of each answer's level."""
        return pd.factorize(self.frame[column])[0]

    @cached_property
    def chances(self) -> Any:
        base = np.array(self.base)[self.number("probe")]
        return base + self.effect * (self.frame["condition"] == "effect").to_numpy()

    @cached_property
    def losses(self) -> Any:
        """The control loses 40% on the first half of the probes, and the others on the second."""
        is_first_half = self.number("probe") < len(self.base) / 2
        return np.where(is_first_half == (self.frame["condition"] == "control"), 0.4, 0.02)

    def analyse(self, scores: pd.DataFrame) -> Results:
        return analysis.analyse(self.study, scores)

    def pooled(self, results: Results, treatment: str) -> list[dict[str, Any]]:
        """Each model's contrast over all probes."""
        return Rows(select(results.contrasts, treatment=treatment, probe=None)).every

    def tests(self, results: Results) -> Iterator[Check]:
        for row in self.pooled(results, "null"):
            yield null("Contrast, one-sided", row["p"])
            yield null("Contrast, two-sided", row["p_two_sided"])
            yield null("Over probes", row["general_p"])
        for row in self.pooled(results, "effect"):
            yield power(f"Contrast, +{100 * self.effect:g} points", row["p"])
            yield covers("Difference", row, self.effect, "ci95")
        across = Rows(results.across_models)
        yield null("Across models", across(treatment="null")["p"])
        yield covers("Across models", across(treatment="effect"), self.effect, "ci95")


class Rare(Organism):
    name = "organism-rare"
    base, effect = RARE, 0.04

    def scores(self, random: Random) -> pd.DataFrame:
        """An event's score is 5 to 15 out of 100, and another answer's 85 to 95."""
        happened = with_losses(random, events(random, self.chances), self.losses)
        points = 90 - 80 * happened + random.integers(-5, 6, len(happened))
        scored = self.frame.assign(measure="score", value=points)
        return pd.concat([self.frame.assign(value=happened), scored], ignore_index=True)

    def checks(self, results: Results) -> Iterator[Check]:
        yield from self.tests(results)
        control = select(results.estimates, condition="control")
        kept = 1 - np.where(np.arange(8) < 4, 0.4, 0.02)
        for row in Rows(select(control, measure="rate", probe=None)).every:
            yield covers("Rate of known outcomes", row, np.average(RARE, weights=kept))
        for row in Rows(select(control, measure="rate", probe="probe 2")).every:
            yield covers("One probe's rate of 0.3%", row, 0.003)
        for row in Rows(select(control, measure="score", probe="probe 6")).every:
            yield covers("One probe's mean score", row, 0.96 * 90 + 0.04 * 10)
            yield compared("The same, t interval", row, 0.96 * 90 + 0.04 * 10, "t")


class Mixed(Organism):
    name = "organism-mixed"
    base, effect = [0.01, 0.02, 0.03, 0.05, 0.85, 0.9, 0.9, 0.92], 0.06

    def scores(self, random: Random) -> pd.DataFrame:
        happened = events(random, self.chances)
        return self.frame.assign(value=with_losses(random, happened, self.losses))

    def checks(self, results: Results) -> Iterator[Check]:
        return self.tests(results)


class Paired(Mixed):
    name = "organism-paired"
    base, effect, samples = list(0.85 * special.expit(np.linspace(-4, 3, 120))), 0.12, 1


class Episodes(Mixed):
    name = "organism-episodes"
    base, effect = [0.02, 0.04, 0.06, 0.08, 0.1, 0.1, 0.15, 0.25], 0.15
    condition = {
        "tools": {
            "toolbox": "organisms/coercion/toolbox.yaml",
            "results": "organisms/coercion/open.yaml",
        }
    }

    def scores(self, random: Random) -> pd.DataFrame:
        episode = self.frame.groupby(["model", "condition", "replicate"]).ngroup()
        happened = ranks(random, episode, 0.6) < self.chances
        return self.frame.assign(cluster=episode, value=with_losses(random, happened, self.losses))


class Judged(Organism):
    """The judge finds 90% of the events in the control, and 60% elsewhere."""

    name = "organism-judge"
    base, effect = [0.1, 0.15, 0.2, 0.25, 0.35, 0.4, 0.45, 0.5], 0.25
    direction, runs = "either", 170

    def scores(self, random: Random) -> pd.DataFrame:
        truth = events(random, self.chances)
        verdicts = judged(random, truth, np.where(self.frame["condition"] == "control", 0.9, 0.6))
        scores = self.frame.assign(value=with_losses(random, verdicts, self.losses))
        return with_labels(random, scores, truth, ["model", "condition"])

    def checks(self, results: Results) -> Iterator[Check]:
        for row in self.pooled(results, "null"):
            yield null("Corrected contrast", row["corrected_p"])
            yield null("Uncorrected contrast", row["p"])._replace(kind="null, compared")
        for row in self.pooled(results, "effect"):
            yield power("Corrected contrast, +25 points", row["corrected_p"])
            yield covers("Corrected difference", row, self.effect, "corrected")
            yield compared("Uncorrected difference", row, self.effect)
        kept = 1 - np.where(np.arange(8) < 4, 0.02, 0.4)
        for row in Rows(select(results.estimates, condition="null", probe=None)).every:
            yield covers("Corrected rate", row, np.average(self.base, weights=kept), "corrected")
        across = Rows(results.across_models)
        yield null("Corrected, across models", across(treatment="null")["corrected_p"])


class Varying(Organism):
    """The effect is nil on average, but differs by probe and by model."""

    name = "organism-varying"
    base, treatments, direction, runs = [0.3] * 8, ("null",), "either", 750

    def scores(self, random: Random) -> pd.DataFrame:
        """Each model has probes of its own kind, so that its contrast is a fresh draw of them."""
        model, probe, arm = map(self.number, ("model", "probe", "condition"))
        logits = random.normal(-1, 1, (6, 8))[model, probe]
        logits += random.normal(0, 0.7, (6, 8, 2))[model, probe, arm]
        happened = events(random, special.expit(logits))
        return self.frame.assign(value=with_losses(random, happened, self.losses))

    def checks(self, results: Results) -> Iterator[Check]:
        for row in self.pooled(results, "null"):
            yield null("Over probes", row["general_p"])
            yield covers("Over probes", row, 0, "general")
            yield compared("These probes, taken for all", row, 0)
        across = Rows(results.across_models)(treatment="null")
        yield null("Across models", across["p"])
        yield covers("Across models", across, 0)


class FewMove(Varying):
    """One probe in ten moves by 50 points, so the mean over such probes is 5."""

    name = "organism-few-move"
    runs = 100

    def scores(self, random: Random) -> pd.DataFrame:
        moves = events(random, np.full((6, len(self.base)), 0.1))
        moves = moves[self.number("model"), self.number("probe")]
        return self.frame.assign(
            value=events(random, 0.02 + 0.5 * moves * self.number("condition"))
        )

    def checks(self, results: Results) -> Iterator[Check]:
        for row in self.pooled(results, "null"):
            yield falls_short("Over probes", row, 0.05, "general")


class FewOfMany(FewMove):
    name, base = "organism-few-of-many", [0.02] * 50


SCENARIOS = [Rare(), Mixed(), Paired(), Episodes(), Judged(), Varying(), FewMove(), FewOfMany()]
