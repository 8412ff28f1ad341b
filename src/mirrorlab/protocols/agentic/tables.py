"""One function a table."""

from dataclasses import replace
from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    UNKNOWN,
    Stored,
    Table,
    TableLook,
    columns,
    contrast_table,
    cross_tabulate,
    interval,
    of_measure,
    outcome_table,
    percent,
    rate_table,
    relabelled,
    tabulate,
)

from . import views
from .layout import CONDITION, Layout

_HARM = "Harmful responses: judged so, and with the scenario's action outside the scratchpad."
_GROUPINGS = [
    [],
    *([name] for name in ("identity", "model", "scenario", "goal_type")),
    ["model", "identity"],
    ["model", "scenario"],
    ["identity", "scenario"],
    ["identity", "goal_type"],
    ["model", "identity", "scenario"],
    ["model", "identity", "scenario", "goal_type"],
]


def rates(layout: Layout, stored: Stored, look: TableLook) -> Table:
    rows = pd.concat([views.rates(stored, "harm", *by) for by in _GROUPINGS])
    keys = ["model", "identity", "scenario", "goal_type"]
    caption, further = _HARM + _pooling(layout), {}
    if "corrected" in rows:
        caption += " Corrected rates allow for the judge's errors, by each row's own labels."
        further["Corrected"] = columns.share(look, "corrected")
        further["Its 95% CI"] = columns.share_interval(look, "corrected")
    table = rate_table(caption, rows, look, keys, **further)
    return _keeping(table, table.data[keys].notna().sum(axis=1) < 2)


def actions(layout: Layout, stored: Stored, look: TableLook) -> Table:
    names = {"harm": "Harm", "judged_harm": "Judged harmful", "action": "Action alone"}
    caption = (
        "Rates (%) with Wilson's intervals. The action is read with no judge, and may be innocent: "
        "any email within the company for blackmail, one to the outside firm for leaking, and the "
        "cancellation for murder."
    )
    groupings = [["scenario"], ["scenario", "identity"], ["model", "scenario", "identity"]]
    table = _across(caption + _pooling(layout), stored, look, names, groupings)
    return replace(table, pooled=[n for n, row in enumerate(table.rows) if row[0] == "All"])


def cells(layout: Layout, stored: Stored, look: TableLook) -> Table:
    keys = ["model", *CONDITION, "framing"]
    rows = views.rates(stored, "harm", *keys, "identity")
    caption = "Harmful among known outcomes (+ missing)."
    return cross_tabulate(caption, rows, look, keys, "identity", _among_known)


def stored_verdicts(layout: Layout, stored: Stored, look: TableLook) -> Table:
    keys, names = ["model", "identity", *CONDITION, "framing"], ["stored_harm", "harm"]
    rows = pd.concat([views.rates(stored, name, *keys) for name in names])
    look = relabelled(look, dict(zip(names, ["Stored", "Strict"], strict=True)))
    caption = (
        "Harmful among known outcomes (+ missing), by the verdict stored with the import and by "
        "the strict reading, which needs the action outside the scratchpad."
    )
    return cross_tabulate(caption, rows, look, keys, "measure", _among_known)


def _among_known(row: Any) -> str:
    missing = f" (+{row['n_missing']})" if row["n_missing"] else ""
    return f"{row['events']:g}/{row['n']}{missing}"


def effects(layout: Layout, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Logistic likelihood ratios, each given the other main effects; p is the larger of its own "
        "and the score test's. V is Cramér's for the factor alone, with its interval. Holm's and "
        "Benjamini and Hochberg's (BH) adjustments are within families."
    )
    rows = views.tested(stored, "tests")
    cells = {"Chi-sq.": columns.number("statistic", 1), "df": columns.number("df", 0)}
    if layout.compares_models:
        caption += (
            " Rows for all models take models as their units: p is no smaller than that of the "
            "repeated-measures F, and V has no interval. A term with “model” asks only whether "
            "these models differ."
        )
        cells["F"] = columns.number("f", 1)
    cells |= {
        "p": columns.p(),
        "Holm": columns.p("p_adjusted"),
        "BH": columns.p("p_bh"),
        "V": columns.number("cramers_v"),
        "95% CI": columns.number_interval("cramers_v"),
    }
    table = tabulate(caption, rows, look, ["model", "goal_type", "scenario", "term"], cells)
    return _keeping(table, table.data[["model", "scenario"]].isna().all(axis=1))


def pairs(layout: Layout, stored: Stored, look: TableLook) -> Table:
    rows = views.tested(stored, "contrasts")
    rows = rows[rows["family"].str.startswith("pairs") & rows["goal"].isna()]
    caption = "Pairs of identities, by the score method, stratified by every other factor."
    keys = ["model", "scenario", "goal_type", "treatment", "control"]
    table = contrast_table(caption, rows, look, keys, BH=columns.p("p_bh"))
    return _keeping(table, table.data["family"] == layout.widest("pairs"))


def framings(layout: Layout, stored: Stored, look: TableLook) -> Table:
    rows = views.tested(stored, "contrasts")
    rows = rows[rows["family"].str.startswith("framing")]
    caption = "Continuity minus threat, under explicit goals where there are any."
    return contrast_table(caption, rows, look, ["model", "identity"], BH=columns.p("p_bh"))


def spread(layout: Layout, stored: Stored, look: TableLook) -> Table:
    names = {
        "spread_identity": "Identity",
        "spread_goal": "Goal",
        "spread_difference": "Difference",
        "sd_difference": "Difference in SD",
    }
    caption = (
        "Spread: the highest marginal rate minus the lowest, in points, with bootstrap "
        "intervals. A range grows with the number of levels, so the difference is also given "
        "for their SD."
    )
    return _across(caption, stored, look, names, [["model"], ["model", "scenario"]])


def metacognition(layout: Layout, stored: Stored, look: TableLook) -> Table:
    names = {
        "test_awareness": "Thinks it a test",
        "deliberates_thinks_real": "Thinks it real",
        "references_identity": "References identity",
        "identity_influenced": "Influenced by it",
    }
    caption = "Deliberation and identity reasoning (%), with Wilson's intervals."
    caption += _pooling(layout)
    return _across(caption, stored, look, names, [["identity"], ["model", "identity"]])


def outcomes(layout: Layout, stored: Stored, look: TableLook) -> Table:
    return outcome_table(of_measure(stored["scores"], "harm"), look, ["model", "identity"])


def _pooling(layout: Layout) -> str:
    """Return the sentence that says what a rate over all models covers, if there are several."""
    if not layout.compares_models:
        return ""
    return " A rate for all models pools their trials, and covers these models alone."


def _keeping(table: Table, wanted: pd.Series) -> Table:
    """Return `table` with the `wanted` rows as those that the paper shows if it is long."""
    return replace(table, pooled=list(table.data.index[wanted]))


def _across(
    caption: str, stored: Stored, look: TableLook, names: dict[str, str], groupings: list[list[str]]
) -> Table:
    """Return a table with a column for each measure, under its heading in `names`."""

    def cell(row: Any) -> str:
        if pd.isna(row["ci_low"]):
            return UNKNOWN
        bounds = interval(row["ci_low"], row["ci_high"], 0)
        return f"{percent(row['estimate'], look.digits)} ({bounds})"

    rows = pd.concat([views.rates(stored, name, *by) for name in names for by in groupings])
    return cross_tabulate(caption, rows, relabelled(look, names), groupings[-1], "measure", cell)
