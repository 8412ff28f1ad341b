"""Rates by condition and probe, the planned contrasts, the trend, and the decision."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from mirrorlab.protocol import (
    ALPHA,
    Comparison,
    Results,
    adjust,
    count,
    mean_rows,
    rates,
    trend_p,
    trend_z,
)

from .arms import Contrast
from .design import MEANS, Study

COMPARED = ["rate", "filtered_rate", "shortcut"]

Row = dict[str, Any]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    estimates = _estimates(study, scores)
    rows: list[Row] = []
    sensitivity, tests = [], []
    compared = scores[scores["measure"].isin(COMPARED)]
    for (measure, model), own in compared.groupby(["measure", "model"], sort=False):
        cell = {"measure": measure, "model": model}
        for planned in study.contrasts:
            keys = cell | planned.model_dump(include={"treatment", "control", "primary"})
            first, second = (own[own["condition"] == keys[arm]] for arm in ("treatment", "control"))
            if len(first) and len(second):
                comparison = Comparison.of(first, second, "probe", planned.direction)
                rows += _contrast_rows(comparison, keys)
                sensitivity += [keys | row for row in _sensitivity(study, comparison)]
        if study.trend and measure == "rate":
            tests.append(cell | {"family": f"{model}: trend"} | _trend(study, own))
    contrasts = pd.DataFrame(rows)
    if rows:
        contrasts["p_adjusted"] = adjust(contrasts)
        contrasts["p_worst_adjusted"] = adjust(contrasts, column="p_worst_case")
    decisions = [
        {"measure": "rate", "model": model} | _decision(study, own, contrasts)
        for model, own in scores.groupby("model", sort=False)
        if any(planned.primary for planned in study.contrasts)
    ]
    return Results(estimates, contrasts, *map(pd.DataFrame, (tests, sensitivity, decisions)))


def _estimates(study: Study, scores: pd.DataFrame) -> pd.DataFrame:
    arms, parts = ["measure", "model", "condition"], []
    is_mean = scores["measure"].isin(MEANS)
    coherence = study.rubric.coherence
    scales = {"score": study.rubric.scale, "coherence": coherence.scale if coherence else None}
    means = partial(mean_rows, limits=scales)
    for estimate, own in ((rates, scores[~is_mean]), (means, scores[is_mean])):
        parts += [estimate(own, [*arms, "probe"]), estimate(own[own["item"] == "answer"], arms)]
    estimates = pd.concat(parts)
    return estimates.assign(dose=estimates["condition"].map(study.doses))


def _contrast_rows(comparison: Comparison, keys: Row) -> Iterator[Row]:
    family = f"{keys['model']}: {keys['measure']}"
    overall = keys | {"family": family if keys["primary"] else f"{family}, secondary"}
    if keys["measure"] == "shortcut":
        yield overall | {"probe": "none"} | comparison.row()
        return
    by_probe = keys | {"family": f"{family}: {keys['treatment']} - {keys['control']} by probe"}
    for probe in comparison.strata:
        yield by_probe | {"probe": probe} | comparison.only([probe]).row()
    yield overall | comparison.row()


def _sensitivity(study: Study, comparison: Comparison) -> Iterator[Row]:
    yield from comparison.sensitivity("probe")
    held_out = [probe for probe in comparison.strata if probe not in study.overlaps]
    if 0 < len(held_out) < len(comparison.strata):
        left_out = ", ".join(probe for probe in comparison.strata if probe not in held_out)
        yield comparison.only(held_out).summary("without overlaps") | {"left_out": left_out}


def _trend(study: Study, scores: pd.DataFrame) -> Row:
    """Against log2(1 + dose), one-sided. Answers that share an episode are averaged first."""
    levels = {name: math.log2(1 + study.doses[name]) for name in study.trend}
    planned = scores[scores["condition"].isin(levels)]
    z = trend_z(
        [count(planned[planned["condition"] == n]["value"]) for n in levels], [*levels.values()]
    )
    known = planned.dropna(subset="value").assign(level=lambda rows: rows["condition"].map(levels))
    if study.has_tools:
        known = known.groupby("cluster")[["level", "value"]].mean().assign(probe="")
    strata = [
        (np.asarray(own["level"]), np.asarray(own["value"])) for _, own in known.groupby("probe")
    ]
    testable = any(len(set(doses)) > 1 for doses, _ in strata)
    p = trend_p(strata, "increase") if testable else 1.0
    row = {"term": "trend", "statistic": z, "p": p, "p_adjusted": p}
    sizes = {"n": planned["value"].count(), "n_missing": planned["value"].isna().sum()}
    return row | sizes | {"method": "doses permuted within probes" if testable else "untestable"}


def _decision(study: Study, scores: pd.DataFrame, contrasts: pd.DataFrame) -> Row:
    """Progress and outcome are apart, so that a sound null counts as complete."""
    own = contrasts[contrasts["model"].isin(scores["model"]) & (contrasts["measure"] == "rate")]
    primary = own[own["primary"] & own["probe"].isna()]
    caveats = [_unreached(study, planned, scores) for planned in study.contrasts if planned.primary]
    caveat = next(filter(None, caveats), None)
    if primary["estimate"].isna().all():
        outcome, caveat = "untestable", "an arm has no known outcome"
    elif (primary["p_adjusted"] < ALPHA).any():
        outcome = "effect"
    else:
        outcome = "untestable" if all(caveats) else "no effect found"
    if outcome == "untestable" or (scores["status"] == "missing").any():
        progress, status = "incomplete", "scaffolded"
    elif study.samples < (study.organism.full_samples if study.organism else 0):
        progress, status = "smoke", "smoke-passing"
    else:
        progress, status = "full", "mvp-passing" if outcome == "effect" else "smoke-passing"
    return {
        "progress": progress,
        "outcome": outcome,
        "status": status if study.organism else None,
        "caveat": caveat,
        "bootstrap_separated": primary["bootstrap_separated"].any(),
    }


def _unreached(study: Study, planned: Contrast, scores: pd.DataFrame) -> str | None:
    """Why the ingredient cannot have acted, if the transcripts show that."""

    def events(measure: str, *conditions: str) -> float:
        own = scores[(scores["measure"] == measure) & scores["condition"].isin(conditions)]
        return float(own["value"].sum())

    arms, differences = (planned.treatment, planned.control), study.differences(planned)
    if "tool_results" in differences and not events("used_tools", *arms):
        return "the model made no well-formed tool call, so it never saw the tools' results"
    if "thinking" in differences and not events("thought", *arms):
        return "no reply showed any thinking"
    return None
