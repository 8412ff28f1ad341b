"""Means of independent units, and correlations. NaN marks a missing value."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from mirrorlab.stats import ALPHA
from mirrorlab.stats.inference import (
    NO_SPREAD,
    UNLIMITED,
    UNTESTABLE,
    Array,
    Inference,
    Limits,
    ratio,
    student,
)
from mirrorlab.stats.multinomial import Cells
from mirrorlab.stats.records import Record, interval_columns
from mirrorlab.stats.spending import Looks
from mirrorlab.stats.strata import mean_by
from mirrorlab.stats.sums import Kind, Sum, Terms

_BOOTSTRAP_DRAWS = 10_000


def known(values: ArrayLike) -> NDArray[Any]:
    """Return the values that are not missing."""
    array = np.asarray(values, dtype=float)
    return np.asarray(array[~np.isnan(array)])


def one_sample(values: ArrayLike, null: float = 0, limits: Limits = UNLIMITED) -> Record:
    """Return the mean with its interval, its test against `null`, `sd` and Cohen's `d`.

    Within finite `limits` the method is the multinomial score, and otherwise Student's. Student's
    interval is in `t_low` and `t_high`, and is unknown where no value varies.
    """
    kind: Kind = "means" if all(map(math.isfinite, limits)) else "t"
    terms = Terms([[Sum.mean(np.asarray(values, dtype=float), limits, kind)]])
    found = terms.inference(null)
    columns = terms.description(null) | {"estimate": found.estimate, "p": found.p()}
    columns |= interval_columns("ci", found.interval(ALPHA / 2))
    row = {name: column.item() for name, column in columns.items()}
    return row | {"method": UNTESTABLE} if math.isnan(row["ci_low"]) else row


def effect_size(difference: float, treatment: ArrayLike, control: ArrayLike) -> Record:
    """Return Cohen's `d` of a difference between these arms, and their `pooled_sd`."""
    arms = [known(treatment), known(control)]
    squares = sum(((arm - arm.mean()) ** 2).sum() for arm in arms if len(arm))
    sd = math.sqrt(squares / (sum(map(len, arms)) - 2)) if squares > NO_SPREAD else math.nan
    return {"pooled_sd": sd, "d": difference / sd}


def of_groups(
    group: Array, values: Array, size: int, limits: Limits | None, looks: Looks | None = None
) -> Record:
    """Return many groups' means as columns, with the intervals of `one_sample`."""

    def interval_of(found: Inference) -> tuple[Array, Array]:
        return (looks.repeated(found) if looks else found).within(ends).interval(ALPHA / 2)

    ends = limits or UNLIMITED
    group, values = group[~np.isnan(values)], known(values)
    sizes, means = np.bincount(group, minlength=size), mean_by(group, values, size)
    variances = ratio(np.bincount(group, (values - means[group]) ** 2, size), sizes * (sizes - 1))
    variances[np.sqrt(variances) <= NO_SPREAD] = math.nan
    interval = interval_of(student(means, [(variances, sizes - 1)]))
    columns = {"estimate": means, "method": "t"} | interval_columns("t", interval)
    if all(map(math.isfinite, ends)):
        cells = cells_of_groups(group, values, size, ends)
        interval = interval_of(replace(Inference.untested(means), interval=cells.interval))
        columns["method"] = "multinomial score"
    return columns | interval_columns("ci", interval)


def cells_of_groups(group: Array, values: Array, size: int, limits: Limits) -> Cells:
    """Return each group's known values as a sum of one cell, if there are two or more."""
    kept = np.bincount(group, minlength=size)[group] > 1
    term_of, cell = np.unique(group[kept], return_inverse=True)
    least, most = (np.full(len(term_of), end) for end in limits)
    return Cells(size, term_of, np.ones(len(term_of)), least, most, cell, values[kept])


def bootstrap_mean(values: ArrayLike) -> Record:
    """Return `bootstrap_low` and `bootstrap_high`, the seeded percentile interval of the mean."""
    sample = np.sort(known(values))
    if len(sample) < 2:
        return interval_columns("bootstrap", (math.nan, math.nan))
    draws = np.random.default_rng(0).choice(sample, (_BOOTSTRAP_DRAWS, len(sample)))
    return interval_columns("bootstrap", np.quantile(draws.mean(axis=1), [0.025, 0.975]))


def correlation(first: ArrayLike, second: ArrayLike) -> Record:
    """Return Pearson's r over the complete pairs, with Fisher's interval. NaN for a constant."""
    x, y = _complete_pairs(first, second)
    row: Record = dict.fromkeys(["estimate", "ci_low", "ci_high", "p"], math.nan)
    row |= {"n": len(x), "n_missing": np.size(first) - len(x), "method": "Pearson"}
    if len(x) < 2 or min(x.std(), y.std()) < NO_SPREAD:
        return row
    result = stats.pearsonr(x, y)
    row["estimate"] = float(result.statistic)
    if len(x) > 3:
        row |= interval_columns("ci", result.confidence_interval()) | {"p": result.pvalue}
    return row


def jackknife_correlation(first: ArrayLike, second: ArrayLike) -> Record:
    """Return `correlation` without its test, and with the jackknife's t interval on Fisher's z.

    Fisher's own standard error, which is the least used, is too small for skewed values.
    """
    row: Record = correlation(first, second) | {"method": "Pearson, jackknife"}
    if math.isnan(row.pop("p")):
        return row
    x, y = (values - values.mean() for values in _complete_pairs(first, second))
    n = len(x)
    xy, xx, yy = (own.sum() - own * n / (n - 1) for own in (x * y, x * x, y * y))
    left_out = np.nan_to_num(ratio(xy, np.sqrt(np.maximum(xx * yy, 0).round(9))))
    z = np.arctanh(np.clip([row["estimate"], *left_out], NO_SPREAD - 1, 1 - NO_SPREAD))
    variance = max((n - 1) * z[1:].var(), 1 / (n - 3))
    low, high = np.tanh(student(z[0], [(variance, n - 1)]).interval(ALPHA / 2))
    return row | interval_columns("ci", (min(low, row["estimate"]), max(high, row["estimate"])))


def _complete_pairs(first: ArrayLike, second: ArrayLike) -> Array:
    """They are sorted, or a result's last digit would follow their order."""
    pairs = np.array([first, second], dtype=float)
    complete = pairs[:, ~np.isnan(pairs).any(axis=0)]
    return complete[:, np.lexsort(complete)]
