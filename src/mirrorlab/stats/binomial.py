"""Exact inference for a share of independent choices."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from mirrorlab.stats.rates import UNKNOWN, Count, Interval
from mirrorlab.stats.records import Record
from mirrorlab.stats.two_arms import PERMUTATIONS, permutation_p


@lru_cache(maxsize=4096)
def clopper_pearson(count: Count) -> Interval:
    """Return the exact interval of a share."""
    if not count.n:
        return UNKNOWN
    low, high = stats.binomtest(round(count.events), round(count.n)).proportion_ci()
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


def paired_difference(treatment: ArrayLike, control: ArrayLike) -> Record:
    """Return McNemar's exact test of paired binary outcomes, with Agresti and Min's interval."""
    differences = np.asarray(treatment, dtype=float) - np.asarray(control, dtype=float)
    wins, losses = int((differences > 0).sum()), int((differences < 0).sum())
    n = int((~np.isnan(differences)).sum())
    row = {"n": n, "n_missing": len(differences) - n, "method": "Agresti-Min; exact McNemar"}
    if not n:
        return row
    centre = (wins - losses) / (n + 2)
    half = stats.norm.ppf(0.975) * math.sqrt(wins + losses + 1 - (n + 2) * centre**2) / (n + 2)
    p = chance_p(Count(wins, wins + losses)) if wins + losses else 1.0
    interval = {"ci_low": max(-1, centre - half), "ci_high": min(1, centre + half)}
    return row | interval | {"estimate": (wins - losses) / n, "p": p}


def uniformity(counts: ArrayLike) -> Record:
    """Return the chi-squared test of equal shares. Its p is simulated, as counts may be small."""
    observed = np.asarray(counts, dtype=int)
    size, total = len(observed), observed.sum()
    if not total:
        return {}
    statistic = stats.chisquare(observed).statistic
    draws = np.random.default_rng(0).multinomial(total, np.full(size, 1 / size), PERMUTATIONS)
    p = permutation_p(stats.chisquare(draws, axis=1).statistic, statistic, "increase")
    return {"statistic": statistic, "df": size - 1, "p": p}
