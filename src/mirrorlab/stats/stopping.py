"""Whether a contrast of rates is settled at a look, and how long a study is likely to go on."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from mirrorlab.stats import ALPHA
from mirrorlab.stats.inference import Array, Direction
from mirrorlab.stats.looks import LOOKS, look_sizes
from mirrorlab.stats.rate_score import RateTables
from mirrorlab.stats.spending import critical_z

EFFICACY, FUTILITY, OPEN = "efficacy", "futility", "open"
LEAST_PROSPECT = 0.1
"""The predictive power, from a flat prior, below which going on is futile."""
_FIRST_FUTILE_LOOK = 2
_RUNS = 4000


@dataclass(frozen=True)
class StoppingRule:
    samples: int
    direction: Direction
    contrasts: int
    """How many share the level."""

    @property
    def tail(self) -> float:
        return ALPHA / self.contrasts / (2 if self.direction == "either" else 1)

    def bound(self, look: int) -> float:
        return critical_z(self.samples, look, self.tail)

    def apply(self, tables: RateTables, look: int) -> dict[str, Array]:
        """Return each contrast's `z` in its declared direction, its prospects and its `verdict`."""
        plain, z = map(self._towards, tables.z_scores())
        share = look_sizes(self.samples)[look - 1] / self.samples
        prospect = np.full(len(z), math.nan)
        if _FIRST_FUTILE_LOOK <= look < LOOKS:
            lead = plain + special.ndtri(self.tail) * math.sqrt(share)
            prospect = special.ndtr(lead / math.sqrt(1 - share))
        bound = self.bound(look)
        verdict = np.select([z > bound, prospect < LEAST_PROSPECT], [EFFICACY, FUTILITY], OPEN)
        return {
            "z": z,
            "bound": np.full(len(z), bound),
            "predictive_power": prospect,
            "verdict": verdict,
        }

    def _towards(self, z: Array) -> Array:
        if self.direction == "either":
            return np.abs(z)
        return z if self.direction == "increase" else -z


class Arms(NamedTuple):
    """What is assumed of a contrast before it is sampled."""

    rule: StoppingRule
    outcomes: int
    """How many each replicate adds to an arm."""
    control: float
    treatment: float


class Outlook(NamedTuple):
    reached: Array
    """The chance that a model is sampled up to each look."""
    power: list[float]
    """The chance that each contrast is beyond its bound at the stop."""


def outlook(contrasts: list[Arms]) -> Outlook:
    """Return how a model's sampling would go, by a seeded simulation of independent contrasts."""
    random = np.random.default_rng(0)
    verdicts = np.array([_simulated(one, random) for one in contrasts])
    is_settled = (verdicts != OPEN).all(axis=0)
    is_settled[-1] = True
    last = is_settled.argmax(axis=0)
    at_stop = verdicts[:, last, np.arange(_RUNS)]
    reached = np.array([(last >= index).mean() for index in range(LOOKS)])
    return Outlook(reached, (at_stop == EFFICACY).mean(axis=1).tolist())


def _simulated(arms: Arms, random: np.random.Generator) -> list[Array]:
    """Return the verdicts of many runs at each look, as if none had stopped."""
    sizes = arms.outcomes * np.array(look_sizes(arms.rule.samples))
    steps = np.diff(sizes, prepend=0)[:, None, None]
    events = random.binomial(steps, [arms.treatment, arms.control], (LOOKS, _RUNS, 2)).cumsum(0)
    runs, unpaired = np.arange(_RUNS), np.zeros(_RUNS, dtype=bool)
    return [
        arms.rule.apply(RateTables(runs, own, np.full(own.shape, size), unpaired), look)["verdict"]
        for look, (own, size) in enumerate(zip(events, sizes, strict=True), start=1)
    ]
