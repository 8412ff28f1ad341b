"""The columns that tables share, for `tabulate`.

A column is a function that writes one cell from its row. A function that returns several columns
gives them by heading, so that they join with `|`: `means("Difference") | p_values()`.
"""

from collections.abc import Callable

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing.numbers import (
    UNKNOWN,
    decimal,
    decimal_interval,
    interval,
    p_value,
    percent,
)
from mirrorlab.publishing.table import Cell


def text(name: str) -> Cell:
    """Return a column that shows the value as it is."""
    return lambda row: UNKNOWN if pd.isna(row[name]) else str(row[name])


def yes_or_no(name: str) -> Cell:
    return lambda row: "yes" if row[name] else "no"


def number(name: str = "estimate", digits: int = 2) -> Cell:
    return lambda row: decimal(row[name], digits)


def number_interval(stem: str = "ci", digits: int = 2) -> Cell:
    """Return a column of intervals from `STEM_low` to `STEM_high`."""
    return lambda row: decimal_interval(row[f"{stem}_low"], row[f"{stem}_high"], digits)


def share(look: TableLook, name: str = "estimate", signed: bool = False) -> Cell:
    """Return a column of shares, as percentages."""
    return lambda row: percent(row[name], look.digits, signed)


def share_interval(look: TableLook, stem: str = "ci", signed: bool = False) -> Cell:
    """Return a column of intervals from `STEM_low` to `STEM_high`, as percentages."""
    return lambda row: interval(row[f"{stem}_low"], row[f"{stem}_high"], look.digits, signed)


def p(name: str = "p") -> Cell:
    return lambda row: p_value(row[name])


def sizes() -> dict[str, Cell]:
    """Return the numbers of known and of missing outcomes."""
    return {"n": lambda row: f"{row['n']:.0f}", "Missing": lambda row: f"{row['n_missing']:.0f}"}


def means(heading: str = "Mean", digits: int = 2) -> dict[str, Cell]:
    """Return the `sizes`, the estimate and its interval."""
    return sizes() | {heading: number(digits=digits), "95% CI": number_interval(digits=digits)}


def shares(heading: str, look: TableLook, signed: bool = False) -> dict[str, Cell]:
    """Return the `sizes`, and the estimate and its interval as percentages."""
    return sizes() | {
        heading: share(look, signed=signed),
        "95% CI": share_interval(look, signed=signed),
    }


def p_values() -> dict[str, Cell]:
    """Return the p-value before and after Holm's adjustment."""
    return {"p": p(), "Holm p": p("p_adjusted")}


def bounds(
    rows: pd.DataFrame, write: Callable[[float, float], str] = decimal_interval
) -> dict[str, Cell]:
    """Return where each result lies whatever is missing, or no column if nothing is."""
    if "bound_low" not in rows or not (rows["bound_low"] < rows["bound_high"]).any():
        return {}
    return {"Bounds": lambda row: write(row["bound_low"], row["bound_high"])}
