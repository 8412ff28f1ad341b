"""How far a factor moves a rate, with seeded bootstrap intervals. Cells have `events` and `n`."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from mirrorlab.stats import ALPHA
from mirrorlab.stats.rates import plain_interval, wilson_bounds
from mirrorlab.stats.records import Record, codes, interval_columns, levels_at
from mirrorlab.stats.strata import indexed, mean_by

_DRAWS = 4000
_MEASURES: dict[str, Any] = {"spread": (np.ptp, 1.0), "sd": (np.std, 0.5)}
"""Each with the most that it can be for rates."""


def marginals(cells: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Return each group's mean rate over its cells, which weigh alike, with Wilson's interval."""
    group = codes(cells, by)
    rows, n = levels_at(cells, by, indexed(group)[1]), cells["n"].to_numpy()
    rate = mean_by(group, cells["events"].to_numpy() / n, len(rows))
    effective = np.bincount(group) ** 2 / np.bincount(group, 1 / n)
    columns = {
        "estimate": rate,
        **{name: np.bincount(group, cells[name]).astype(int) for name in ("n", "n_missing")},
        **interval_columns("ci", wilson_bounds(rate * effective, effective)),
        **interval_columns("jeffreys", plain_interval(rate * effective, effective, "jeffreys")),
        "method": "Wilson, cells weighing alike",
    }
    return pd.concat([rows, pd.DataFrame(columns, rows.index)], axis=1)


def marginal_bounds(cells: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Return the bounds of each group's mean rate, counting the cells without any outcome too."""
    group = codes(cells, by)
    rows = levels_at(cells, by, indexed(group)[1])
    events, n, missing = (cells[name].to_numpy() for name in ("events", "n", "n_missing"))
    bounds = (
        mean_by(group, most / (n + missing), len(rows)) for most in (events, events + missing)
    )
    return rows.assign(**interval_columns("bound", bounds))


def complete(
    cells: pd.DataFrame, factor: str, strata: Sequence[str], within: Sequence[str]
) -> pd.DataFrame:
    """Return the cells of the strata that lack no level of `factor` that is known elsewhere.

    Each combination of the columns `within` is taken on its own.
    """
    known = cells[cells["n"] > 0]
    level, group = codes(known, [factor]), codes(known, within)
    stratum, _ = indexed(group, codes(known, strata))
    here, anywhere = (np.bincount(part[indexed(part, level)[1]])[part] for part in (stratum, group))
    return known[here == anywhere]


def spreads(cells: pd.DataFrame, factors: Sequence[str]) -> Iterator[Record]:
    """Yield the range and SD of each factor's marginal rates, and for two factors the difference.

    Resampling inflates a range, so that a percentile interval would never hold zero. A range errs
    by no more than the range of its levels' errors, and so does an SD, so that gives the interval.
    """
    events, sizes = cells["events"].to_numpy(), cells["n"].to_numpy()
    averaging = {factor: _level_weights(cells, factor) for factor in factors}
    levels = max(weights.shape[1] for weights in averaging.values())
    rates, cell_errors = events / sizes, _resampling_errors(events, sizes, levels)
    for name, (measure, most) in _MEASURES.items():
        estimates, lows, highs, draws = [], [], [], []
        for factor, weights in averaging.items():
            means, errors = rates @ weights, cell_errors @ weights
            estimate, reach = measure(means), measure(errors, axis=1)
            estimates.append(estimate)
            lows.append((estimate - reach).clip(0, most))
            highs.append((estimate + reach).clip(0, most))
            draws.append(measure((means + errors).clip(0, 1), axis=1))
            yield _row(f"{name}_{factor}", estimate, lows[-1], highs[-1])
        if len(factors) == 2:
            difference = estimates[0] - estimates[1]
            row = _row(f"{name}_difference", difference, lows[0] - highs[1], highs[0] - lows[1])
            percentiles = np.quantile(draws[0] - draws[1], [0.025, 0.975])
            yield row | interval_columns("bootstrap", percentiles)


def _row(measure: str, estimate: float, lows: NDArray[Any], highs: NDArray[Any]) -> Record:
    """Return a spread, given the least and the most that each resample's errors allow it to be."""
    interval = np.quantile(lows, ALPHA), np.quantile(highs, 1 - ALPHA)
    row = {"measure": measure, "estimate": estimate, "method": "simultaneous bootstrap"}
    return row | interval_columns("ci", interval)


def association(cells: pd.DataFrame, factor: str) -> Record:
    """Return Cramér's V of a factor alone, and the variance that it explains.

    The interval inverts the noncentral chi-squared, since resampling would inflate V too.
    """
    level = codes(cells, [factor])
    totals = np.array([np.bincount(level, cells[name]) for name in ("events", "n")])
    events, sizes = totals[:, totals[1] > 0]
    n, df = sizes.sum(), len(sizes) - 1
    if not (df and 0 < events.sum() < n):
        return {}
    rate = events.sum() / n
    statistic = (sizes * (events / sizes - rate) ** 2).sum() / (rate * (1 - rate))

    def bound(tail: float) -> float:
        if special.chdtr(df, statistic) <= tail:
            return 0.0
        return math.sqrt(special.chndtrinc(statistic, df, tail) / n)

    v = math.sqrt(statistic / n)
    interval = bound(0.975), min(1, max(v, bound(0.025)))
    return {"cramers_v": v, **interval_columns("cramers_v", interval), "r_squared": v**2}


def _level_weights(cells: pd.DataFrame, factor: str) -> NDArray[Any]:
    """Return the matrix that averages the cells of each level of a factor."""
    level, names = pd.factorize(cells[factor], sort=True)
    members = np.eye(len(names))[level]
    return np.asarray(members / members.sum(axis=0))


def _resampling_errors(events: NDArray[Any], sizes: NDArray[Any], levels: int) -> NDArray[Any]:
    """Return each cell's error in each resample.

    Each level first gains one event and one other outcome, so that a rate of zero is not certain.
    """
    added = levels / len(sizes)
    smoothed = (events + added) / (sizes + 2 * added)
    draws = np.random.default_rng(0).binomial(sizes, smoothed, (_DRAWS, len(sizes))) / sizes
    return np.asarray(draws - smoothed)
