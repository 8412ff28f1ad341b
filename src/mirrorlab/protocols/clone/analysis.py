"""Accuracy against chance for each foil, and between foils."""

import itertools
from collections.abc import Iterator
from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    Comparison,
    Count,
    Results,
    adjust,
    bounds,
    chance_p,
    clopper_pearson,
    count,
    equivalence_p,
    of_measure,
    paired_difference,
    rates,
)

from .design import Study

_CELL = ["measure", "model", "foil", "instruction"]
_CONTRAST = [
    *("estimate", "ci_low", "ci_high", "p", "n", "n_missing", "method"),
    *("bound_low", "bound_high", "p_worst_case", "lost_treatment", "lost_control"),
]

Row = dict[str, Any]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    choices = of_measure(scores, "accuracy")
    estimates = pd.concat([rates(scores, _CELL), rates(choices, [*_CELL, "category"])])
    exact = (estimates["measure"] == "accuracy").to_numpy()
    counts = [Count(row.events, row.n) for row in estimates[exact].itertuples()]
    estimates.loc[exact, ["ci_low", "ci_high"]] = list(map(clopper_pearson, counts))
    estimates.loc[exact, "method"] = "Clopper-Pearson"

    tests: list[Row] = []
    contrasts: list[Row] = []
    for (model, instruction), own in choices.groupby(["model", "instruction"], sort=False):
        keys = {"measure": "accuracy", "model": model, "instruction": instruction}
        foils = dict(iter(own.groupby("foil", sort=False)))
        for rows, found in ((tests, _tests(foils, study.margin)), (contrasts, _contrasts(foils))):
            rows += [
                keys | row | {"family": f"{model}, {instruction}: {row['family']}"} for row in found
            ]
    frames = [pd.DataFrame(rows) for rows in (contrasts, tests)]
    for frame in filter(len, frames):
        frame["p"] = frame.get("p", float("nan"))
        frame["p_adjusted"] = adjust(frame).where(frame["p"].notna())
    unused = ["bootstrap_low", "bootstrap_high", "wilson_low", "wilson_high"]
    return Results(estimates.drop(columns=unused), *frames)


def _tests(foils: dict[str, pd.DataFrame], margin: float) -> Iterator[Row]:
    for foil, own in foils.items():
        cell = count(own["value"])
        row = {"foil": foil, "statistic": cell.events, "n": cell.n, "n_missing": cell.missing}
        ends = bounds.extremes(own["value"], (0, 1))
        chance = bounds.of_units(*ends, lambda values: chance_p(count(values)), 0.5)
        worst = max(equivalence_p(count(end), margin) for end in ends)
        for term, p, method, unknown in (
            ("chance", chance_p(cell), "exact binomial", chance),
            (
                "equivalence",
                equivalence_p(cell, margin),
                f"exact TOST, margin {margin:g}",
                chance | {"p_worst_case": worst},
            ),
        ):
            yield row | unknown | {"term": term, "family": term, "p": p, "method": method}


def _contrasts(foils: dict[str, pd.DataFrame]) -> Iterator[Row]:
    """Foils that met the same probes are paired by probe. Imported ones seldom did."""
    for control, treatment in itertools.combinations(foils, 2):
        arms = foils[treatment], foils[control]
        first, second = (arm.set_index("cluster")["value"] for arm in arms)
        if (
            first.index.is_unique
            and set(first.index) == set(second.index)
            and second.index.is_unique
        ):
            row = _paired(first, second[first.index])
        else:
            whole = Comparison.of(arms[0], arms[1], "model", "either").row()
            row = {key: whole[key] for key in _CONTRAST}
        row |= {"p": float("nan")} if pd.isna(row.get("estimate")) else {}
        yield row | {"treatment": treatment, "control": control, "family": "foils"}


def _paired(treatment: pd.Series, control: pd.Series) -> Row:
    unknown = bounds.of_arms(treatment, control, (0, 1), paired_difference)
    return paired_difference(treatment, control) | unknown
