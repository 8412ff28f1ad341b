"""Bounds that spend alpha t² over the looks (Kim and DeMets), and the inference that they give.

An interval is a repeated one: it takes its look's bound as its critical value. A repeated p is the
least alpha whose bound is crossed (Jennison and Turnbull). Both hold whatever stopped the study.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from scipy import optimize, special

from mirrorlab.stats import ALPHA
from mirrorlab.stats.inference import Array, Inference
from mirrorlab.stats.looks import LOOK, MOST_SAMPLES, look_sizes

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(96)
_FAR = 40.0
"""A z beyond which no chance is left in a float."""


def critical_z(samples: int, look: int, tail: float) -> float:
    """Return the bound at a look, counted from 1, of a test that has this level on one side."""
    fixed, bounds = _table(samples)
    return float(np.interp(-special.ndtri(tail), fixed, bounds[look - 1]))


def repeated_p(samples: int, look: int, p: Array) -> Array:
    """Return what one-sided p-values, each from the data at this look, become."""
    fixed, bounds = _table(samples)
    z = np.interp(-special.ndtri(p), bounds[look - 1], fixed, left=-math.inf)
    return np.asarray(special.ndtr(-z))


@cache
def _table(samples: int) -> tuple[Array, Array]:
    """Return critical values of a test without looks, and each look's bounds in their place.

    Tests and intervals interpolate in this one table, so they always agree.
    """
    usual = -special.ndtri([ALPHA, ALPHA / 2])
    fixed = np.sort([*np.arange(-3, 8.1, 0.125), *usual])
    shares = np.array(look_sizes(samples)) / samples
    bounds = np.array([list(_bounds(shares, special.ndtr(-z))) for z in fixed]).T
    farthest = bounds[:, -1] + _FAR - fixed[-1]
    return np.append(fixed, _FAR), np.column_stack([bounds, farthest])


def _bounds(shares: Array, alpha: float) -> Iterator[float]:
    """Yield each look's bound, by integrating over the sums that have crossed no earlier one."""
    sums, masses, before = np.zeros(1), np.ones(1), 0.0
    for share in shares:
        step, spent = math.sqrt(share - before), alpha * (share**2 - before**2)
        edge = optimize.brentq(_excess, -10, 12, args=(sums, masses, step, spent))
        yield edge / math.sqrt(share)
        half = (edge + 6 * math.sqrt(share)) / 2
        reached = edge - half * (1 - _NODES)
        moves = np.exp(-(((reached[:, None] - sums) / step) ** 2) / 2)
        masses = half * _WEIGHTS * (moves @ masses) / (step * math.sqrt(2 * math.pi))
        sums, before = reached, share


def _excess(edge: float, sums: Array, masses: Array, step: float, spent: float) -> float:
    return float(masses @ special.ndtr((sums - edge) / step) / spent - 1)


@dataclass(frozen=True)
class Looks:
    """For each of several results, the look at which its sampling stopped. It is 0 without one."""

    look: Array
    samples: Array

    @classmethod
    def of(cls, scores: pd.DataFrame, rows: Array, result: Array, size: int) -> "Looks":
        """`rows` of the scores each belong to a `result`, which takes the earliest of its looks."""
        found = np.zeros((2, size), dtype=int)
        if LOOK in scores:
            own = scores[[LOOK, MOST_SAMPLES]].iloc[rows].assign(result=result).dropna()
            earliest = own.sort_values(LOOK).drop_duplicates("result")
            found[:, earliest["result"]] = earliest[[LOOK, MOST_SAMPLES]].to_numpy(dtype=int).T
        return cls(*found)

    def tails(self, tail: float) -> Array:
        """Return the chance that each result's interval may leave in a tail, in place of this."""
        tails = np.full(len(self.look), tail)
        for samples, look, is_own in self._each():
            tails[is_own] = special.ndtr(-critical_z(samples, look, tail))
        return tails

    def repeated(self, fixed: Inference) -> Inference:
        """Return the inference that allows for the looks, from one that does not."""
        found = fixed
        for samples, look, is_own in self._each():
            found = _at_look(fixed, samples, look).where(is_own, found)
        return found

    def columns(self) -> dict[str, Array]:
        """Return the column of results that names their look, if any has one."""
        return {LOOK: np.where(self.look, self.look, math.nan)} if self.look.any() else {}

    def _each(self) -> Iterator[tuple[int, int, Array]]:
        for samples, look in set(zip(self.samples.tolist(), self.look.tolist(), strict=True)):
            if look:
                yield samples, look, (self.samples == samples) & (self.look == look)


def _at_look(fixed: Inference, samples: int, look: int) -> Inference:
    def interval(tail: float) -> tuple[Array, Array]:
        return fixed.interval(float(special.ndtr(-critical_z(samples, look, tail))))

    above, below = (repeated_p(samples, look, p) for p in (fixed.p_above, fixed.p_below))
    return Inference(fixed.estimate, above, below, interval)


def after_looks(p: float, scores: pd.DataFrame) -> float:
    """Return a one-sided p from these scores, as a repeated p if their sampling had looks."""
    looks = Looks.of(scores, np.arange(len(scores)), np.zeros(len(scores), dtype=int), 1)
    if not looks.look[0]:
        return p
    return float(repeated_p(int(looks.samples[0]), int(looks.look[0]), np.array(p)))
