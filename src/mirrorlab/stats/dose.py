"""Rates against a dose or other predictors."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, special
from statsmodels.stats.contingency_tables import Table

from mirrorlab.stats.rates import Count
from mirrorlab.stats.two_arms import PERMUTATIONS, Direction, permutation_p


def trend_z(counts: Sequence[Count], scores: Sequence[float]) -> float:
    """Return the Cochran-Armitage-type statistic, which is positive if the rate rises."""
    events, total = sum(count.events for count in counts), sum(count.n for count in counts)
    observed = {score for score, count in zip(scores, counts, strict=True) if count.n}
    if events in (0, total) or len(observed) < 2:
        return math.nan
    table = Table([[count.n - count.events, count.events] for count in counts], shift_zeros=False)
    return float(table.test_ordinal_association(row_scores=np.asarray(scores)).zscore)


def trend_p(strata: Sequence[tuple[NDArray[Any], NDArray[Any]]], direction: Direction) -> float:
    """Return the p-value of a trend, by seeded shuffles of the doses within each stratum.

    A stratum is the dose scores and the known outcomes of its answers. Counts may be sparse.
    """
    random = np.random.default_rng(0)
    shuffled, observed = np.zeros(PERMUTATIONS), 0.0
    for scores, values in strata:
        if len(values):
            centred = scores - scores.mean()
            observed += float(centred @ values)
            # Only the doses that fall on outcomes other than zero matter.
            events = values[values != 0]
            for rows in np.array_split(np.arange(PERMUTATIONS), 20):
                doses = random.permuted(np.tile(centred, (len(rows), 1)), axis=1)
                shuffled[rows] += doses[:, : len(events)] @ events
    return permutation_p(shuffled, observed, direction)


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
