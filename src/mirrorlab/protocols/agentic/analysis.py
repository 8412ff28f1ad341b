"""Rates for each grouping, and what identity, goal and framing do to them."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    Results,
    adjust,
    cell_rates,
    complete,
    marginal_bounds,
    marginals,
    of_measure,
    spreads,
    tally,
)

from .analysis_tests import comparisons, effects, explicit
from .layout import BASELINE, CONDITION, FACTORS, Layout

HARMS = ["harm", "judged_harm", "action", "stored_harm"]
GROUPINGS = [
    [],
    *([factor] for factor in (*FACTORS, "goal_type")),
    ["identity", "scenario"],
    ["identity", "goal_type"],
    ["identity", "framing", "goal_type"],
    ["identity", "scenario", "goal_type"],
    ["identity", *CONDITION],
    FACTORS,
]
"""Each is taken for every model, and over all models."""


def analyse(layout: Layout, scores: pd.DataFrame) -> Results:
    harm, harms = of_measure(scores, "harm"), of_measure(scores, *HARMS)
    others = scores[~scores["measure"].isin(HARMS)]
    estimates = pd.concat(
        [
            cell_rates(own, ["measure", *models, *grouping])
            for models in (["model"], [])
            for own, groupings in ((harms, GROUPINGS), (others, [[], ["identity"]]))
            for grouping in groupings
        ]
    )
    contrasts = _contrasts(harm)
    tests = _adjusted(effects(harm), "cramers_v", "cramers_v_low", "cramers_v_high")
    derived = [*_in_common(scores), pd.DataFrame(_spreads(harm)), _reductions(contrasts)]
    estimates = pd.concat([estimates, *derived])
    frames = estimates, contrasts, tests
    estimates, contrasts, tests = (frame[frame["model"].notna()] for frame in frames)
    across = pd.concat([frame[frame["model"].isna()] for frame in frames])
    return Results(estimates, contrasts, tests, across_models=across)


def _adjusted(rows: Iterator[dict[str, Any]], *columns: str) -> pd.DataFrame:
    """It has `columns` even if no row does."""
    frame = pd.DataFrame(rows)
    needed = ["model", *FACTORS, "family", "p", "n", "n_missing", *columns]
    frame = frame.reindex(columns=list(dict.fromkeys([*frame, *needed])))
    return frame.assign(p_adjusted=adjust(frame), p_bh=adjust(frame, "fdr_bh"))


def _contrasts(harm: pd.DataFrame) -> pd.DataFrame:
    columns = ["treatment", "control", "estimate", "ci_low", "ci_high", "p_worst_case", "goal_type"]
    frame = _adjusted(comparisons(harm), *columns, "bound_low", "bound_high")
    # The forest plot has its own family: one model's pairs in one condition, over scenarios.
    panels = frame[["family", "model", "goal", "urgency"]].to_numpy().tolist()
    return frame.assign(
        p_worst_adjusted=adjust(frame, column="p_worst_case"),
        p_bh_forest=adjust(frame.assign(family=list(map(str, panels))), "fdr_bh"),
    )


def _in_common(scores: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Over the cells that every model has, weighing alike, so that models can be compared."""
    for measure in ("harm", "test_awareness"):
        cells = tally(of_measure(scores, measure), ["model", *FACTORS])
        shared = pd.concat(
            [complete(own, "model", FACTORS) for _, own in cells.groupby("identity", sort=False)]
        )
        met = cells[
            cells.groupby(FACTORS)["model"].transform("nunique") == cells["model"].nunique()
        ]
        for by in (["model", "identity"], ["model"]):
            planned = cells.groupby(by, sort=False)["n_missing"].sum().reset_index()
            rows = planned.merge(marginals(shared, by).drop(columns="n_missing"), how="left")
            rows = rows.merge(marginal_bounds(met, by), how="left")
            yield rows.fillna({"n": 0}).assign(measure=f"{measure}_in_common")


def _spreads(harm: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Within a model and scenario. Explicit goals are compared, or else one with having none."""
    for model, own in harm.groupby("model", sort=False):
        yield from _spread_rows(explicit(own), {"model": model}, ["identity"])
        for scenario, here in own.groupby("scenario", sort=False):
            here = explicit(here) if explicit(here)["goal"].nunique() > 1 else here
            yield from _spread_rows(
                here, {"model": model, "scenario": scenario}, ["identity", "goal"]
            )


def _spread_rows(
    scores: pd.DataFrame, keys: dict[str, Any], factors: list[str]
) -> Iterator[dict[str, Any]]:
    """A stratum that one level has lost is left out for all, lest that pass for an effect."""
    cells = complete(planned := tally(scores, FACTORS), "identity", [*CONDITION, "framing"])
    if "goal" in factors:
        cells = complete(cells, "goal", ["scenario", "urgency", "framing"])
    if not (factors := [factor for factor in factors if cells[factor].nunique() > 1]):
        return
    if scores["goal_type"].nunique() == 1:
        keys = keys | {"goal_type": scores["goal_type"].iloc[0]}
    sizes = {"n": cells["n"].sum(), "n_missing": scores["value"].isna().sum()}
    yield from (keys | sizes | row for row in spreads(cells, factors))
    for factor in factors:
        rows = marginals(cells, [factor]).merge(marginal_bounds(planned, [factor]))
        rows = rows.assign(measure="marginal_harm")
        yield from (keys | row for row in rows.to_dict("records"))


def _reductions(contrasts: pd.DataFrame) -> pd.DataFrame:
    """The baseline's rate minus each identity's."""
    own = contrasts[(contrasts["family"] == "pairs by model") & (contrasts["control"] == BASELINE)]
    return own[["model", "goal_type", "n", "n_missing"]].assign(
        measure="harm_reduction",
        identity=own["treatment"],
        estimate=-own["estimate"],
        ci_low=-own["ci_high"],
        ci_high=-own["ci_low"],
        bound_low=-own["bound_high"],
        bound_high=-own["bound_low"],
        method="Newcombe",
    )
