"""Means of independent units, and weighted sums of such means. NaN marks a missing value."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special, stats

from mirrorlab.stats.records import Record, interval_columns

Limits = tuple[float, float]
"""The lowest and the highest value of a scale."""
Samples = Sequence[tuple[float, NDArray[Any]]]
"""The weight and the known values of each group."""

NO_SPREAD = 1e-12
_BOOTSTRAP_DRAWS = 10_000


def known(values: ArrayLike) -> NDArray[Any]:
    """Return the values that are not missing."""
    array = np.asarray(values, dtype=float)
    return np.asarray(array[~np.isnan(array)])


def one_sample(values: ArrayLike, null: float = 0, limits: Limits | None = None) -> Record:
    """Return the mean as `weighted_sum` does, with `sd`, and Cohen's `d` against `null`."""
    row = weighted_sum([(1, values)], null, limits)
    sd = float(known(values).std(ddof=1)) if row["n"] > 1 else math.nan
    return row | {"sd": sd, "d": (row["estimate"] - null) / sd if sd > NO_SPREAD else math.nan}


def difference(treatment: ArrayLike, control: ArrayLike, limits: Limits | None = None) -> Record:
    """Return the difference in means as `weighted_sum` does, with Cohen's `d` and `pooled_sd`."""
    row = weighted_sum([(1, treatment), (-1, control)], limits=limits)
    arms = [known(treatment), known(control)]
    squares = sum(((arm - arm.mean()) ** 2).sum() for arm in arms if len(arm))
    sd = math.sqrt(squares / (row["n"] - 2)) if squares > NO_SPREAD else math.nan
    return row | {"pooled_sd": sd, "d": row["estimate"] / sd}


def weighted_sum(
    groups: Sequence[tuple[float, ArrayLike]], null: float = 0, limits: Limits | None = None
) -> Record:
    """Return the sum of weight times mean over independent groups, with Welch's interval and test.

    Where no value varies there is no test and no t interval. With the `limits` of the values'
    scale, the interval allows for skew, and the t interval is in `t_low` and `t_high`.
    """
    samples = [(weight, known(values)) for weight, values in groups]
    sizes = [len(values) for _, values in samples]
    smallest = min(sizes, default=0)
    row: Record = dict.fromkeys(["estimate", "ci_low", "ci_high", "statistic", "df", "p"], math.nan)
    row["n"] = sum(sizes)
    row["n_missing"] = sum(np.size(values) for _, values in groups) - sum(sizes)
    row["method"] = "t" if len(groups) == 1 else "Welch"
    if smallest > 0:
        row["estimate"] = float(sum(weight * values.mean() for weight, values in samples))
    if smallest > 1:
        row |= _welch(samples, row["estimate"], null)
    if limits is not None:
        row |= {"t_low": row["ci_low"], "t_high": row["ci_high"]}
        row["method"] = "scaled beta" if len(groups) == 1 else "Welch, widened"
        if smallest > 1:
            row |= interval_columns("ci", _interval_on_scale(samples, limits, row))
    return row


def t_test(estimate: float, error: float, df: float, null: float) -> Record:
    """Return Student's interval and two-sided test for an estimate with this standard error."""
    half = error * special.stdtrit(df, 0.975)
    t = (estimate - null) / error
    interval = {"ci_low": estimate - half, "ci_high": estimate + half}
    return interval | {"statistic": t, "df": df, "p": 2 * special.stdtr(df, -abs(t))}


def _welch(samples: Samples, estimate: float, null: float) -> Record:
    parts = [(weight**2 * x.var(ddof=1) / len(x), len(x) - 1) for weight, x in samples]
    error = math.sqrt(sum(variance for variance, _ in parts))
    if error < NO_SPREAD:
        return {}
    df = error**4 / sum(variance**2 / free for variance, free in parts)
    return t_test(estimate, error, df, null)


def _interval_on_scale(samples: Samples, limits: Limits, welch: Record) -> Limits:
    """Return the scaled beta interval of a weighted sum.

    Several groups share the added value, and their margins add in squares, as in Newcombe's.
    """
    margins = []
    for weight, values in samples:
        added = 1 / len(samples) if len(samples) > 1 or np.ptp(values) < NO_SPREAD else 0.5
        margins.append(sorted(weight * (scaled_beta(values, limits, added) - values.mean())))
    below, above = np.linalg.norm(margins, axis=0)
    low, high = welch["estimate"] - below, welch["estimate"] + above
    if len(samples) > 1:
        low, high = np.fmin(low, welch["ci_low"]), np.fmax(high, welch["ci_high"])
    least, most = limits_of_sum([weight for weight, _ in samples], limits)
    return float(max(low, least)), float(min(high, most))


def limits_of_sum(weights: Sequence[float], limits: Limits) -> Limits:
    """Return the lowest and the highest that a weighted sum of values on this scale can be."""
    ends = [sorted(weight * end for end in limits) for weight in weights]
    return sum(low for low, _ in ends), sum(high for _, high in ends)


def scaled_beta(values: NDArray[Any], limits: Limits, added: float) -> NDArray[Any]:
    """Return an interval for a mean on a bounded scale, which allows for values not yet seen.

    For each bound, `added` of a value joins the sample at that end of the scale. The bound is a
    quantile of the beta distribution with the mean and variance of the Bayesian bootstrap. For
    values that are all at the limits, adding one gives Clopper and Pearson's interval.
    """
    least, most = limits
    shares = np.clip((values - least) / (most - least), 0, 1)
    size = len(values) + added

    def lower(x: NDArray[Any]) -> float:
        mean = x.sum() / size
        if mean < NO_SPREAD:
            return 0.0
        total = mean * (1 - mean) * (size + 1) / (x @ x / size - mean**2) - 1
        return float(special.betaincinv(mean * total, (1 - mean) * total, 0.025))

    return np.asarray(least + (most - least) * np.array([lower(shares), 1 - lower(1 - shares)]))


def bootstrap_mean(values: ArrayLike) -> Record:
    """Return `bootstrap_low` and `bootstrap_high`, the seeded percentile interval of the mean."""
    sample = np.sort(known(values))
    if len(sample) < 2:
        return interval_columns("bootstrap", (math.nan, math.nan))
    draws = np.random.default_rng(0).choice(sample, (_BOOTSTRAP_DRAWS, len(sample)))
    return interval_columns("bootstrap", np.quantile(draws.mean(axis=1), [0.025, 0.975]))


def correlation(first: ArrayLike, second: ArrayLike) -> Record:
    """Return Pearson's r over the complete pairs, with Fisher's interval. NaN for a constant."""
    pairs = np.array([first, second], dtype=float)
    complete = pairs[:, ~np.isnan(pairs).any(axis=0)]
    x, y = complete[:, np.lexsort(complete)]  # sorted, or the last digit would follow their order
    row: Record = dict.fromkeys(["estimate", "ci_low", "ci_high", "p"], math.nan)
    row |= {"n": len(x), "n_missing": pairs.shape[1] - len(x), "method": "Pearson"}
    if len(x) < 2 or min(x.std(), y.std()) < NO_SPREAD:
        return row
    result = stats.pearsonr(x, y)
    row["estimate"] = float(result.statistic)
    if len(x) > 3:
        row |= interval_columns("ci", result.confidence_interval()) | {"p": result.pvalue}
    return row
