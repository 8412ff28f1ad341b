"""The checks of a study's primary contrasts, as a table and in words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing import columns
from mirrorlab.publishing.numbers import UNKNOWN, Differences, counted
from mirrorlab.publishing.phrases import joined
from mirrorlab.publishing.table import Cell, Table, tabulate
from mirrorlab.stats import robustness as checks
from mirrorlab.stats.inference import UNTESTABLE
from mirrorlab.stats.looks import LOOK
from mirrorlab.stats.results import select

Row = Mapping[Any, Any]

CONTRAST = ["measure", "factor", "treatment", "control"]
VERDICTS = {
    checks.HOLDS: "significant",
    checks.WEAKER: "same sign, not significant",
    checks.NIL: "no difference",
    checks.REVERSED: "other sign",
    UNTESTABLE: "untestable",
}
CAPTION = (
    "Each primary contrast as planned, under each wording and judge, without the probe whose loss "
    "weakens it most, and with missing outcomes that make it lowest and highest."
)
_IN_GENERAL = {
    checks.WORDING: "under every wording",
    checks.ALL_WORDINGS: "under every wording",
    checks.JUDGE: "under every judge",
    checks.PROBE: "without its most influential probe",
    checks.MISSING: "whatever the missing outcomes were",
}
_MOST_NAMED = 4
_MOST_TOLD = 2


def check_name(row: Row, look: TableLook) -> str:
    """Return what a row of a table or figure is called."""
    level = "" if pd.isna(row["level"]) else row["level"]
    names = {
        checks.WORDING: f"Wording: {level}{_covered(row)}",
        checks.JUDGE: f"Judge: {look.label(level)}",
        checks.PROBE: f"Without {look.label(level)}",
        checks.MISSING: f"Missing: {level}",
    }
    return names.get(row["check"], row["check"].capitalize())


def _covered(row: Row) -> str:
    return "" if pd.isna(row["covers"]) else f", on {row['covers']}"


def robustness_table(rows: pd.DataFrame, look: TableLook) -> Table:
    def write(row: Row) -> Differences:
        return Differences(look.digits, row["is_share"])

    def interval(row: Row) -> str:
        text = write(row).interval(row)
        return f"{text} ({row['ci_level']:.0%})" if len(levels) > 1 and text != UNKNOWN else text

    levels = set(rows["ci_level"])
    cells: dict[str, Cell] = {"Check": lambda row: check_name(row, look)}
    cells |= columns.sizes() | {"Difference": lambda row: write(row)(row["estimate"])}
    cells |= {f"{max(levels):.0%} CI" if len(levels) == 1 else "CI": interval}
    cells |= {"Holm p": columns.p("p_adjusted"), "Shows": lambda row: VERDICTS[row["verdict"]]}
    caption = CAPTION
    if rows["is_share"].any():
        caption += " Differences of shares are in percentage points."
    caption += " A check on fewer answers has less power."
    if rows[LOOK].notna().any():
        caption += " Intervals and p-values allow for the looks of early stopping."
    return tabulate(caption, rows, look, ["measure", "treatment", "control", "model"], cells)


def describe_robustness(rows: pd.DataFrame, look: TableLook, briefly: bool) -> Iterator[str]:
    """Yield a paragraph for each contrast, on where it holds. Many are counted, if `briefly`."""
    contrasts = [own for _, own in rows.groupby(CONTRAST, sort=False)]
    if briefly and len(contrasts) > _MOST_TOLD:
        yield from _tally([own for _, own in rows.groupby([*CONTRAST, "model"], dropna=False)])
        return
    for own in contrasts:
        first = own.iloc[0]
        name = f"{look.label(first['treatment'])} minus {look.label(first['control'])}"
        if rows["measure"].nunique() > 1:
            name += f" on “{look.label(first['measure'])}”"
        if not briefly or len(_significant(own)):
            yield " ".join([f"The robustness of {name} was checked.", *_by_model(own, look)])


def _significant(rows: pd.DataFrame) -> pd.DataFrame:
    """Missing outcomes that are set in its favour find no effect."""
    return rows[(rows["verdict"] == checks.HOLDS) & (rows["check"] != checks.MISSING)]


def _tally(results: list[pd.DataFrame]) -> Iterator[str]:
    found = [own for own in results if own["verdict"].iloc[0] == checks.HOLDS]
    if found:
        holding = sum(not _failures(own) for own in found)
        yield (
            f"Of {counted(len(found), 'significant primary result')}, {holding:,} "
            "held in every check of robustness: of wordings, judges, probes and missing outcomes."
        )


def _by_model(rows: pd.DataFrame, look: TableLook) -> Iterator[str]:
    """Yield a sentence for each group of models of which the same can be said."""
    by_model = dict(iter(rows.groupby(rows["model"].fillna(""), sort=False)))
    alike, in_full = defaultdict(list), len(by_model) <= _MOST_NAMED
    for model in look.arrange(by_model):
        alike[_finding(by_model[model], look, in_full)].append(model)
    for finding, models in alike.items():
        if models == [""]:
            yield f"It {finding}."
        elif len(models) > _MOST_NAMED:
            yield f"For {len(models)} of {len(by_model)} models, it {finding}."
        else:
            yield f"For {joined(map(look.label, models))}, it {finding}."


def _failures(rows: pd.DataFrame) -> list[Row]:
    """A bound of an unbounded measure is unknown, and so is no pass."""
    return list(rows[rows["verdict"] != checks.HOLDS].to_dict("records"))


def _finding(rows: pd.DataFrame, look: TableLook, in_full: bool) -> str:
    """Return words that follow "it", on one model's rows. The first is the planned one."""
    planned = rows.iloc[0]
    if planned["verdict"] == UNTESTABLE:
        return "could not be tested"
    if planned["verdict"] != checks.HOLDS:
        passed = _significant(rows).to_dict("records")
        if not passed:
            return "is not found as planned, nor in any check of the known outcomes"
        where = _some([_where(row, look) for row in passed]) if in_full else "in some checks"
        return f"is not found as planned, though it is {where}"
    failed = _failures(rows)
    if not failed:
        held = f"holds {joined(_passed(rows)) or 'as planned'}"
        return held if rows["n_missing"].any() else f"{held}, and no outcome is missing"
    if not in_full:
        kinds = dict.fromkeys(_IN_GENERAL[row["check"]] for row in failed)
        return f"holds as planned, but is not shown to hold {joined(kinds, 'or')}"
    others = rows[~rows["check"].isin([row["check"] for row in failed])]
    write = Differences(look.digits, planned["is_share"])
    unit = " points" if planned["is_share"] else ""
    told = [
        f"{_where(row, look)} ({write(row['estimate'])}{unit}: {VERDICTS[row['verdict']]})"
        for row in failed
        if row["verdict"] != UNTESTABLE
    ]
    untested = [_where(row, look) for row in failed if row["verdict"] == UNTESTABLE]
    text = f"holds {joined(['as planned', *_passed(others)])}"
    if told:
        text += f", but not {_some(told, 'nor')}"
    if untested:
        text += f"; it could not be tested {_some(untested, 'or')}"
    return text


def _passed(rows: pd.DataFrame) -> Iterator[str]:
    """Yield a phrase for each kind of check that these rows have."""
    for check, noun in ((checks.WORDING, "wording"), (checks.JUDGE, "judge")):
        if number := len(select(rows, check=check)):
            yield f"under each of {counted(number, noun)}"
    if len(select(rows, check=checks.PROBE)):
        yield _IN_GENERAL[checks.PROBE]
    if select(rows, check=checks.MISSING)["n_missing"].any():
        yield _IN_GENERAL[checks.MISSING]


def _where(row: Row, look: TableLook) -> str:
    level = "" if pd.isna(row["level"]) else row["level"]
    return {
        checks.WORDING: f"under the wording “{level}”{_covered(row)}",
        checks.ALL_WORDINGS: "over all wordings",
        checks.JUDGE: f"under the judge {look.label(level)}",
        checks.PROBE: f"without the probe “{look.label(level)}”",
        checks.MISSING: f"at the {level} that missing outcomes allow",
    }[row["check"]]


def _some(phrases: list[str], last: str = "and") -> str:
    if len(phrases) > _MOST_NAMED:
        phrases = [*phrases[: _MOST_NAMED - 1], f"in {len(phrases) - _MOST_NAMED + 1} more checks"]
    return joined(phrases, last)
