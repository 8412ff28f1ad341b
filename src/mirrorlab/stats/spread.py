"""How far a factor moves a rate, with seeded bootstrap intervals. Cells have `events` and `n`."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special, stats

from mirrorlab.stats.rates import plain_interval, wilson_bounds
from mirrorlab.stats.records import Record, interval_columns

_DRAWS = 4000
_MEASURES: dict[str, Any] = {"spread": np.ptp, "sd": np.std}


def marginals(cells: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Return each group's mean rate over its cells, which weigh alike, with Wilson's interval."""
    own = cells.assign(rate=cells["events"] / cells["n"], inverse=1 / cells["n"])
    groups = own.groupby(list(by), sort=False)
    means = groups.agg(estimate=("rate", "mean"), n=("n", "sum"), n_missing=("n_missing", "sum"))
    effective = groups.size() ** 2 / groups["inverse"].sum()
    events = means["estimate"] * effective
    means["ci_low"], means["ci_high"] = wilson_bounds(events, effective)
    means["jeffreys_low"], means["jeffreys_high"] = plain_interval(events, effective, "jeffreys")
    return means.assign(method="Wilson, cells weighing alike").reset_index()


def marginal_bounds(cells: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Return the bounds of each group's mean rate, counting the cells without any outcome too."""
    planned = cells["n"] + cells["n_missing"]
    own = cells.assign(
        bound_low=cells["events"] / planned,
        bound_high=(cells["events"] + cells["n_missing"]) / planned,
    )
    return own.groupby(list(by), sort=False)[["bound_low", "bound_high"]].mean().reset_index()


def complete(cells: pd.DataFrame, factor: str, strata: Sequence[str]) -> pd.DataFrame:
    """Return the cells of the strata that lack no level of `factor` that is known elsewhere."""
    known = cells[cells["n"] > 0]
    levels = known.groupby(list(strata))[factor].transform("nunique")
    return known[levels == known[factor].nunique()]


def spreads(cells: pd.DataFrame, factors: Sequence[str]) -> Iterator[Record]:
    """Yield the range and SD of each factor's marginal rates, and for two factors the difference.

    Resampling inflates a range, so that a percentile interval would never hold zero. A range errs
    by no more than the range of its levels' errors, and so does an SD, so that gives the interval.
    """
    rates = cells["events"].to_numpy() / cells["n"].to_numpy()
    cell_errors = _resampling_errors(cells, max(cells[name].nunique() for name in factors))
    for name, measure in _MEASURES.items():
        rows, draws = [], []
        for factor in factors:
            weights = _level_weights(cells, factor)
            means, errors = rates @ weights, cell_errors @ weights
            estimate, reach = measure(means), np.quantile(measure(errors, axis=1), 0.95)
            row = {"measure": f"{name}_{factor}", "estimate": estimate}
            interval = {"ci_low": max(0, estimate - reach), "ci_high": min(1, estimate + reach)}
            rows.append(row | {"method": "simultaneous bootstrap"} | interval)
            draws.append(measure(means + errors, axis=1))
        yield from rows
        if len(factors) == 2:
            yield {
                "measure": f"{name}_difference",
                **_mover(*rows),
                **interval_columns("bootstrap", np.quantile(draws[0] - draws[1], [0.025, 0.975])),
                "method": "simultaneous bootstrap, MOVER",
            }


def association(cells: pd.DataFrame, factor: str) -> Record:
    """Return Cramér's V of a factor alone, and the variance that it explains.

    The interval inverts the noncentral chi-squared, since resampling would inflate V too.
    """
    events, sizes = cells.groupby(factor)[["events", "n"]].sum().to_numpy().T
    n = sizes.sum()
    if not 0 < events.sum() < n:
        return {}
    statistic, _, df, _ = stats.chi2_contingency([events, sizes - events], correction=False)

    def bound(tail: float) -> float:
        if special.chdtr(df, statistic) <= tail:
            return 0.0
        return math.sqrt(special.chndtrinc(statistic, df, tail) / n)

    v = math.sqrt(statistic / n)
    interval = bound(0.975), min(1, max(v, bound(0.025)))
    return {"cramers_v": v, **interval_columns("cramers_v", interval), "r_squared": v**2}


def _mover(first: Record, second: Record) -> Record:
    """Return the difference of two estimates, with their margins combined (Zou and Donner)."""
    one, other = first["estimate"], second["estimate"]
    below = math.hypot(one - first["ci_low"], second["ci_high"] - other)
    above = math.hypot(first["ci_high"] - one, other - second["ci_low"])
    return {"estimate": one - other, "ci_low": one - other - below, "ci_high": one - other + above}


def _level_weights(cells: pd.DataFrame, factor: str) -> NDArray[Any]:
    """Return the matrix that averages the cells of each level of a factor."""
    codes, levels = pd.factorize(cells[factor], sort=True)
    members = np.eye(len(levels))[codes]
    return np.asarray(members / members.sum(axis=0))


def _resampling_errors(cells: pd.DataFrame, levels: int) -> NDArray[Any]:
    """Return each cell's error in each resample.

    Each level first gains one event and one other outcome, so that a rate of zero is not certain.
    """
    events, sizes = cells["events"].to_numpy(), cells["n"].to_numpy()
    added = levels / len(cells)
    smoothed = (events + added) / (sizes + 2 * added)
    draws = np.random.default_rng(0).binomial(sizes, smoothed, (_DRAWS, len(cells))) / sizes
    return np.asarray(draws - smoothed)
