"""Rates against a dose or other predictors."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, special
from statsmodels.stats.contingency_tables import Table

from mirrorlab.stats.inference import NO_SPREAD, UNTESTABLE, Array, ratio
from mirrorlab.stats.permutation import PERMUTATIONS, permutation_p
from mirrorlab.stats.rates import Count
from mirrorlab.stats.strata import mean_by

_MOST_SHUFFLED = 50


def trend_z(counts: Sequence[Count], scores: Sequence[float]) -> float:
    """Return the Cochran-Armitage-type statistic, which is positive if the rate rises."""
    events, total = sum(count.events for count in counts), sum(count.n for count in counts)
    observed = {score for score, count in zip(scores, counts, strict=True) if count.n}
    if events in (0, total) or len(observed) < 2:
        return math.nan
    table = Table([[count.n - count.events, count.events] for count in counts], shift_zeros=False)
    return float(table.test_ordinal_association(row_scores=np.asarray(scores)).zscore)


def rising_trend(stratum: Array, doses: Array, values: Array) -> tuple[float, str]:
    """Return the one-sided p of known outcomes rising with the dose within strata, and its method.

    Counts may be sparse, so doses are shuffled. Beyond 50 strata whose outcomes vary, the shuffles'
    exact variance and the normal distribution serve as well (Mantel).
    """
    size = stratum.max(initial=0) + 1
    centred, residuals = (x - mean_by(stratum, x, size)[stratum] for x in (doses, values))
    of_doses, of_values = (np.bincount(stratum, x**2, size) for x in (centred, residuals))
    if not (of_doses > NO_SPREAD).any():
        return math.nan, UNTESTABLE
    telling = np.flatnonzero(of_doses * of_values > NO_SPREAD)
    observed = float(centred @ values)
    if len(telling) > _MOST_SHUFFLED:
        variance = np.nansum(ratio(of_doses * of_values, np.bincount(stratum) - 1))
        return float(special.ndtr(-observed / math.sqrt(variance))), "Mantel's stratified trend"
    random, shuffled = np.random.default_rng(0), np.zeros(PERMUTATIONS)
    for index in telling:
        own = stratum == index
        events = values[own & (values != 0)]  # only the doses that fall on these matter
        for rows in np.array_split(np.arange(PERMUTATIONS), 20):
            drawn = random.permuted(np.tile(centred[own], (len(rows), 1)), axis=1)
            shuffled[rows] += drawn[:, : len(events)] @ events
    return permutation_p(shuffled, observed), "doses permuted within probes"


def firth_logistic(design: ArrayLike, counts: Sequence[Count]) -> NDArray[Any]:
    """Return the coefficients of Firth's logistic regression, finite even if an arm has no events.

    `design` has a row of predictors for each count. An intercept needs a column of ones.
    """
    x = np.asarray(design, dtype=float)
    events, n = np.array([count[:2] for count in counts], dtype=float).T

    def loss(beta: NDArray[Any]) -> float:
        logit = x @ beta
        weights = n * special.expit(logit) * special.expit(-logit)
        penalty = np.linalg.slogdet(x.T @ (x * weights[:, None]))[1] / 2
        return float(n @ np.logaddexp(0, logit) - events @ logit - penalty)

    return np.asarray(optimize.minimize(loss, np.zeros(x.shape[1]), jac="3-point", tol=1e-8).x)
