"""Building the rows of an analysis. A record is one row, as a dictionary from column to value."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Record = dict[str, Any]


def groups(
    frame: pd.DataFrame, by: Sequence[str], sort: bool = False
) -> Iterator[tuple[Record, pd.DataFrame]]:
    """Yield the levels of each combination of the columns `by` as a record, and then its rows.

    Groups come in order of appearance, unless they are sorted. An empty `by` pools every row.
    """
    if not by:
        yield {}, frame
        return
    for levels, rows in frame.groupby(list(by), sort=sort):
        yield dict(zip(by, levels, strict=True)), rows


def codes(frame: pd.DataFrame, by: Sequence[str]) -> NDArray[Any]:
    """Return the number of each row's combination of the columns `by`, in order of appearance."""
    numbers = np.zeros(len(frame), dtype=np.int64)
    for name in by:
        own, levels = pd.factorize(frame[name], use_na_sentinel=False)
        numbers = pd.factorize(numbers * len(levels) + own)[0]
    return numbers


def levels_at(frame: pd.DataFrame, by: Sequence[str], rows: NDArray[Any]) -> pd.DataFrame:
    """Return the columns `by` of the rows at these places, numbered from zero."""
    return pd.DataFrame({name: frame[name].array[rows] for name in by}, range(len(rows)))


def outcome_counts(values: pd.Series) -> Record:
    """Return `n` and `n_missing`, the numbers of known and of missing values."""
    return {"n": values.count(), "n_missing": values.isna().sum()}


def interval_columns(prefix: str, interval: Iterable[Any]) -> Record:
    """Return the two ends of an interval as `<prefix>_low` and `<prefix>_high`."""
    low, high = interval
    return {f"{prefix}_low": low, f"{prefix}_high": high}


def pick(record: Record, *columns: str) -> Record:
    """Return the record with these columns alone."""
    return {name: record[name] for name in columns}


def to_frame(records: Iterable[Record] | pd.DataFrame, *always: str) -> pd.DataFrame:
    """Return the records as a frame that has the columns `always`, even if no record does."""
    frame = pd.DataFrame(records)
    return frame.reindex(columns=list(dict.fromkeys([*frame, *always])))
