"""Intervals for one rate."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special, stats
from statsmodels.stats.proportion import proportion_confint

from mirrorlab.stats import ALPHA

Interval = tuple[float, float]
UNKNOWN: Interval = (math.nan, math.nan)

_FEW = 3 + 1e-9


class Count(NamedTuple):
    """`events` among `n` known outcomes. Averaged judges or clustering make them fractional."""

    events: float
    n: float
    missing: int = 0

    @property
    def rate(self) -> float:
        return self.events / self.n if self.n else math.nan

    def bounds(self) -> Interval:
        """Return the lowest and the highest rate that the missing outcomes allow."""
        planned = self.n + self.missing
        if not planned:
            return UNKNOWN
        return self.events / planned, (self.events + self.missing) / planned


def count(values: ArrayLike) -> Count:
    """Return the count of outcomes that lie between 0 and 1, with NaN for a missing one."""
    outcomes = np.asarray(values, dtype=float)
    known = outcomes[~np.isnan(outcomes)]
    return Count(float(known.sum()), len(known), len(outcomes) - len(known))


def weighted_count(cells: Sequence[Count], weights: ArrayLike | None = None) -> Count:
    """Return the count that is as precise as a weighted mean of the cells' rates (Kish's size).

    Without `weights` the cells weigh alike. Each cell needs a known outcome.
    """
    shares = np.ones(len(cells)) if weights is None else np.asarray(weights)
    shares = shares / shares.sum()
    size = 1 / (shares**2 @ [1 / cell.n for cell in cells])
    return Count(size * min(1, shares @ [cell.rate for cell in cells]), size)


@lru_cache(maxsize=4096)
def wilson(count: Count) -> Interval:
    """Return the interval of `wilson_bounds` for one count."""
    low, high = wilson_bounds(count.events, count.n)
    return float(low), float(high)


def wilson_bounds(events: Any, n: Any, alpha: Any = ALPHA) -> tuple[Any, Any]:
    """Return Wilson's intervals, with a Poisson bound where events or other outcomes are few.

    Without that bound (Brown, Cai and DasGupta's) a rate near 0.17 / n is covered 84% of the time.
    """
    n = np.where(n > 0, n, math.nan)

    def poisson_bound(outcomes: Any) -> Any:
        few = (outcomes > 0) & (outcomes <= np.minimum(_FEW, n / 2))
        return np.where(few, special.gammaincinv(outcomes, alpha) / n, 1)

    low, high = plain_interval(events, n, "wilson", alpha)
    return np.minimum(low, poisson_bound(events)), np.maximum(high, 1 - poisson_bound(n - events))


def plain_interval(events: Any, n: Any, method: str, alpha: Any = ALPHA) -> tuple[Any, Any]:
    """Return the "wilson" or "jeffreys" intervals of counts, which may be arrays.

    A bound is pinned at 0 where no outcome is an event, and at 1 where every outcome is.
    """
    events, n = np.asarray(events, dtype=float), np.where(n > 0, n, math.nan)
    low, high = proportion_confint(events, n, alpha, method)
    return np.where(events / n <= 0, 0.0, low)[()], np.where(events >= n, 1.0, high)[()]


def bootstrap(events: Any, n: Any) -> tuple[Any, Any]:
    """Return the percentile bootstrap at infinitely many resamples. Wilson's covers better."""
    n = np.where(n > 0, n, math.nan)
    low, high = (stats.binom.ppf(tail, n, events / n) / n for tail in (0.025, 0.975))
    return low, high
