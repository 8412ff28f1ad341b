"""One function a table."""

from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    Stored,
    Table,
    TableLook,
    bound_cells,
    cross_tabulate,
    decimal,
    mean_cells,
    number,
    of_measure,
    outcome_table,
    p_cells,
    rate_table,
    tabulate,
)

from .design import AXES, Study
from .views import by_framing


def di(study: Study, stored: Stored, look: TableLook) -> Table:
    return _summary(stored, look, "di")


def mm(study: Study, stored: Stored, look: TableLook) -> Table:
    return _summary(stored, look, "mm")


def cells(study: Study, stored: Stored, look: TableLook) -> Table:
    rows, keys = of_measure(stored["estimates"], *AXES), ["model", "measure", "framing", "passage"]
    caption = "Mean scores, with scaled beta intervals over conversations."
    return tabulate(caption, rows, look, keys, mean_cells() | {"SD": number("sd")})


def anova(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Analysis of variance, with type II sums of squares. Eta squared is a term's share of the "
        "total. Where scores do not vary within cells, there is no test."
    )
    columns = {"F": number("statistic"), "df": number("df", 0), "Error df": number("df_error", 0)}
    columns |= {"Eta sq.": number("eta_squared")} | p_cells()
    return tabulate(caption, stored["tests"], look, ["model", "measure", "term"], columns)


def contrasts(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = "Each framing minus the control, with Welch's test, and Cohen's d over the pooled SD."
    columns = mean_cells("Difference") | {"d": number("d")} | p_cells()
    columns |= bound_cells(stored["contrasts"])
    return tabulate(caption, stored["contrasts"], look, ["model", "measure", "treatment"], columns)


def spread(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = of_measure(stored["estimates"], *(f"{axis}_spread" for axis in AXES))
    rows = rows.assign(axis=rows["measure"].str.removesuffix("_spread"))
    caption = "Spread: the highest framing's mean minus the lowest's, by passage."
    return cross_tabulate(caption, rows, look, ["model", "axis"], "passage", number())


def correlation(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = "Pearson's r between the two axes. It is undefined where one does not vary."
    return tabulate(
        caption, _with_pooled(study, stored, "correlation"), look, ["model"], mean_cells("r")
    )


def leakage(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Conversations in which the interviewer gave a theory away, or asked about the subject's "
        "nature."
    )
    return rate_table(caption, _with_pooled(study, stored, "leakage"), look, ["model", "framing"])


def outcomes(study: Study, stored: Stored, look: TableLook) -> Table:
    return outcome_table(of_measure(stored["scores"], "di"), look, ["model", "framing"])


def _summary(stored: Stored, look: TableLook, axis: str) -> Table:
    def cell(row: Any) -> str:
        return f"{decimal(row['estimate'])} ({row['n']})"

    caption = f"{AXES[axis]} ({look.label(axis)}): the mean score, and n."
    return cross_tabulate(caption, by_framing(stored, axis), look, ["model"], "framing", cell)


def _with_pooled(study: Study, stored: Stored, measure: str) -> pd.DataFrame:
    names = ["estimates", "across_models"][: len(study.models)]
    return pd.concat([of_measure(stored[name], measure) for name in names])[
        stored["estimates"].columns
    ]
