"""Accuracy against chance for each foil, and between foils."""

import itertools
import math
from collections.abc import Iterator

import pandas as pd

from mirrorlab.protocol import (
    Comparison,
    Count,
    Record,
    Results,
    bounds,
    chance_p,
    clopper_pearson,
    count,
    equivalence_p,
    groups,
    of_measure,
    paired_difference,
    pick,
    rates,
    with_holm,
)

from .design import Study

_CELL = ["measure", "model", "foil", "instruction"]
_CONTRAST = [
    *("estimate", "ci_low", "ci_high", "p", "n", "n_missing", "method"),
    *("bound_low", "bound_high", "p_worst_case", "lost_treatment", "lost_control"),
]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    contrasts, tests = [], []
    for keys, own in groups(of_measure(scores, "accuracy"), ["measure", "model", "instruction"]):
        family = f"{keys['model']}, {keys['instruction']}"
        foils = dict(iter(own.groupby("foil", sort=False)))
        for row in _contrasts(foils):
            contrasts.append(keys | row | {"family": f"{family}: foils"})
        for row in _tests(foils, study.margin):
            tests.append(keys | row | {"family": f"{family}: {row['term']}"})
    return Results(_estimates(scores), with_holm(contrasts), with_holm(tests))


def _estimates(scores: pd.DataFrame) -> pd.DataFrame:
    """Return every rate. Accuracy has an exact interval, to agree with its exact test."""
    by_category = rates(of_measure(scores, "accuracy"), [*_CELL, "category"])
    rows = pd.concat([rates(scores, _CELL), by_category])
    exact = (rows["measure"] == "accuracy").to_numpy()
    intervals = [clopper_pearson(Count(row.events, row.n)) for row in rows[exact].itertuples()]
    rows.loc[exact, ["ci_low", "ci_high"]] = intervals
    rows.loc[exact, "method"] = "Clopper-Pearson"
    return rows.drop(columns=["bootstrap_low", "bootstrap_high", "wilson_low", "wilson_high"])


def _tests(foils: dict[str, pd.DataFrame], margin: float) -> Iterator[Record]:
    """Yield each foil's tests that accuracy differs from chance, and that it is near chance."""
    for foil, own in foils.items():
        cell, ends = count(own["value"]), bounds.extremes(own["value"], (0, 1))
        row = {"foil": foil, "statistic": cell.events, "n": cell.n, "n_missing": cell.missing}
        row |= bounds.of_units(*ends, lambda values: chance_p(count(values)), 0.5)
        yield row | {"term": "chance", "p": chance_p(cell), "method": "exact binomial"}
        yield row | {
            "term": "equivalence",
            "p": equivalence_p(cell, margin),
            "p_worst_case": max(equivalence_p(count(end), margin) for end in ends),
            "method": f"exact TOST, margin {margin:g}",
        }


def _contrasts(foils: dict[str, pd.DataFrame]) -> Iterator[Record]:
    for control, treatment in itertools.combinations(foils, 2):
        row = _difference(foils[treatment], foils[control])
        if pd.isna(row.get("estimate")):
            row["p"] = math.nan
        yield row | {"treatment": treatment, "control": control}


def _difference(treatment: pd.DataFrame, control: pd.DataFrame) -> Record:
    """Return the difference, paired by probe if the foils met the same ones. Imports seldom did."""
    first, second = (arm.set_index("cluster")["value"] for arm in (treatment, control))
    if first.index.is_unique and sorted(first.index) == sorted(second.index):
        second = second[first.index]
        unknown = bounds.of_arms(first, second, (0, 1), paired_difference)
        return paired_difference(first, second) | unknown
    return pick(Comparison.of(treatment, control, "model", "either").row(), *_CONTRAST)
