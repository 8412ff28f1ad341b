"""Building the rows of an analysis. A record is one row, as a dictionary from column to value."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pandas as pd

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
