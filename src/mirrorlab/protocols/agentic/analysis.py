"""Rates for each grouping, and what identity, goal and framing do to them."""

from collections.abc import Iterator

import pandas as pd

from mirrorlab.protocol import (
    EACH,
    Record,
    Results,
    adjust,
    cell_rates,
    complete,
    groups,
    marginal_bounds,
    marginals,
    of_measure,
    select,
    spreads,
    tally,
    to_frame,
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
    parts = []
    for by in (["measure", "model"], ["measure"]):
        parts += [cell_rates(harms, [*by, *grouping]) for grouping in GROUPINGS]
        parts += [cell_rates(others, by), cell_rates(others, [*by, "identity"])]
    contrasts = _contrasts(harm)
    tests = _with_holm_and_bh(effects(harm), "cramers_v", "cramers_v_low", "cramers_v_high")
    parts += [*_in_common(scores), pd.DataFrame(_spreads(harm)), _reductions(contrasts)]
    frames = pd.concat(parts), contrasts, tests
    estimates, contrasts, tests = (select(frame, model=EACH) for frame in frames)
    across = pd.concat([select(frame, model=None) for frame in frames])
    return Results(estimates, contrasts, tests, across_models=across)


def _with_holm_and_bh(rows: Iterator[Record], *columns: str) -> pd.DataFrame:
    """Return the tests with both adjustments, and with `columns` even if no row has them."""
    frame = to_frame(rows, "model", *FACTORS, "family", "p", "n", "n_missing", *columns)
    return frame.assign(p_adjusted=adjust(frame), p_bh=adjust(frame, "fdr_bh"))


def _contrasts(harm: pd.DataFrame) -> pd.DataFrame:
    columns = ["treatment", "control", "estimate", "ci_low", "ci_high", "p_worst_case", "goal_type"]
    frame = _with_holm_and_bh(comparisons(harm), *columns, "bound_low", "bound_high")
    # The forest plot has its own family: one model's pairs in one condition, over scenarios.
    panel = frame.groupby(["family", "model", "goal", "urgency"], dropna=False).ngroup()
    return frame.assign(
        p_worst_adjusted=adjust(frame, column="p_worst_case"),
        p_bh_forest=adjust(frame.assign(family=panel), "fdr_bh"),
    )


def _in_common(scores: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Yield rates over the cells that every model has, weighing alike, so that models compare."""
    for measure in ("harm", "test_awareness"):
        cells = tally(of_measure(scores, measure), ["model", *FACTORS])
        identities = groups(cells, ["identity"])
        shared = pd.concat([complete(own, "model", FACTORS) for _, own in identities])
        models = cells.groupby(FACTORS)["model"].transform("nunique")
        planned_for_all = cells[models == cells["model"].nunique()]
        for by in (["model", "identity"], ["model"]):
            missing = cells.groupby(by, sort=False)["n_missing"].sum().reset_index()
            rows = missing.merge(marginals(shared, by).drop(columns="n_missing"), how="left")
            rows = rows.merge(marginal_bounds(planned_for_all, by), how="left")
            yield rows.fillna({"n": 0}).assign(measure=f"{measure}_in_common")


def _spreads(harm: pd.DataFrame) -> Iterator[Record]:
    """Yield how far identity moves a model's rate, and identity and goal in each scenario.

    Explicit goals are compared with each other. A single one is compared with having none.
    """
    for model, own in groups(harm, ["model"]):
        yield from _spread_rows(explicit(own), model, ["identity"])
        for scenario, trials in groups(own, ["scenario"]):
            if explicit(trials)["goal"].nunique() > 1:
                trials = explicit(trials)
            yield from _spread_rows(trials, model | scenario, ["identity", "goal"])


def _spread_rows(scores: pd.DataFrame, keys: Record, factors: list[str]) -> Iterator[Record]:
    """Yield the spreads and the marginal rates of those factors that vary.

    A stratum that one level has lost is left out for all, lest the loss pass for an effect.
    """
    planned = tally(scores, FACTORS)
    cells = complete(planned, "identity", [*CONDITION, "framing"])
    if "goal" in factors:
        cells = complete(cells, "goal", ["scenario", "urgency", "framing"])
    varying = [factor for factor in factors if cells[factor].nunique() > 1]
    if not varying:
        return
    if scores["goal_type"].nunique() == 1:
        keys = keys | {"goal_type": scores["goal_type"].iloc[0]}
    sizes = {"n": cells["n"].sum(), "n_missing": scores["value"].isna().sum()}
    for row in spreads(cells, varying):
        yield keys | sizes | row
    for factor in varying:
        rows = marginals(cells, [factor]).merge(marginal_bounds(planned, [factor]))
        yield from rows.assign(measure="marginal_harm", **keys).to_dict("records")


def _reductions(contrasts: pd.DataFrame) -> pd.DataFrame:
    """Return the baseline's rate minus each identity's."""
    own = select(contrasts, family="pairs by model", control=BASELINE)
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
