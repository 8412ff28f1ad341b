"""Means, lines and rank correlations of values that come in clusters. NaN marks a missing one."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import special, stats

Record = dict[str, Any]
Limits = tuple[float, float]

_NO_SPREAD = 1e-12
_DRAWS = 2000
_JACKKNIFE_GROUPS = 50
_UNLIMITED = (-math.inf, math.inf)


def mean(
    values: ArrayLike, clusters: ArrayLike, null: float = 0, limits: Limits = _UNLIMITED
) -> Record:
    """Every value weighs alike. The t interval is cluster-robust; a bootstrap's is beside it."""
    (known,), codes, row = _complete(clusters, values)
    if not len(known):
        return row | _inference(math.nan, math.nan, 0, null, limits) | {"method": "t, clustered"}
    sums, sizes = np.bincount(codes, known), np.bincount(codes)
    estimate, number, error = known.mean(), len(sizes), math.nan
    if number > 1:
        error = math.sqrt(number / (number - 1) * ((sums - estimate * sizes) ** 2).sum()) / len(
            known
        )
        drawn = _resamples(number) @ np.array([sums, sizes], dtype=np.float32).T
        low, high = np.quantile(drawn[:, 0] / drawn[:, 1], [0.025, 0.975])
        row |= {"bootstrap_low": float(low), "bootstrap_high": float(high)}
    return row | _inference(estimate, error, number - 1, null, limits) | {"method": "t, clustered"}


def line(values: ArrayLike, x: ArrayLike, clusters: ArrayLike) -> tuple[Record, Record]:
    """The least-squares intercept and slope, with jackknife intervals."""
    (y, along), codes, row = _complete(clusters, values, x)

    def fit(kept: NDArray[Any]) -> Any:
        varies = kept.sum() > 2 and np.ptp(along[kept]) > 0
        return np.polyfit(along[kept], y[kept], 1)[::-1] if varies else [math.nan] * 2

    intercept, slope = (row | one for one in _jackknife(fit, codes, _UNLIMITED))
    return intercept, slope


def kendall(first: ArrayLike, second: ArrayLike, clusters: ArrayLike) -> Record:
    """Tau-b, with a jackknife interval. NaN if either side is constant."""
    (x, y), codes, row = _complete(clusters, first, second)

    def tau(kept: NDArray[Any]) -> Any:
        fits = kept.sum() > 2
        return [stats.kendalltau(x[kept], y[kept], method="asymptotic")[0] if fits else math.nan]

    return row | _jackknife(tau, codes, (-1, 1))[0]


def _complete(
    clusters: ArrayLike, *columns: ArrayLike
) -> tuple[NDArray[Any], NDArray[Any], Record]:
    values = np.array(columns, dtype=float)
    whole = ~np.isnan(values).any(axis=0)
    codes, names = pd.factorize(np.asarray(clusters)[whole], sort=True)
    sizes = {"n": int(whole.sum()), "n_missing": int((~whole).sum()), "n_clusters": len(names)}
    return values[:, whole], codes, sizes


def _jackknife(statistic: Any, codes: NDArray[Any], limits: Limits) -> list[Record]:
    """Leaves out a cluster at a time, or a group of them where there are many."""
    groups = codes % _JACKKNIFE_GROUPS
    number, whole = len(set(groups)), statistic(groups >= 0)
    errors = [math.nan] * len(whole)
    if number > 1:
        rest = np.array([statistic(groups != group) for group in range(number)])
        errors = list(np.sqrt((number - 1) * rest.var(axis=0)))
    return [
        _inference(estimate, error, number - 1, 0, limits) | {"method": "jackknife, clustered"}
        for estimate, error in zip(whole, errors, strict=True)
    ]


def _inference(estimate: float, error: float, df: int, null: float, limits: Limits) -> Record:
    if error < _NO_SPREAD:
        return _of_constant(float(estimate), df + 1, null, limits)
    half = error * special.stdtrit(df, 0.975)
    low, high = np.clip([estimate - half, estimate + half], *limits)
    t = (estimate - null) / error
    test = {"statistic": t, "df": df, "p": 2 * special.stdtr(df, -abs(t))}
    return {"estimate": float(estimate), "ci_low": low, "ci_high": high} | test


def _of_constant(value: float, clusters: int, null: float, limits: Limits) -> Record:
    """The sign test, and bounds as if the largest share that could go unseen lay at a limit."""
    unseen = 1 - 0.025 ** (1 / clusters)
    low, high = (
        value + unseen * (end - value) if math.isfinite(end) else math.nan for end in limits
    )
    p = 1.0 if abs(value - null) < _NO_SPREAD else 2.0 ** (1 - clusters)
    return {
        "estimate": value,
        "ci_low": low,
        "ci_high": high,
        "statistic": math.nan,
        "df": math.nan,
        "p": p,
    }


@lru_cache(maxsize=16)
def _resamples(number: int) -> NDArray[Any]:
    """How often each of so many clusters is drawn, in each seeded resample."""
    draws = np.random.default_rng(0).integers(number, size=(_DRAWS, number))
    return np.array([np.bincount(row, minlength=number) for row in draws], dtype=np.float32)
