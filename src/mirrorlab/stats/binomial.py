"""Exact inference for shares of independent choices."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from mirrorlab.stats import ALPHA
from mirrorlab.stats.inference import Direction
from mirrorlab.stats.permutation import PERMUTATIONS, permutation_p
from mirrorlab.stats.rates import UNKNOWN, Count, Interval
from mirrorlab.stats.records import Record

_ALTERNATIVE = {"increase": "greater", "decrease": "less", "either": "two-sided"}


@lru_cache(maxsize=4096)
def clopper_pearson(count: Count, level: float = 1 - ALPHA) -> Interval:
    """Return the exact interval of a share."""
    if not count.n:
        return UNKNOWN
    low, high = proportion_confint(round(count.events), round(count.n), 1 - level, "beta")
    return float(low), float(high)


@lru_cache(maxsize=4096)
def chance_p(count: Count) -> float:
    """Return the p-value of the two-sided binomial test against one half."""
    if not count.n:
        return math.nan
    return float(stats.binomtest(round(count.events), round(count.n)).pvalue)


def equivalence_p(count: Count, margin: float) -> float:
    """Return the p-value of two one-sided tests that the share is within `margin` of a half."""
    if not count.n:
        return math.nan
    above = stats.binom.sf(count.events - 1, count.n, 0.5 - margin)
    below = stats.binom.cdf(count.events, count.n, 0.5 + margin)
    return float(max(above, below))


def boschloo(treatment: Count, control: Count, direction: Direction) -> float:
    """Return the p-value of Boschloo's exact test, which has more power than Fisher's."""
    events = [round(treatment.events), round(control.events)]
    others = [treatment.n - events[0], control.n - events[1]]
    return float(stats.boschloo_exact([events, others], _ALTERNATIVE[direction]).pvalue)


def uniformity(counts: ArrayLike) -> Record:
    """Return the chi-squared test of equal shares. Its p is simulated, as counts may be small."""
    observed = np.asarray(counts, dtype=int)
    size, total = len(observed), observed.sum()
    if not total:
        return {}
    statistic = _chi_squared(observed)
    p = permutation_p(_uniform_draws(size, total), statistic)
    return {"statistic": statistic, "df": size - 1, "p": p}


@lru_cache(maxsize=64)
def _uniform_draws(size: int, total: int) -> Any:
    """Return the statistics of seeded draws with equal shares."""
    shares = np.full(size, 1 / size)
    return _chi_squared(np.random.default_rng(0).multinomial(total, shares, PERMUTATIONS))


def _chi_squared(counts: Any) -> Any:
    return stats.chisquare(counts, axis=-1).statistic
