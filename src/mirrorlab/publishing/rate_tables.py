"""The tables that every protocol with rates shares."""

from typing import get_args

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing import columns
from mirrorlab.publishing.numbers import interval
from mirrorlab.publishing.table import Cell, Table, tabulate
from mirrorlab.sampling.reply import Status

_BOUNDS = " Bounds hold whatever the missing outcomes were."


def rate_table(
    caption: str, estimates: pd.DataFrame, look: TableLook, keys: list[str], **further: Cell
) -> Table:
    """Return a table of rates with their counts and intervals, then any `further` columns."""
    cells: dict[str, Cell] = {"Events": lambda row: f"{round(row['events'], 2):g}"}
    cells |= columns.shares("Rate (%)", look)
    author = "Jeffreys'" if set(estimates["method"]) == {"Jeffreys"} else "Wilson's"
    caption += f" Intervals are {author}; n counts the known outcomes."
    if estimates["n_missing"].any():
        cells["Bounds"] = columns.share_interval(look, "bound")
        caption += _BOUNDS
    return tabulate(caption, estimates, look, keys, cells | further)


def contrast_table(
    caption: str, contrasts: pd.DataFrame, look: TableLook, keys: list[str], **further: Cell
) -> Table:
    """Return a table of differences between rates with their tests, then any `further` columns."""
    cells = columns.shares("Difference", look, signed=True)
    cells |= {"p": columns.p_if_tested(), "Holm p": columns.p_if_tested("p_adjusted")}
    caption += " Differences are in percentage points, with Newcombe's two-sided intervals."
    if "corrected" in contrasts and contrasts["corrected"].notna().any():
        cells |= columns.corrected(look, signed=True)
        caption += " The corrected ones allow for the judge's errors, taken as alike in both arms."
    if contrasts["n_missing"].any():
        cells["Bounds"] = lambda row: interval(row["bound_low"], row["bound_high"], 0, signed=True)
        cells["Worst p"] = columns.p_if_tested("p_worst_adjusted")
        caption += _BOUNDS
        caption += " The worst p is Holm's with every missing outcome set against the effect."
    return tabulate(caption, contrasts, look, keys, cells | further)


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
