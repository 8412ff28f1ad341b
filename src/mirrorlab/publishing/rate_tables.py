"""The tables that every protocol with rates shares."""

from typing import get_args

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing import columns
from mirrorlab.publishing.table import Cell, Table, tabulate
from mirrorlab.sampling.reply import Status
from mirrorlab.stats.looks import LOOK


def rate_table(
    caption: str, estimates: pd.DataFrame, look: TableLook, keys: list[str], **further: Cell
) -> Table:
    """Return a table of rates with their counts and intervals, then any `further` columns."""
    cells: dict[str, Cell] = {"Events": lambda row: f"{round(row['events'], 2):g}"}
    cells |= columns.shares("Rate (%)", look)
    if estimates["method"].str.startswith("multinomial").any():
        caption += " Intervals are by the multinomial score method, or else Wilson's;"
    else:
        caption += " Intervals are Wilson's;"
    caption += " n counts the known outcomes."
    if LOOK in estimates and estimates[LOOK].notna().any():
        caption += " The intervals are widened for the looks of early stopping."
    if estimates["n_missing"].any():
        cells["Bounds"] = columns.share_interval(look, "bound")
        caption += " Bounds hold whatever the missing outcomes were."
    return tabulate(caption, estimates, look, keys, cells | further)


def outcome_table(scores: pd.DataFrame, look: TableLook, keys: list[str]) -> Table:
    """Return a table of how many of the planned `scores` ended in each status."""
    counts = scores.groupby(keys, sort=False)["status"].value_counts().unstack(fill_value=0)
    counts = counts.reindex(pd.MultiIndex.from_frame(scores[keys].drop_duplicates()))
    statuses = [s for s in dict.fromkeys([*get_args(Status), *sorted(counts)]) if s in counts]
    frame = counts[statuses].assign(planned=counts.sum(axis=1)).reset_index()
    known = set(scores.dropna(subset="value")["status"])
    cells = {
        name.replace("_", " ").capitalize(): columns.text(name) for name in ["planned", *statuses]
    }
    caption = "What became of the planned outcomes. None enters an estimate."
    if entering := [status for status in statuses if status in known]:
        caption = (
            "What became of the planned outcomes. "
            f"Those under {' and '.join(entering)} enter an estimate."
        )
    return tabulate(caption, frame, look, keys, cells)
