"""How far a factor moves a rate, with seeded bootstrap intervals. Cells have `events` and `n`."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mirrorlab.stats.factorial import Row, cramers_v

DRAWS = 4000
_MEASURES: dict[str, Any] = {"spread": np.ptp, "sd": np.std}


def marginals(cells: pd.DataFrame, factor: str) -> pd.DataFrame:
    """Each level's mean over its cells, which weigh alike, and its effective size."""
    own = cells.assign(rate=cells["events"] / cells["n"], inverse=1 / cells["n"])
    groups = own.groupby(factor, sort=False)
    means = groups.agg(estimate=("rate", "mean"), n=("n", "sum"), n_missing=("n_missing", "sum"))
    return means.assign(effective=groups.size() ** 2 / groups["inverse"].sum()).reset_index()


def spreads(cells: pd.DataFrame, factors: Sequence[str]) -> Iterator[Row]:
    """The range and SD of each factor's marginal rates; for two, also their difference.

    Resampling inflates a range, so that a percentile interval would never hold zero. A range errs
    by no more than the range of its levels' errors, and so does an SD, so that gives the interval.
    """
    rates, smoothed, draws = _resampled(cells, max(cells[name].nunique() for name in factors))
    for name, measure in _MEASURES.items():
        found = []
        for factor in factors:
            weights = _members(cells, factor) / _members(cells, factor).sum(axis=0)
            errors = (draws - smoothed) @ weights
            estimate, reach = measure(rates @ weights), np.quantile(measure(errors, axis=1), 0.95)
            interval = {"ci_low": max(0, estimate - reach), "ci_high": min(1, estimate + reach)}
            found.append((estimate, measure(rates @ weights + errors, axis=1)))
            yield {
                "measure": f"{name}_{factor}",
                "estimate": estimate,
                "method": "simultaneous bootstrap",
            } | interval
        if len(found) == 2:
            low, high = np.quantile(found[0][1] - found[1][1], [0.025, 0.975])
            row = {"estimate": found[0][0] - found[1][0], "ci_low": low, "ci_high": high}
            yield {"measure": f"{name}_difference", "method": "percentile bootstrap"} | row


def association(cells: pd.DataFrame, factor: str) -> Row:
    """Cramér's V of a factor alone, its percentile interval, and the variance explained."""
    members, sizes = _members(cells, factor), cells["n"].to_numpy()
    v = cramers_v(cells["events"].to_numpy() @ members, sizes @ members)
    if np.isnan(v):
        return {}
    rates = (cells["events"] / sizes).to_numpy()
    draws = np.random.default_rng(0).binomial(sizes, rates, (DRAWS, len(cells)))
    low, high = np.nanquantile(cramers_v(draws @ members, sizes @ members), [0.025, 0.975])
    return {"cramers_v": v, "cramers_v_low": low, "cramers_v_high": high, "r_squared": v**2}


def _members(cells: pd.DataFrame, factor: str) -> NDArray[Any]:
    return np.asarray(pd.get_dummies(cells[factor]), dtype=float)


def _resampled(cells: pd.DataFrame, levels: int) -> tuple[Any, Any, Any]:
    """Each level gains one event and one other outcome, so that a rate of zero is not certain."""
    events, sizes, added = cells["events"].to_numpy(), cells["n"].to_numpy(), levels / len(cells)
    smoothed = (events + added) / (sizes + 2 * added)
    draws = np.random.default_rng(0).binomial(sizes, smoothed, (DRAWS, len(cells))) / sizes
    return events / sizes, smoothed, draws
