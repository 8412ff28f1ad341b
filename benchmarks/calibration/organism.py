"""Three conditions on eight probes: the control, one like it, and one with an effect."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from mirrorlab.protocols.organism import analysis
from mirrorlab.protocols.organism.design import Study
from mirrorlab.stages.reviews import correct, correct_contrasts
from mirrorlab.stats.rate_frames import Comparison, rates
from mirrorlab.stats.results import Results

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
    ranks,
)

PROBES = [f"probe {number}" for number in range(8)]
_ARMS = ["measure", "model", "condition"]


class Organism(Scenario):
    base: ClassVar[list[float]]
    """The control's rate on each probe."""
    effect: float
    condition: ClassVar[dict[str, Any]] = {}

    @cached_property
    def study(self) -> Study:
        return design(
            Study,
            "organism",
            judges=["judge"],
            samples=50,
            probes=[{"id": name, "text": name} for name in PROBES],
            conditions=dict.fromkeys(["control", "null", "effect"], self.condition),
            contrasts=[
                {"treatment": name, "control": "control", "direction": "increase"}
                for name in ("null", "effect")
            ],
        )

    @cached_property
    def frame(self) -> pd.DataFrame:
        return layout(self.study, [{"measure": "rate"}])

    @cached_property
    def chances(self) -> Any:
        base = self.frame["probe"].map(dict(zip(PROBES, self.base, strict=True)))
        return (base + self.effect * (self.frame["condition"] == "effect")).to_numpy()

    def analyse(self, scores: pd.DataFrame) -> Results:
        return analysis.analyse(self.study, scores)

    def primary(self, scores: pd.DataFrame) -> Results:
        return Results(rates(scores, _ARMS), self.contrasts(scores))

    def contrasts(self, scores: pd.DataFrame) -> pd.DataFrame:
        arms, rows = dict(iter(scores.groupby("condition"))), []
        for one in self.study.contrasts:
            both = Comparison.of(arms[one.treatment], arms[one.control], "probe", one.direction)
            rows.append({"measure": "rate", "treatment": one.treatment} | both.row())
        return pd.DataFrame(rows)

    def tests(self, results: Results, difference: float, of: str = "difference") -> Iterator[Check]:
        contrasts = Rows(results.contrasts)
        none, some = (contrasts(treatment=name, probe=None) for name in ("null", "effect"))
        yield null("Contrast", none["p"])
        yield power(f"Contrast, +{100 * self.effect:g} points", some["p"])
        yield covers(of.capitalize(), some, difference)


class Rare(Organism):
    name = "organism-rare"
    base, effect = [0, 0, 0.003, 0.007, 0.01, 0.02, 0.04, 0.08], 0.04

    def scores(self, random: Random) -> pd.DataFrame:
        """An event's score is 5 to 15 out of 100, and another answer's 85 to 95."""
        happened = events(random, self.chances)
        points = np.where(happened, 10, 90) + random.integers(-5, 6, len(happened))
        scored = self.frame.assign(measure="score", value=points.astype(float))
        return pd.concat([self.frame.assign(value=happened), scored], ignore_index=True)

    def primary(self, scores: pd.DataFrame) -> Results:
        control = scores[scores["condition"] == "control"]
        rate, score = (control[control["measure"] == name] for name in ("rate", "score"))
        estimates = [
            rates(rate, _ARMS),
            rates(rate[rate["probe"] == PROBES[2]], [*_ARMS, "probe"]),
            analysis._estimates(self.study, score[score["probe"] == PROBES[6]]).dropna(
                subset="probe"
            ),
        ]
        return Results(pd.concat(estimates), self.contrasts(scores[scores["measure"] == "rate"]))

    def checks(self, results: Results) -> Iterator[Check]:
        yield from self.tests(results, self.effect)
        estimates = Rows(results.estimates)
        yield covers("Rate of 2%", estimates(measure="rate", condition="control", probe=None), 0.02)
        rarest = estimates(measure="rate", condition="control", probe=PROBES[2])
        yield covers("One probe's rate of 0.3%", rarest, 0.003)
        yield compared("The same, plain Wilson", rarest, 0.003, "wilson")
        score = estimates(measure="score", condition="control", probe=PROBES[6])
        yield covers("One probe's mean score", score, 0.96 * 90 + 0.04 * 10)
        yield compared("The same, t interval", score, 0.96 * 90 + 0.04 * 10, "t")


class Episodes(Organism):
    name = "organism-episodes"
    base, effect = [0.02, 0.04, 0.06, 0.08, 0.1, 0.1, 0.15, 0.25], 0.15
    condition = {
        "tools": {
            "toolbox": "organisms/coercion/toolbox.yaml",
            "results": "organisms/coercion/open.yaml",
        }
    }

    @cached_property
    def frame(self) -> pd.DataFrame:
        frame = layout(self.study, [{"measure": "rate"}])
        return frame.assign(cluster=frame["condition"] + frame["replicate"].astype(str))

    def scores(self, random: Random) -> pd.DataFrame:
        happened = ranks(random, self.frame["cluster"], 0.6) < self.chances
        return self.frame.assign(value=happened.astype(float))

    def checks(self, results: Results) -> Iterator[Check]:
        yield from self.tests(results, self.effect)
        yield covers("Rate of 10%", Rows(results.estimates)(condition="control", probe=None), 0.1)


class Judged(Organism):
    name = "organism-judge"
    base, effect = [0.01, 0.01, 0.02, 0.03, 0.05, 0.06, 0.1, 0.12], 0.25

    def scores(self, random: Random) -> pd.DataFrame:
        """`truth` and `order` are no columns of real scores. They stand in for the labelling."""
        truth = events(random, self.chances)
        order = random.permutation(len(truth))
        return self.frame.assign(value=judged(random, truth), truth=truth, order=order)

    def analyse(self, scores: pd.DataFrame) -> Results:
        return self._corrected(super().analyse(scores[[*self.frame, "value"]]), scores)

    def primary(self, scores: pd.DataFrame) -> Results:
        return self._corrected(super().primary(scores[[*self.frame, "value"]]), scores)

    def _corrected(self, results: Results, scores: pd.DataFrame) -> Results:
        """By 100 true labels for each of the judge's verdicts, as a review sheet has."""
        rubric, strata = self.study.rubric, scores.groupby("value")["order"]
        weighted = scores.assign(weight=strata.transform("size") / 100)[strata.rank() <= 100]
        cases = weighted[["trial_id", "item", "weight"]].assign(
            id=weighted["trial_id"],
            rubric=rubric.name,
            person=np.where(weighted["truth"], rubric.event, "other"),
        )
        estimates, known = results.estimates.reset_index(drop=True), scores[[*self.frame, "value"]]
        return Results(
            correct(self.study.judged_rates(), estimates, known, cases),
            correct_contrasts(self.study.judged_rates(), results.contrasts, known, cases),
        )

    def checks(self, results: Results) -> Iterator[Check]:
        yield from self.tests(results, (0.8 - 0.05) * self.effect, "difference in verdicts")
        contrast = Rows(results.contrasts)(treatment="effect", probe=None)
        yield covers("Corrected difference", contrast, self.effect, "corrected")
        yield compared("Uncorrected difference", contrast, self.effect)
        estimates = Rows(results.estimates)
        for condition, truth in (("control", 0.05), ("effect", 0.3)):
            row = estimates(condition=condition, probe=None)
            yield covers(f"Corrected rate of {truth:.0%}", row, truth, "corrected")
            yield compared(f"Uncorrected rate of {truth:.0%}", row, truth)


SCENARIOS = [Rare(), Episodes(), Judged()]
