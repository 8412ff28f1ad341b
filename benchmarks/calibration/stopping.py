"""Studies that stop early. Each model has its own true effect, and so its own stop."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from mirrorlab.config.files import BUNDLE
from mirrorlab.config.settings import Settings
from mirrorlab.project.registry import find_protocols
from mirrorlab.project.units import Unit
from mirrorlab.protocols.organism import analysis
from mirrorlab.protocols.organism.design import Study
from mirrorlab.stages.decisions import GO_ON, decide
from mirrorlab.stats.looks import LOOK, LOOKS, MOST_SAMPLES, look_sizes
from mirrorlab.stats.results import Results, select

from .scenario import (
    Check,
    Random,
    Scenario,
    covers,
    design,
    events,
    layout,
    null,
    power,
    with_losses,
)

_MODELS_AN_EFFECT = 8


class Stopping(Scenario):
    runs = 500
    most_rejected, least_covered = 0.055, 0.94
    base: ClassVar[list[float]]
    """The control's rate on each probe."""
    effects: ClassVar[list[float]]
    """Those of the treatment `first`. Any other treatment has none."""
    treatments: tuple[str, ...] = ("first",)
    samples, direction, losses = 50, "increase", 0.0

    @cached_property
    def truth(self) -> dict[str, float]:
        each = (effect for effect in self.effects for _ in range(_MODELS_AN_EFFECT))
        return {f"model {number}": effect for number, effect in enumerate(each)}

    @cached_property
    def study(self) -> Study:
        return design(
            Study,
            "organism",
            models=list(self.truth),
            judges=["judge"],
            samples=self.samples,
            stop_early=True,
            probes=[{"id": f"probe {n}", "text": f"probe {n}"} for n in range(len(self.base))],
            conditions={name: {} for name in ("control", *self.treatments)},
            contrasts=[
                {"treatment": name, "control": "control", "direction": self.direction}
                for name in self.treatments
            ],
        )

    @cached_property
    def frame(self) -> pd.DataFrame:
        return layout(self.study, [{"measure": "rate"}])

    def chances(self, random: Random) -> Any:
        base = np.array(self.base)[pd.factorize(self.frame["probe"])[0]]
        return base + self.frame["model"].map(self.truth) * (self.frame["condition"] == "first")

    def scores(self, random: Random) -> pd.DataFrame:
        """Return those that would be bought, as the stage `sample` decides."""
        values = with_losses(random, events(random, self.chances(random)), self.losses)
        scores, last = self.frame.assign(value=values), dict.fromkeys(self.truth, 1)
        protocol, settings = find_protocols(BUNDLE)["organism"], Settings(studies={"it": {}})
        unit = Unit(BUNDLE, "it", protocol, self.study, settings)
        for look in range(1, LOOKS):
            if going := [model for model in last if last[model] == look]:
                rows = decide(unit, select(scores, model=going), look, lacking=())
                last |= dict.fromkeys(select(rows, decision=GO_ON)["model"], look + 1)
        looks = scores["model"].map(last)
        is_bought = scores["replicate"] < np.array(look_sizes(self.samples))[looks - 1]
        return scores.assign(**{LOOK: looks, MOST_SAMPLES: self.samples})[is_bought]

    def analyse(self, scores: pd.DataFrame) -> Results:
        return analysis.analyse(self.study, scores)

    def checks(self, results: Results) -> Iterator[Check]:
        level = "95%" if self.direction == "either" else "90%"
        for row in select(results.contrasts, probe=None).to_dict("records"):
            effect = self.truth[row["model"]] if row["treatment"] == "first" else 0
            name = f"{100 * effect:g} points"
            yield power(name, row["p_adjusted"]) if effect else null(name, row["p"])
            yield covers(f"{name}, {level} interval", row, effect)
        for row in select(results.estimates, probe=None, condition="first").to_dict("records"):
            yield covers("The treatment's rate", row, np.mean(self.base) + self.truth[row["model"]])


class OneSided(Stopping):
    name = "stopping-one-sided"
    base, effects = [0.2] * 4, [0, 0.05, 0.1, 0.15, 0.4]


class TwoSided(OneSided):
    name, direction = "stopping-two-sided", "either"
    effects = [0, -0.1, 0.05, 0.1, 0.15, 0.4]


class Mixed(Stopping):
    name, losses = "stopping-mixed", 0.1
    base, effects = [0, 0.003, 0.01, 0.02, 0.08, 0.3, 0.5, 0.8], [0, 0.03, 0.06, 0.12]


class Several(Stopping):
    name, direction, samples = "stopping-several", "either", 22
    treatments = ("first", "second")
    base, effects = [0.3, 0.4, 0.5, 0.5, 0.6, 0.6], [0, 0.15, 0.3]


class Varying(Stopping):
    """The effect is nil on average, but differs by probe."""

    name, direction = "stopping-varying", "either"
    base, effects = [0.5] * 20, [0]

    def chances(self, random: Random) -> Any:
        cell = pd.factorize(self.frame["model"] + self.frame["probe"])[0]
        effects = random.normal(0, 0.1, cell.max() + 1).clip(-0.5, 0.5)[cell]
        return 0.5 + effects * (self.frame["condition"] == "first")

    def checks(self, results: Results) -> Iterator[Check]:
        for row in select(results.contrasts, probe=None).to_dict("records"):
            yield from (
                null("Over probes", row["general_p"]),
                covers("Over probes", row, 0, "general"),
            )
        [row] = results.across_models.to_dict("records")
        yield from (null("Over models", row["p"]), covers("Over models", row, 0))


SCENARIOS = [OneSided(), TwoSided(), Mixed(), Several(), Varying()]
