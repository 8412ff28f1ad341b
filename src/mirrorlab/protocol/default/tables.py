"""The tables of a design that names none of its own."""

from dataclasses import replace

from mirrorlab.protocol import (
    Cell,
    Design,
    Stored,
    Table,
    TableLook,
    outcome_table,
    sizes,
    tabulate,
)
from mirrorlab.protocol.default._estimates import factors_in, in_percent, written


def estimates(study: Design, stored: Stored, look: TableLook) -> Table:
    rows = in_percent(study, stored, look)
    caption = "Each measure with its 95% interval. n counts the known outcomes."
    if rows["is_rate"].any():
        caption += " Rates are in percent."
    cells: dict[str, Cell] = sizes() | {
        "Estimate": lambda row: written(row, look, "estimate"),
        "95% CI": lambda row: written(row, look, "ci_low", "ci_high"),
    }
    if (rows["bound_low"] < rows["bound_high"]).any():
        cells["Bounds"] = lambda row: written(row, look, "bound_low", "bound_high")
        caption += " Bounds hold whatever the missing outcomes were."
    keys = ["measure", "model", *factors_in(study, stored["estimates"])]
    return replace(tabulate(caption, rows, look, keys, cells), data=stored["estimates"])


def outcomes(study: Design, stored: Stored, look: TableLook) -> Table:
    scores = stored["scores"]
    unscored = scores["value"].isna() & scores["status"].isin(["ok", "refused"])
    scores["status"] = scores["status"].mask(unscored, "no_value")
    return outcome_table(scores, look, ["measure", "model"])
