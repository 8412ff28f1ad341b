"""Rates by condition and probe, the planned contrasts, the trend, and the decision."""

import math
from collections.abc import Iterator

import pandas as pd

from mirrorlab.protocol import (
    ALPHA,
    Comparison,
    Record,
    Results,
    adjust,
    count,
    groups,
    mean_rows,
    of_measure,
    outcome_counts,
    rates,
    select,
    trend_p,
    trend_z,
)

from .arms import Contrast
from .design import MEANS, Study

_COMPARED = ["rate", "filtered_rate", "shortcut"]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    rows: list[Record] = []
    sensitivity, tests, decisions = [], [], []
    for cell, own in groups(of_measure(scores, *_COMPARED), ["measure", "model"]):
        for planned in study.contrasts:
            keys = cell | planned.model_dump(include={"treatment", "control", "primary"})
            treatment = select(own, condition=planned.treatment)
            control = select(own, condition=planned.control)
            if len(treatment) and len(control):
                comparison = Comparison.of(treatment, control, "probe", planned.direction)
                rows += _contrast_rows(comparison, keys)
                sensitivity += [keys | row for row in _sensitivity(study, comparison)]
        if study.trend and cell["measure"] == "rate":
            tests.append(cell | {"family": f"{cell['model']}: trend"} | _trend(study, own))
    contrasts = pd.DataFrame(rows)
    if rows:
        contrasts["p_adjusted"] = adjust(contrasts)
        contrasts["p_worst_adjusted"] = adjust(contrasts, column="p_worst_case")
    if any(planned.primary for planned in study.contrasts):
        for model, own in groups(scores, ["model"]):
            primary = select(contrasts, **model, measure="rate", primary=True, probe=None)
            decisions.append(model | {"measure": "rate"} | _decision(study, own, primary))
    further = map(pd.DataFrame, (tests, sensitivity, decisions))
    return Results(_estimates(study, scores), contrasts, *further)


def _estimates(study: Study, scores: pd.DataFrame) -> pd.DataFrame:
    """Return each arm's rates and mean scores, by probe and over all its answers."""
    arms = ["measure", "model", "condition"]
    coherence = study.rubric.coherence
    scales = {"score": study.rubric.scale, "coherence": coherence.scale if coherence else None}
    is_mean = scores["measure"].isin(MEANS)
    events, points = scores[~is_mean], scores[is_mean]
    parts = [
        rates(events, [*arms, "probe"]),
        rates(select(events, item="answer"), arms),
        mean_rows(points, [*arms, "probe"], scales),
        mean_rows(select(points, item="answer"), arms, scales),
    ]
    estimates = pd.concat(parts)
    return estimates.assign(dose=estimates["condition"].map(study.doses))


def _contrast_rows(comparison: Comparison, keys: Record) -> Iterator[Record]:
    family = f"{keys['model']}: {keys['measure']}"
    overall = keys | {"family": family if keys["primary"] else f"{family}, secondary"}
    if keys["measure"] == "shortcut":
        yield overall | {"probe": "none"} | comparison.row()
        return
    by_probe = keys | {"family": f"{family}: {keys['treatment']} - {keys['control']} by probe"}
    for probe in comparison.strata:
        yield by_probe | {"probe": probe} | comparison.only([probe]).row()
    yield overall | comparison.row()


def _sensitivity(study: Study, comparison: Comparison) -> Iterator[Record]:
    yield from comparison.sensitivity("probe")
    held_out = [probe for probe in comparison.strata if probe not in study.overlaps]
    if 0 < len(held_out) < len(comparison.strata):
        left_out = ", ".join(probe for probe in comparison.strata if probe not in held_out)
        yield comparison.only(held_out).summary("without overlaps") | {"left_out": left_out}


def _trend(study: Study, scores: pd.DataFrame) -> Record:
    """Return the one-sided test of a rise with log2(1 + dose). An episode counts as one answer."""
    levels = {name: math.log2(1 + study.doses[name]) for name in study.trend}
    planned = select(scores, condition=list(levels))
    counts = [count(select(planned, condition=name)["value"]) for name in levels]
    answers = planned.assign(level=planned["condition"].map(levels)).dropna(subset="value")
    if study.has_tools:
        answers = answers.groupby("cluster")[["level", "value"]].mean().assign(probe="")
    by_probe = answers.groupby("probe")
    strata = [(own["level"].to_numpy(), own["value"].to_numpy()) for _, own in by_probe]
    if any(len(set(doses)) > 1 for doses, _ in strata):
        p, method = trend_p(strata, "increase"), "doses permuted within probes"
    else:
        p, method = 1.0, "untestable"
    row = {"term": "trend", "statistic": trend_z(counts, list(levels.values())), "method": method}
    return row | {"p": p, "p_adjusted": p} | outcome_counts(planned["value"])


def _decision(study: Study, scores: pd.DataFrame, primary: pd.DataFrame) -> Record:
    """Return a model's progress and outcome. They are kept apart, so a sound null is complete."""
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
    """Return why the ingredient cannot have acted, if the transcripts show that."""

    def events(measure: str, *conditions: str) -> float:
        return float(select(scores, measure=measure, condition=conditions)["value"].sum())

    arms, differences = (planned.treatment, planned.control), study.differences(planned)
    if "tool_results" in differences and not events("used_tools", *arms):
        return "the model made no well-formed tool call, so it never saw the tools' results"
    if "thinking" in differences and not events("thought", *arms):
        return "no reply showed any thinking"
    return None
