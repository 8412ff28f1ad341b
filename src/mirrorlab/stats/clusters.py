"""Values that come in clusters, such as one conversation's answers. NaN marks a missing one."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import special, stats

from mirrorlab.stats.means import NO_SPREAD, Limits, t_test, weighted_sum
from mirrorlab.stats.rates import Count
from mirrorlab.stats.records import Record, groups, interval_columns, outcome_counts

Array = NDArray[Any]

_DRAWS = 2000
_JACKKNIFE_GROUPS = 50
_UNLIMITED = (-math.inf, math.inf)


def mean_rows(
    scores: pd.DataFrame, by: Sequence[str], limits: Mapping[str, Limits | None] | None = None
) -> pd.DataFrame:
    """Return a row for each combination of `by`, with the mean of its clusters' means.

    `limits` gives the scale of each measure. Without it, the interval is Student's.
    """
    rows = []
    for levels, own in groups(scores, by):
        scale = limits.get(own["measure"].iloc[0]) if limits else None
        row = weighted_sum([(1, cluster_means(own["value"], own["cluster"]))], limits=scale)
        del row["statistic"], row["df"], row["p"]
        rows.append(levels | row | outcome_counts(own["value"]))
    return pd.DataFrame(rows)


def cluster_means(values: ArrayLike, clusters: ArrayLike) -> Array:
    """Return the mean of each cluster that has a known value."""
    sums, sizes = _totals(values, clusters)
    return np.asarray(sums / sizes)


def effective(values: ArrayLike, clusters: ArrayLike) -> Count:
    """Return the count of independent outcomes that would be as precise (Korn and Graubard).

    Its size lies between the number of clusters and the number of outcomes.
    """
    events, sizes = _totals(values, clusters)
    number = len(sizes)
    if not number:
        return Count(0, 0)
    rate, size = events.sum() / sizes.sum(), float(number)
    if number > 1 and 0 < rate < 1:
        variance = _robust_variance(events, sizes, rate)
        size = min(rate * (1 - rate) / variance if variance else math.inf, sizes.sum())
        size = max(number, size * (special.ndtri(0.975) / special.stdtrit(number - 1, 0.975)) ** 2)
    return Count(float(rate * size), float(size))


def mean(
    values: ArrayLike, clusters: ArrayLike, null: float = 0, limits: Limits = _UNLIMITED
) -> Record:
    """Return the mean of all values, with a cluster-robust t interval and a cluster bootstrap's."""
    (known,), codes, row = _complete_cases(clusters, values)
    estimate = known.mean() if len(known) else math.nan
    number, error = row["n_clusters"], math.nan
    if number > 1:
        sums, sizes = np.bincount(codes, known), np.bincount(codes)
        error = math.sqrt(_robust_variance(sums, sizes, estimate))
        drawn = _resamples(number) @ np.array([sums, sizes], dtype=np.float32).T
        interval = np.quantile(drawn[:, 0] / drawn[:, 1], [0.025, 0.975])
        row |= interval_columns("bootstrap", interval.tolist())
    inference = _inference(estimate, error, max(number - 1, 0), null, limits)
    return row | inference | {"method": "t, clustered"}


def line(values: ArrayLike, x: ArrayLike, clusters: ArrayLike) -> tuple[Record, Record]:
    """Return the least-squares intercept and slope, with jackknife intervals."""
    (y, along), codes, row = _complete_cases(clusters, values, x)

    def fit(kept: Array) -> Any:
        if kept.sum() < 3 or np.ptp(along[kept]) == 0:
            return math.nan, math.nan
        return np.polyfit(along[kept], y[kept], 1)

    slope, intercept = _jackknife(fit, codes, _UNLIMITED)
    return row | intercept, row | slope


def kendall(first: ArrayLike, second: ArrayLike, clusters: ArrayLike) -> Record:
    """Return Kendall's tau-b with a jackknife interval. It is NaN if either side is constant."""
    (x, y), codes, row = _complete_cases(clusters, first, second)

    def tau(kept: Array) -> list[float]:
        if kept.sum() < 3:
            return [math.nan]
        return [stats.kendalltau(x[kept], y[kept], method="asymptotic").statistic]

    return row | _jackknife(tau, codes, (-1, 1))[0]


def _totals(values: ArrayLike, clusters: ArrayLike) -> tuple[Array, Array]:
    """Return the sum and the number of each cluster's known values."""
    numbers = np.asarray(values, dtype=float)
    known = ~np.isnan(numbers)
    codes = pd.factorize(np.asarray(clusters)[known])[0]
    return np.bincount(codes, numbers[known]), np.bincount(codes)


def _robust_variance(sums: Array, sizes: Array, mean: float) -> float:
    """Return the cluster-robust variance of the mean, from each cluster's sum and size."""
    number = len(sizes)
    return float(number / (number - 1) * ((sums - mean * sizes) ** 2).sum() / sizes.sum() ** 2)


def _complete_cases(clusters: ArrayLike, *columns: ArrayLike) -> tuple[Array, Array, Record]:
    """Return the cases that have every column, the index of each one's cluster, and the counts."""
    values = np.array(columns, dtype=float)
    whole = ~np.isnan(values).any(axis=0)
    codes, names = pd.factorize(np.asarray(clusters)[whole], sort=True)
    sizes = {"n": int(whole.sum()), "n_missing": int((~whole).sum()), "n_clusters": len(names)}
    return values[:, whole], codes, sizes


def _jackknife(statistics: Callable[[Array], Any], codes: Array, limits: Limits) -> list[Record]:
    """Return a row for each of the statistics, which are computed from a mask of the cases to keep.

    One cluster is left out at a time, or a group of them where there are many.
    """
    blocks = codes % _JACKKNIFE_GROUPS
    number = len(set(blocks))
    estimates = statistics(np.ones(len(codes), dtype=bool))
    errors = np.full(len(estimates), math.nan)
    if number > 1:
        left_out = np.array([statistics(blocks != block) for block in range(number)])
        errors = np.sqrt((number - 1) * left_out.var(axis=0))
    return [
        _inference(estimate, error, number - 1, 0, limits) | {"method": "jackknife, clustered"}
        for estimate, error in zip(estimates, errors, strict=True)
    ]


def _inference(estimate: float, error: float, df: int, null: float, limits: Limits) -> Record:
    """Return the estimate with a t interval within the limits, and its test against `null`."""
    if error < NO_SPREAD:
        return _of_constant(float(estimate), df + 1, null, limits)
    row = {"estimate": float(estimate)} | t_test(estimate, error, df, null)
    return row | interval_columns("ci", np.clip([row["ci_low"], row["ci_high"]], *limits))


def _of_constant(value: float, clusters: int, null: float, limits: Limits) -> Record:
    """Return the sign test, and an interval as if the most that could go unseen lay at a limit."""
    unseen = 1 - 0.025 ** (1 / clusters)
    ends = [value + unseen * (end - value) if math.isfinite(end) else math.nan for end in limits]
    p = 1.0 if abs(value - null) < NO_SPREAD else 2.0 ** (1 - clusters)
    test = {"statistic": math.nan, "df": math.nan, "p": p}
    return {"estimate": value} | interval_columns("ci", ends) | test


@lru_cache(maxsize=16)
def _resamples(number: int) -> Array:
    """Return how often each of so many clusters is drawn, in each seeded resample."""
    draws = np.random.default_rng(0).integers(number, size=(_DRAWS, number))
    return np.array([np.bincount(row, minlength=number) for row in draws], dtype=np.float32)
