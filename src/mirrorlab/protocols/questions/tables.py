"""One function a table."""

from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    Stored,
    Table,
    TableLook,
    columns,
    contrast_table,
    decimal,
    decimal_interval,
    interval,
    looks_table,
    outcome_table,
    percent,
    relabelled,
    robustness_table,
    select,
    tabulate,
)

from . import views
from .design import Study

_ARMS = ["treatment", "control"]


def contrasts(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = "Treatment minus control, over all other factors."
    return contrast_table(caption, views.pooled(study, stored), look, ["measure", *_ARMS, "model"])


def breakdown(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = stored["contrasts"]
    if study.samples == 1:  # a single probe then shows next to nothing
        rows = select(rows, probe=None)
    keys = ["measure", *_ARMS, "model", *views.filled(study, rows)]
    caption = "Each contrast within the levels of one other factor, which form a family."
    return contrast_table(caption, rows, look, keys)


def interactions(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = "Each contrast at one level of another factor, minus the same at its first level."
    look = relabelled(look, {"level": "At", "other": "Against"})
    return contrast_table(
        caption, stored["tests"], look, ["measure", *_ARMS, "level", "other", "model"]
    )


def rates(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = select(stored["estimates"], probe=None)
    caption = "Each measure over all probes, with its 95% interval. n counts the known outcomes."
    return _estimates(caption, rows, look, ["measure", "model", *views.filled(study, rows)])


def groups(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = views.of_groups(stored)
    caption = "The mean of the models that share their traits, which are its 95% interval's units."
    keys, models = ["measure", *views.filled(study, rows)], columns.number("n_units", 0)
    return _estimates(caption, rows, look, keys, Models=models)


def _estimates(
    caption: str, rows: pd.DataFrame, look: TableLook, keys: list[str], **further: Any
) -> Table:
    def estimate(row: Any) -> str:
        if row["is_share"] and pd.notna(row["estimate"]):
            return f"{percent(row['estimate'], look.digits)}%"
        return decimal(row["estimate"])

    def between(stem: str) -> Any:
        def cell(row: Any) -> str:
            ends = row[f"{stem}_low"], row[f"{stem}_high"]
            return interval(*ends, look.digits) if row["is_share"] else decimal_interval(*ends)

        return cell

    cells = columns.sizes() | {"Estimate": estimate, "95% CI": between("ci")}
    if columns.bounds(rows):
        cells["Bounds"] = between("bound")
        caption += " Bounds hold whatever the missing outcomes were."
    if "corrected" in rows and rows["corrected"].notna().any():
        cells["Corrected (%)"] = lambda row: percent(row["corrected"], look.digits)
        cells["Its 95% CI"] = between("corrected")
        caption += " The corrected rates allow for the judge's errors, by people's labels."
    return tabulate(caption, rows, look, keys, cells | further)


def robustness(study: Study, stored: Stored, look: TableLook) -> Table:
    return robustness_table(stored["robustness"], look)


def looks(study: Study, stored: Stored, look: TableLook) -> Table:
    return looks_table(stored["looks"], look)


def outcomes(study: Study, stored: Stored, look: TableLook) -> Table:
    return outcome_table(stored["scores"], look, ["measure", "model"])
