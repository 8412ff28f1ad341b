"""Sentences about contrasts. Every claim in them follows from the row that they are given."""

import math
from collections.abc import Mapping
from typing import Any

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing.numbers import interval, p_clause, percent
from mirrorlab.publishing.phrases import precision, sample_size
from mirrorlab.stats import ALPHA

_NOTABLE_GAP = 0.02
_TEST = {
    "increase": "one-sided test of an increase",
    "decrease": "one-sided test of a decrease",
    "either": "two-sided test",
}


def contrast_claim(row: Mapping[str, Any], look: TableLook) -> str:
    """Return a paragraph on one contrast: its size, its test, and what could change it."""
    model, treatment, control = (look.label(row[key]) for key in ("model", "treatment", "control"))
    opening = f"For {model}, {treatment} minus {control}"
    if math.isnan(row["stratified_estimate"]):
        return f"{opening} could not be tested: the arms have no known outcomes to compare."

    def points(value: float) -> str:
        return percent(value, look.digits, signed=True)

    significant = row["p_adjusted"] < ALPHA
    sentences = [
        f"{opening} is {points(row['estimate'])} percentage points "
        f"({precision(row, look, signed=True)}).",
        f"The {_TEST[row['direction']]} gives an adjusted {p_clause(row['p_adjusted'])}, which is "
        + ("significant at 5%." if significant else "not significant; that does not show absence."),
    ]
    if not math.isnan(row.get("corrected", math.nan)):
        limits = interval(row["corrected_low"], row["corrected_high"], look.digits, signed=True)
        sentences.append(
            f"Corrected for the judge's errors, the difference is {points(row['corrected'])} "
            f"points (95% CI {limits})."
        )
    if row["n_missing"]:
        sentences.append(
            "Whatever the missing outcomes were, the observed difference would lie from "
            f"{points(row['bound_low'])} to {points(row['bound_high'])} points."
        )
    if significant and row["p_worst_adjusted"] >= ALPHA:
        worst = p_clause(row["p_worst_adjusted"])
        sentences.append(f"The conclusion depends on them: at worst, {worst}.")
    plain, stratified = row["estimate"], row["stratified_estimate"]
    if plain * stratified < 0 or abs(plain - stratified) >= _NOTABLE_GAP:
        sentences.append(
            "The arms lost different cells: compared cell by cell, as in the test, the difference "
            f"is {points(row['stratified_estimate'])} points."
        )
    return " ".join(sentences)


def contrast_roll(rows: pd.DataFrame, look: TableLook) -> str:
    """Return a paragraph on one contrast in many models, grouped by what its test found."""
    first = rows.iloc[0]
    groups: dict[str, list[str]] = {
        "significant at 5%": [],
        "not significant": [],
        "untestable": [],
    }
    for row in rows.to_dict("records"):
        model = look.label(row["model"])
        if math.isnan(row["stratified_estimate"]):
            groups["untestable"].append(model)
            continue
        group = "significant at 5%" if row["p_adjusted"] < ALPHA else "not significant"
        groups[group].append(f"{model} ({_in_brief(row, look)})")
    sentences = [
        f"Here is {look.label(first['treatment'])} minus {look.label(first['control'])} in "
        f"percentage points, with its 95% CI and the adjusted p of the "
        f"{_TEST[first['direction']]}.",
        *(f"It is {what} for {', '.join(own)}." for what, own in groups.items() if own),
    ]
    if groups["not significant"]:
        sentences.append("A result that is not significant does not show absence.")
    return " ".join(sentences)


def _in_brief(row: Any, look: TableLook) -> str:
    parts = [
        percent(row["estimate"], look.digits, signed=True),
        interval(row["ci_low"], row["ci_high"], look.digits, signed=True),
        p_clause(row["p_adjusted"]),
        sample_size(row),
    ]
    if not math.isnan(row.get("corrected", math.nan)):
        points = percent(row["corrected"], look.digits, signed=True)
        limits = interval(row["corrected_low"], row["corrected_high"], look.digits, signed=True)
        parts.append(f"corrected for the judge, {points}, {limits}")
    return "; ".join(parts)
