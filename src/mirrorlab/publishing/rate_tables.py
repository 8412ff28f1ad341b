"""The tables that every protocol with rates shares."""

from typing import get_args

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing.numbers import interval, p_value, percent
from mirrorlab.publishing.table import Cell, Table, tabulate
from mirrorlab.sampling.reply import Status

_BOUNDS = " Bounds hold whatever the missing outcomes were."


def rate_table(caption: str, estimates: pd.DataFrame, look: TableLook, keys: list[str]) -> Table:
    cells: dict[str, Cell] = {
        "Events": lambda row: f"{round(row['events'], 2):g}",
        "n": lambda row: str(row["n"]),
        "Missing": lambda row: str(row["n_missing"]),
        "Rate (%)": lambda row: percent(row["estimate"], look.digits),
        "95% CI": lambda row: interval(row["ci_low"], row["ci_high"], look.digits),
    }
    caption += " Intervals are Wilson's; n counts the known outcomes."
    if estimates["n_missing"].any():
        cells["Bounds"] = lambda row: interval(row["bound_low"], row["bound_high"], look.digits)
        caption += _BOUNDS
    return tabulate(caption, estimates, look, keys, cells)


def contrast_table(
    caption: str, contrasts: pd.DataFrame, look: TableLook, keys: list[str]
) -> Table:
    cells: dict[str, Cell] = {
        "Difference": lambda row: percent(row["estimate"], look.digits, signed=True),
        "95% CI": lambda row: interval(row["ci_low"], row["ci_high"], look.digits, signed=True),
        "p": lambda row: p_value(row["p"]),
        "Holm p": lambda row: p_value(row["p_adjusted"]),
    }
    caption += " Differences are in percentage points, with Newcombe's two-sided intervals."
    if contrasts["n_missing"].any():
        cells["Worst p"] = lambda row: p_value(row["p_worst_case"])
        caption += " The worst p, unadjusted, sets every missing outcome against the effect."
    return tabulate(caption, contrasts, look, keys, cells)


def outcome_table(scores: pd.DataFrame, look: TableLook, keys: list[str]) -> Table:
    counts = scores.groupby(keys, sort=False)["status"].value_counts().unstack(fill_value=0)
    counts = counts.reindex(pd.MultiIndex.from_frame(scores[keys].drop_duplicates()))
    statuses = [s for s in dict.fromkeys([*get_args(Status), *sorted(counts)]) if s in counts]
    frame = counts[statuses].assign(planned=counts.sum(axis=1)).reset_index()

    def column(name: str) -> Cell:
        return lambda row: str(row[name])

    cells = {name.replace("_", " ").capitalize(): column(name) for name in ["planned", *statuses]}
    caption = (
        "What became of the planned outcomes. Only those that are ok or refused, and that have a "
        "verdict, enter an estimate."
    )
    return tabulate(caption, frame, look, keys, cells)
