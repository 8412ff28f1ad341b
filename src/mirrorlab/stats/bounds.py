"""What a result could be, whatever its missing outcomes were. NaN marks a missing one.

Each `of_` function returns `bound_low` and `bound_high`. Where the result has a test and something
is missing, it also returns `p_worst_case`.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from mirrorlab.stats.inference import Limits
from mirrorlab.stats.means import one_sample
from mirrorlab.stats.multiplicity import adjust
from mirrorlab.stats.records import Record

Values = NDArray[Any]


def extremes(values: ArrayLike, limits: Limits) -> tuple[Values, Values]:
    """Return the values with every missing one at the lower limit, and at the upper."""
    numbers = np.asarray(values, dtype=float)
    return np.nan_to_num(numbers, nan=limits[0]), np.nan_to_num(numbers, nan=limits[1])


def of_units(
    low: ArrayLike,
    high: ArrayLike,
    test: Callable[[Values], float] = lambda values: one_sample(values)["p"],
    null: float = 0,
) -> Record:
    """Return the bounds of a mean over units, given the lowest and the highest value of each."""
    low, high = np.asarray(low, dtype=float), np.asarray(high, dtype=float)
    if not len(low):
        return {}
    return _bounds(low.mean(), high.mean(), map(test, _fillings(low, high)), null)


def with_worst_adjusted(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the tests with `p_worst_adjusted` where they have bounds, in the families of `p`."""
    if not {"p", "family", "bound_low"} <= set(rows):
        return rows
    bounded = rows["bound_low"].notna() & rows["p"].notna()
    worst = rows.get("p_worst_case", rows["p"]).fillna(rows["p"])
    adjusted = adjust(rows.assign(p=worst))
    return rows.assign(p_worst_case=worst.where(bounded), p_worst_adjusted=adjusted.where(bounded))


def _bounds(low: float, high: float, ps: Iterable[float] | None = None, null: float = 0) -> Record:
    """Return the bounds and, if they differ, the largest of the p-values of the filled-in data."""
    row = {"bound_low": float(low), "bound_high": float(high)}
    if ps is not None and low < high:
        row["p_worst_case"] = 1.0 if low <= null <= high else np.nan_to_num([*ps], nan=1).max()
    return row


def _fillings(low: Values, high: Values) -> list[Values]:
    """Return the values with none, half and all of the uncertain ones high.

    The extreme against the effect is not enough, since an outlier in its favour weakens a t-test.
    """
    order = np.cumsum(low < high)
    counts = dict.fromkeys([0, order[-1] // 2, order[-1]])
    return [np.where(order <= count, high, low) for count in counts]
