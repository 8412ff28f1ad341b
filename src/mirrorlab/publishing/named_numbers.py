"""A name for every estimate, contrast and test, by which prose and LaTeX macros cite it."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from mirrorlab.publishing.numbers import (
    UNKNOWN,
    decimal,
    decimal_interval,
    interval,
    p_clause,
    percent,
)
from mirrorlab.results.stored import Stored
from mirrorlab.stats import ALPHA
from mirrorlab.stats.correction import CORRECTED
from mirrorlab.stats.results import REPORTED, row_keys

VALUES = ["estimate", "ci_low", "ci_high", "n", "n_missing", "p_adjusted"]
Row = Mapping[str, Any]


def _whole(value: float) -> str:
    return UNKNOWN if math.isnan(value) else f"{value:,.0f}"


def _significance(row: Row) -> str:
    if math.isnan(row["p_adjusted"]):
        return UNKNOWN
    return "significant" if row["p_adjusted"] < ALPHA else "not significant"


FIELDS: dict[str, Callable[[Row], str]] = {
    "estimate": lambda row: decimal(row["estimate"]),
    "ci": lambda row: decimal_interval(row["ci_low"], row["ci_high"]),
    "percent": lambda row: percent(row["estimate"]),
    "percent_ci": lambda row: interval(row["ci_low"], row["ci_high"]),
    "n": lambda row: _whole(row["n"]),
    "missing": lambda row: _whole(row["n_missing"]),
    "p": lambda row: UNKNOWN if math.isnan(row["p_adjusted"]) else p_clause(row["p_adjusted"]),
    "significance": _significance,
}
_ABOUT_THE_ESTIMATE = ("estimate", "percent", "significance")


def written(row: Row, field: str) -> str:
    """Return one field of a result as text, with a † if it rests on a weak judge."""
    text = FIELDS[field](row)
    if row["weak_judge"] and field in _ABOUT_THE_ESTIMATE and text != UNKNOWN:
        return f"{text}†"
    return text


def named(unit: str, stored: Stored, factors: Sequence[str]) -> pd.DataFrame:
    """Return every reported result of a study or analysis, with its name.

    A name follows from its own row, so adding a model or a level changes no other.
    """
    parts: list[pd.DataFrame] = []
    for file in REPORTED:
        rows = stored[file]
        if rows.empty and parts:
            continue
        values = rows.reindex(columns=VALUES).astype(float)
        if "method" in rows:  # its p of 1 only holds a place in its family
            values.loc[rows["method"].str.contains("untestable", na=False), "p_adjusted"] = math.nan
        keys = rows[row_keys(rows, factors)].to_dict("records")
        names = ["/".join([unit, *_parts(row)]) for row in keys]
        about = {"file": file, "family": rows.get("family"), "weak_judge": rows["weak_judge"]}
        plain = values.assign(name=names, study=unit, **about)
        parts.append(plain)
        if "corrected" in rows and rows["corrected"].notna().any():
            fixed = dict(zip(VALUES, (rows[column] for column in CORRECTED), strict=False))
            twins = plain.assign(name=plain["name"] + "/corrected", **fixed)
            parts.append(twins.dropna(subset="estimate"))
    rows = pd.concat(parts, ignore_index=True)
    again = rows.groupby("name").cumcount()
    rows.loc[again > 0, "name"] += "/" + (again[again > 0] + 1).astype(str)
    return rows[["name", "study", "file", *VALUES, "family", "weak_judge"]]


def _parts(row: Row) -> Iterator[str]:
    levels = {key: _slug(value) for key, value in row.items() if isinstance(value, str)}
    yield levels.pop("measure", "none")
    yield levels.pop("model", "all")
    arms = [levels.pop(key) for key in ("treatment", "control") if key in levels]
    yield from (f"{_slug(key)}={level}" for key, level in levels.items())
    if arms:
        yield "-vs-".join(arms)


def _slug(text: str) -> str:
    """Return `text` in characters that are safe in Markdown and within a LaTeX macro's name."""
    escaped = re.sub(r"[^A-Za-z0-9._ -]", lambda found: f"({ord(found[0]):x})", text)
    return escaped.replace(" ", "+")
