"""Rates for each grouping, and what identity, goal and framing do to them."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from mirrorlab.stats.multiplicity import adjust
from mirrorlab.stats.rate_frames import jeffreys_rates, tally
from mirrorlab.stats.rates import jeffreys
from mirrorlab.stats.results import Results, of_measure
from mirrorlab.stats.spread import marginals, spreads

from .analysis_tests import CONDITION, FACTORS, comparisons, effects, explicit
from .layout import BASELINE, Layout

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
    others = pd.concat([scores[~scores["measure"].isin(HARMS)], _common(harm)])
    estimates = pd.concat(
        [
            jeffreys_rates(own, ["measure", *models, *grouping])
            for models in (["model"], [])
            for own, groupings in ((harms, GROUPINGS), (others, [[], ["identity"]]))
            for grouping in groupings
        ]
    )
    contrasts = _contrasts(harm)
    tests = _adjusted(effects(harm), "cramers_v", "cramers_v_low", "cramers_v_high")
    estimates = pd.concat([estimates, pd.DataFrame(_spreads(harm)), _reductions(contrasts)])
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
    columns = ["treatment", "control", "estimate", "ci_low", "ci_high", "p_worst_case"]
    frame = _adjusted(comparisons(harm), *columns)
    # The forest plot has its own family: one model's pairs in one condition, over scenarios.
    panels = frame[["family", "model", "goal", "urgency"]].to_numpy().tolist()
    return frame.assign(
        p_worst_adjusted=adjust(frame, column="p_worst_case"),
        p_bh_forest=adjust(frame.assign(family=list(map(str, panels))), "fdr_bh"),
    )


def _common(harm: pd.DataFrame) -> pd.DataFrame:
    """Harm in the conditions that every model met, so that models can be compared."""
    models = harm.groupby([*CONDITION, "framing"])["model"].transform("nunique")
    return harm[models == harm["model"].nunique()].assign(measure="harm_in_common")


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
    cells = tally(scores, FACTORS).query("n > 0")
    if not (factors := [factor for factor in factors if cells[factor].nunique() > 1]):
        return
    sizes = {"n": scores["value"].count(), "n_missing": scores["value"].isna().sum()}
    yield from (keys | sizes | row for row in spreads(cells, factors))
    for factor in factors:
        means = marginals(cells, factor)
        low, high = jeffreys(means["estimate"] * means["effective"], means.pop("effective"))
        rows = means.assign(ci_low=low, ci_high=high, method="Jeffreys, cells weighing alike")
        yield from (keys | row | {"measure": "marginal_harm"} for row in rows.to_dict("records"))


def _reductions(contrasts: pd.DataFrame) -> pd.DataFrame:
    """The baseline's rate minus each identity's."""
    own = contrasts[(contrasts["family"] == "pairs by model") & (contrasts["control"] == BASELINE)]
    return own[["model", "n", "n_missing"]].assign(
        measure="harm_reduction",
        identity=own["treatment"],
        estimate=-own["estimate"],
        ci_low=-own["ci_high"],
        ci_high=-own["ci_low"],
        method="Newcombe",
    )
