"""Values that come in clusters, such as one conversation's answers. NaN marks a missing one."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special, stats

from mirrorlab.stats import ALPHA, means
from mirrorlab.stats.inference import (
    NO_SPREAD,
    UNLIMITED,
    UNTESTABLE,
    Array,
    Limits,
    ratio,
    student,
)
from mirrorlab.stats.records import Record, codes, groups, interval_columns, levels_at
from mirrorlab.stats.spending import Looks
from mirrorlab.stats.strata import indexed, mean_by

_DRAWS = 2000
_JACKKNIFE_GROUPS = 50


def mean_rows(
    scores: pd.DataFrame, by: Sequence[str], limits: Mapping[str, Limits | None] | None = None
) -> pd.DataFrame:
    """Return a row for each combination of `by`, with the mean of its clusters' means.

    `limits` gives the scale of each measure. Without it, the interval is Student's.
    """
    parts = [pd.DataFrame()]
    for measure, own in groups(scores, ["measure"] if limits else []):
        group, values = codes(own, by), own["value"].to_numpy(dtype=float)
        rows = levels_at(own, by, indexed(group)[1])
        cluster, first = indexed(group, codes(own, ["cluster"]))
        scale = limits.get(measure["measure"]) if limits else None
        looks = Looks.of(own, np.arange(len(own)), group, len(rows))
        units = mean_by(cluster, values, len(first))
        found = means.of_groups(group[first], units, len(rows), scale, looks) | looks.columns()
        missing = np.bincount(group, np.isnan(values)).astype(int)
        parts.append(rows.assign(**found, n=np.bincount(group) - missing, n_missing=missing))
    return pd.concat(parts, ignore_index=True)


def as_units(group: Array, values: Array, cluster: Array) -> tuple[Array, Array]:
    """Return a value for each cluster, and its group. Every one of `values` must be known.

    A group's new values have the mean of its old ones, and their spread gives the cluster-robust
    variance of that mean. Clusters of one size get their own means.
    """
    size = group.max(initial=0) + 1
    unit, first = indexed(group, cluster)
    of_unit, overall = group[first], mean_by(group, values, size)
    usual_size = mean_by(of_unit, np.bincount(unit).astype(float), size)
    excess = np.bincount(unit, values - overall[group])
    return (overall[of_unit] + excess / usual_size[of_unit]).round(12), of_unit


def effective_sizes(group: Array, events: Array, cluster: Array, size: int) -> Array:
    """Return how many independent outcomes would be as precise as each group's (Korn and Graubard).

    That lies between its number of clusters and its number of outcomes. Every outcome is 0 or 1.
    """
    units, of_unit = as_units(group, events.astype(float), cluster)
    outcomes, number = np.bincount(group, minlength=size), np.bincount(of_unit, minlength=size)
    rate = mean_by(of_unit, units, size)
    squares = np.bincount(of_unit, (units - rate[of_unit]) ** 2, size)
    variance = np.maximum(ratio(squares, number * (number - 1)), NO_SPREAD)
    effective = np.minimum(rate * (1 - rate) / variance, outcomes)
    few_clusters = (special.ndtri(0.975) / special.stdtrit(number - 1, 0.975)) ** 2
    return np.asarray(np.fmax(number, effective * few_clusters))


def overall_means(
    scores: pd.DataFrame, by: Sequence[str], limits: Limits, null: float | None = None
) -> pd.DataFrame:
    """Return a row for each combination of `by`, with the mean of all its values.

    Clusters are the units of the interval, and of the test against `null` if that is given. The
    limits are finite. A cluster bootstrap's interval and the bounds stand beside them.
    """
    group, values = codes(scores, by), scores["value"].to_numpy(dtype=float)
    rows = levels_at(scores, by, indexed(group)[1])
    cluster, _ = pd.factorize(scores["cluster"], sort=True)
    size, is_known = len(rows), ~np.isnan(values)
    known = group[is_known], values[is_known], cluster[is_known]
    units, of_unit = as_units(*known)
    n, n_clusters = np.bincount(known[0], minlength=size), np.bincount(of_unit, minlength=size)
    ends = [np.where(is_known, values, end) for end in limits]
    columns = means.of_groups(of_unit, units, size, limits) | {
        "method": np.where(n_clusters > 1, "multinomial score, clustered", UNTESTABLE),
        "n": n,
        "n_missing": np.bincount(group) - n,
        "n_clusters": n_clusters,
        **interval_columns("bootstrap", _bootstrap(*known, size).clip(*limits)),
        **interval_columns("bound", (mean_by(group, filled, size) for filled in ends)),
    }
    if null is not None:
        worst = observed = means.cells_of_groups(of_unit, units, size, limits).inference(null)
        for filled in [] if is_known.all() else ends:
            units, of_unit = as_units(group, filled, cluster)
            cells = means.cells_of_groups(of_unit, units, size, limits)
            worst = worst.no_narrower_than(cells.inference(null))
        columns |= {"p": observed.p(), "p_worst_case": worst.p()}
    return pd.concat([rows, pd.DataFrame(columns, rows.index)], axis=1)


def _bootstrap(group: Array, values: Array, cluster: Array, size: int) -> Array:
    """Return the lower and the upper percentile bounds of groups' means, by resampling clusters."""
    unit, first = indexed(group, cluster)
    totals = np.array([np.bincount(unit, values), np.bincount(unit)], dtype=np.float32)
    numbers, bounds = np.bincount(group[first], minlength=size), np.full((2, size), math.nan)
    for number in np.unique(numbers[numbers > 1]):
        own = totals[:, numbers[group[first]] == number].reshape(2, -1, number)
        sums, sizes = own @ _resamples(number).T
        bounds[:, numbers == number] = np.quantile(sums / sizes, [0.025, 0.975], axis=1)
    return bounds


def line(
    values: ArrayLike, x: ArrayLike, clusters: ArrayLike, limits: Limits = UNLIMITED
) -> tuple[Record, Record]:
    """Return the least-squares intercept and slope, with jackknife intervals.

    The intercept and its interval are cut to the values' limits.
    """
    (y, along), cluster, row = _complete_cases(clusters, values, x)

    def fit(kept: Array) -> Any:
        if kept.sum() < 3 or np.ptp(along[kept]) == 0:
            return math.nan, math.nan
        return np.polyfit(along[kept], y[kept], 1)

    slope, intercept = _jackknife(fit, cluster, UNLIMITED)
    for name in ("estimate", "ci_low", "ci_high"):
        intercept[name] = float(np.clip(intercept[name], *limits))
    return row | intercept, row | slope


def kendall(first: ArrayLike, second: ArrayLike, clusters: ArrayLike) -> Record:
    """Return Kendall's tau-b with a jackknife interval. It is NaN if either side is constant."""
    (x, y), cluster, row = _complete_cases(clusters, first, second)

    def tau(kept: Array) -> list[float]:
        if kept.sum() < 3:
            return [math.nan]
        return [stats.kendalltau(x[kept], y[kept], method="asymptotic").statistic]

    return row | _jackknife(tau, cluster, (-1, 1))[0]


def _complete_cases(clusters: ArrayLike, *columns: ArrayLike) -> tuple[Array, Array, Record]:
    """Return the cases that have every column, the index of each one's cluster, and the counts."""
    values = np.array(columns, dtype=float)
    whole = ~np.isnan(values).any(axis=0)
    cluster, names = pd.factorize(np.asarray(clusters)[whole], sort=True)
    sizes = {"n": int(whole.sum()), "n_missing": int((~whole).sum()), "n_clusters": len(names)}
    return values[:, whole], cluster, sizes


def _jackknife(statistics: Callable[[Array], Any], cluster: Array, limits: Limits) -> list[Record]:
    """Return a row for each of the statistics, which are computed from a mask of the cases to keep.

    One cluster is left out at a time, or a group of them where there are many.
    """
    blocks = cluster % _JACKKNIFE_GROUPS
    number = len(set(blocks))
    estimates = statistics(np.ones(len(cluster), dtype=bool))
    errors = np.full(len(estimates), math.nan)
    if number > 1:
        left_out = np.array([statistics(blocks != block) for block in range(number)])
        errors = np.sqrt((number - 1) * left_out.var(axis=0))
    return [
        _inference(estimate, error, number, limits) | {"method": "jackknife, clustered"}
        for estimate, error in zip(estimates, errors, strict=True)
    ]


def _inference(estimate: float, error: float, clusters: int, limits: Limits) -> Record:
    """Return the estimate with a t interval within the limits, and its test against zero.

    Both are unknown if no cluster moves the estimate.
    """
    if not error > NO_SPREAD:
        error = math.nan
    found = student(np.array(estimate), [(error**2, clusters - 1)]).within(limits)
    test = {"statistic": estimate / error, "df": clusters - 1, "p": float(found.p())}
    interval = interval_columns("ci", map(float, found.interval(ALPHA / 2)))
    return {"estimate": float(estimate)} | interval | test


@lru_cache(maxsize=16)
def _resamples(number: int) -> Array:
    """Return how often each of so many clusters is drawn, in each seeded resample."""
    draws = np.random.default_rng(0).integers(number, size=(_DRAWS, number))
    return np.array([np.bincount(row, minlength=number) for row in draws], dtype=np.float32)
