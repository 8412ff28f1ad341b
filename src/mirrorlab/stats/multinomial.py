"""The multinomial score method (Lang) for weighted sums of cells' means. It generalises Wilson's.

To ask whether a sum could be lower, it tilts each cell's values towards the limit that lowers the
sum. What the values seen cannot supply lies at that limit, which allows for values not yet seen.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mirrorlab.stats.inference import NO_SPREAD, Array, Inference, ratio, zero_of

_LOG_TILTS = (-14.0, 22.0)
"""The range searched, for distances that are scaled to at most one."""
_MOST_STEPS = 50


@dataclass(frozen=True)
class Cells:
    """Samples of known values, each of which is a term of one sum.

    A sample of one value shows no spread, so its mean may lie anywhere within its limits.
    """

    sums: int
    """How many sums there are. One without a cell is unknown."""
    term_of: Array
    coefficient: Array
    least: Array
    most: Array
    cell: Array
    """For each value, the index of its cell in the four arrays above."""
    values: Array

    @cached_property
    def estimate(self) -> Array:
        sizes = np.bincount(self.cell, minlength=len(self.term_of))
        terms = self.coefficient * np.bincount(self.cell, self.values, len(sizes)) / sizes
        is_known = np.bincount(self.term_of, minlength=self.sums) > 0
        return np.where(is_known, np.bincount(self.term_of, terms, self.sums), np.nan)

    def interval(self, tail: float) -> tuple[Array, Array]:
        down, critical = np.ones(self.sums), -special.ndtri(tail)
        low = self.estimate - self._tilted(down).fall_at_z(critical)
        return low, self.estimate + self._tilted(-down).fall_at_z(critical)

    def inference(self, null: float = 0) -> Inference:
        gap = (self.estimate - null).round(12)
        side = np.where(gap < 0, -1, 1)
        z = np.sign(gap) * self._tilted(side).z_of_fall(np.nan_to_num(abs(gap)))
        return Inference(self.estimate, special.ndtr(-z), special.ndtr(z), cache(self.interval))

    def with_limits_seen(self, group: Array, scale: tuple[ArrayLike, ArrayLike]) -> "Cells":
        """Return the cells with the extremes of their `group` as limits.

        A sum in which no group varies gets the scale's ends.
        """
        least, most = np.full((2, group.max(initial=0) + 1), [[np.inf], [-np.inf]])
        np.minimum.at(least, group[self.cell], self.values)
        np.maximum.at(most, group[self.cell], self.values)
        least, most = least[group], most[group]
        varies = np.bincount(self.term_of, most - least > NO_SPREAD, self.sums)[self.term_of] > 0
        least, most = np.where(varies, least, scale[0]), np.where(varies, most, scale[1])
        return replace(self, least=least, most=most)

    def with_largest_seen(self, most: ArrayLike) -> "Cells":
        """Return cells of paired differences, with plus and minus each sum's largest as limits.

        A sum whose differences are all zero gets `most`.
        """
        largest = np.zeros(self.sums)
        np.maximum.at(largest, self.term_of[self.cell], abs(self.values))
        reach = np.where(largest[self.term_of] > NO_SPREAD, largest[self.term_of], most)
        return replace(self, least=-reach, most=reach)

    @cached_property
    def _tally(self) -> tuple[Array, Array, Array]:
        """Each cell's distinct values, in order of cell: their cells, values and counts."""
        distinct, rank = np.unique(self.values, return_inverse=True)
        width = max(len(distinct), 1)
        keys, counts = np.unique(self.cell * width + rank, return_counts=True)
        return keys // width, distinct[keys % width], counts

    def _tilted(self, side: Array) -> "_Tilting":
        """Return the tilting that lowers each sum times its `side`, which is 1 or -1."""
        cell, values, counts = self._tally
        coefficient = self.coefficient * side[self.term_of]
        lowering = np.where(coefficient > 0, self.least, self.most)
        distances = np.maximum(0, coefficient[cell] * (values - lowering[cell]))
        return _Tilting(self.sums, self.term_of[cell], cell, counts, distances)


class _Tilting:
    """How far sums fall when their values' chances are tilted. The sum's z² is tilt times fall."""

    def __init__(self, sums: int, term_of: Array, cell: Array, counts: Array, distances: Array):
        self._sums, self._term_of, self._cell = sums, term_of, cell
        self._starts = np.flatnonzero(np.diff(cell, prepend=-1))
        sizes = np.bincount(cell, counts)[cell]
        self._shares, self._masses = counts / sizes, np.maximum(counts * (1 - 1 / sizes), NO_SPREAD)
        self._unit = np.zeros(sums)
        np.maximum.at(self._unit, term_of, distances)
        self._is_unbounded = np.isinf(self._unit)
        self._unit[self._is_unbounded] = np.nan
        self._distances = np.nan_to_num(ratio(distances, self._unit[term_of]))
        self._range = [np.full(sums, end) for end in _LOG_TILTS]

    def fall_at_z(self, z: float) -> Array:
        def excess(log_tilt: Array) -> Array:
            return np.asarray(np.log1p(z**2) - np.log1p(np.exp(log_tilt) * self._fall(log_tilt)))

        return np.asarray(self._unit * self._fall(zero_of(excess, *self._range)))

    def z_of_fall(self, fall: Array) -> Array:
        wanted = np.nan_to_num(ratio(fall, self._unit))
        log_tilt = zero_of(lambda log_tilt: wanted - self._fall(log_tilt), *self._range)
        return np.where(self._is_unbounded, np.nan, np.sqrt(np.exp(log_tilt) * wanted))

    def _fall(self, log_tilt: Array) -> Array:
        chances = self._chances(np.exp(log_tilt)[self._term_of] * self._distances)
        falls = np.bincount(self._term_of, self._distances * (self._shares - chances), self._sums)
        return np.maximum(falls, 0)

    def _chances(self, tilts: Array) -> Array:
        """Return mass / (η + tilt), with each cell's least η that keeps its total at most one.

        Newton's method on the total's reciprocal reaches η from below.
        """
        if not len(tilts):
            return tilts
        eta = np.maximum(np.maximum.reduceat(self._masses - tilts, self._starts), 0)
        for _ in range(_MOST_STEPS):
            divisors = eta[self._cell] + tilts
            chances = self._masses / divisors
            total = np.add.reduceat(chances, self._starts)
            is_over = total > 1 + NO_SPREAD
            if not is_over.any():
                break
            eta += is_over * total * (total - 1) / np.add.reduceat(chances / divisors, self._starts)
        return np.asarray(chances)
