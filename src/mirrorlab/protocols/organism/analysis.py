"""Rates by condition and probe, the planned contrasts, the trend, and the decision."""

import math
from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    ALPHA,
    EACH,
    UNTESTABLE,
    Comparison,
    Layout,
    PlannedContrast,
    Record,
    Results,
    after_looks,
    compare,
    count,
    groups,
    mean_rows,
    of_measure,
    outcome_counts,
    rates,
    rising_trend,
    select,
    trend_z,
    with_holm,
    without_each,
)

from .arms import Contrast
from .design import MEANS, Study

_CELL = ["measure", "model"]
_OF_SENSITIVITY = [*_CELL, "treatment", "control", "estimate", "p", "method"]
_COMPARED = ["rate", "filtered_rate", "shortcut"]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    estimates, compared = _estimates(study, scores), of_measure(scores, *_COMPARED)
    parts = [_contrasts(study, planned, compared, estimates) for planned in study.compared]
    contrasts = with_holm(pd.concat(parts, ignore_index=True)) if parts else pd.DataFrame()
    sensitivity = [_sensitivity(study, planned, compared) for planned in study.compared]
    tests, decisions = [], []
    if study.trend:
        for cell, own in groups(of_measure(scores, "rate"), ["measure", "model"]):
            tests.append(cell | {"family": f"{cell['model']}: trend"} | _trend(study, own))
    if study.primary_contrasts:
        deciding = study.primary_rows(contrasts)
        measure = study.primary_contrasts[0].measure
        for model, own in groups(scores, ["model"]):
            decision = _decision(study, own, select(deciding, **model))
            decisions.append(model | {"measure": measure} | decision)
    return Results(
        estimates,
        contrasts,
        pd.DataFrame(tests),
        pd.concat(sensitivity or [pd.DataFrame()]),
        pd.DataFrame(decisions),
        _across_models(study, compared),
    )


def comparison(study: Study, planned: PlannedContrast, scores: pd.DataFrame) -> Comparison:
    own, pair = of_measure(scores, planned.measure), (planned.treatment, planned.control)
    return Comparison.of_pairs(own, "condition", [pair], Layout(_CELL, ["probe"]))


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


def _compare(
    study: Study, planned: Contrast, scores: pd.DataFrame, *by: str, **layout: Any
) -> pd.DataFrame:
    """Return a contrast's rows, each in the Holm family of its measure."""
    layout = {"by": ["measure", *by], "strata": ["probe"], "over": "probe"} | layout
    pair = planned.treatment, planned.control
    rows = compare(scores, "condition", [pair], planned.direction, **layout)
    primary = rows["measure"].map(planned.is_primary_on).astype(bool)
    is_late = study.is_late(planned)
    others = rows["measure"] + (", exploratory" if is_late else ", secondary")
    family = rows["measure"].where(primary, others)
    return rows.assign(primary=primary, exploratory=is_late, family=family)


def _contrasts(
    study: Study, planned: Contrast, scores: pd.DataFrame, estimates: pd.DataFrame
) -> pd.DataFrame:
    """Return each model's contrast on each probe, and over all. A shortcut belongs to no probe."""
    answers = select(scores, item="answer")
    each = _compare(study, planned, answers, "model", "probe")
    each["family"] = each["measure"] + f": {planned.treatment} - {planned.control} by probe"
    parts = [each, _compare(study, planned, answers, "model")]
    if len(shortcuts := of_measure(scores, "shortcut")):
        parts.append(_compare(study, planned, shortcuts, "model", "probe", over=None))
    rows = pd.concat(parts, ignore_index=True)
    apart = _bootstraps_apart(planned, estimates)
    rows = rows.merge(apart, "left", ["measure", "model", "probe"])
    on_any = rows.groupby(["measure", "model"])["bootstrap_separated"].transform("max")
    rows["bootstrap_separated"] = rows["bootstrap_separated"].fillna(on_any).astype(bool)
    return rows.assign(family=rows["model"] + ": " + rows["family"])


def _bootstraps_apart(planned: Contrast, estimates: pd.DataFrame) -> pd.DataFrame:
    """Return whether, on each probe, the treatment's bootstrap interval is above the control's."""
    cell = ["measure", "model", "probe"]
    treatment, control = (
        select(estimates, condition=name, probe=EACH).set_index(cell)
        for name in (planned.treatment, planned.control)
    )
    gap = treatment["bootstrap_low"] - control["bootstrap_high"]
    return (gap > 0).astype(float).rename("bootstrap_separated").reset_index()


def _across_models(study: Study, scores: pd.DataFrame) -> pd.DataFrame:
    """Return each contrast on its own measure, with models as the units."""
    if scores["model"].nunique() < 2 or not study.contrasts:
        return pd.DataFrame()
    parts = []
    for planned in study.compared:
        own = of_measure(scores, planned.measure)
        if planned.measure == "shortcut":
            parts.append(_compare(study, planned, own, strata=["model"], units="model", over=None))
        else:
            parts.append(_compare(study, planned, own, strata=["model", "probe"], units="model"))
    return with_holm(pd.concat(parts, ignore_index=True))


def _sensitivity(study: Study, planned: Contrast, scores: pd.DataFrame) -> pd.DataFrame:
    """Return a contrast without each probe, and without those like the scaffold."""
    pair = planned.treatment, planned.control
    parts = [without_each(scores, "condition", pair, planned.direction, _CELL, "probe")]
    overlaps = scores["probe"].isin(study.overlaps)
    if overlaps.any() and not overlaps.all():
        rest = _compare(study, planned, scores[~overlaps & (scores["item"] == "answer")], "model")[
            _OF_SENSITIVITY
        ]
        left_out = ", ".join(scores["probe"][overlaps].unique())
        parts.append(rest.assign(analysis="without overlaps", left_out=left_out))
    rows = pd.concat(parts)
    if rows.empty:
        return rows
    return rows.assign(primary=rows["measure"].map(planned.is_primary_on).astype(bool))


def _trend(study: Study, scores: pd.DataFrame) -> Record:
    """Return the one-sided test of a rise with log2(1 + dose). An episode counts as one answer."""
    levels = {name: math.log2(1 + study.doses[name]) for name in study.trend}
    planned = select(scores, condition=list(levels))
    counts = [count(select(planned, condition=name)["value"]) for name in levels]
    answers = planned.assign(level=planned["condition"].map(levels)).dropna(subset="value")
    if study.has_tools:
        answers = answers.groupby("cluster")[["level", "value"]].mean().assign(probe="")
    probes = pd.factorize(answers["probe"])[0]
    p, method = rising_trend(probes, answers["level"].to_numpy(), answers["value"].to_numpy())
    p = after_looks(p, scores)
    row = {"term": "trend", "statistic": trend_z(counts, list(levels.values())), "method": method}
    row |= {"direction": "increase"}
    return row | {"p": p, "p_adjusted": p} | outcome_counts(planned["value"])


def _decision(study: Study, scores: pd.DataFrame, primary: pd.DataFrame) -> Record:
    """Return a model's progress and outcome. They are kept apart, so a sound null is complete."""
    caveats = [_unreached(study, planned, scores) for planned in study.primary_contrasts]
    caveat = next(filter(None, caveats), None)
    found = primary[primary["p_adjusted"] < ALPHA]
    corrected = primary.reindex(columns=["corrected_p_adjusted"])["corrected_p_adjusted"]
    if primary["p"].isna().all():
        outcome, caveat = UNTESTABLE, "an arm has too few known outcomes"
    elif len(found):
        is_undone = (corrected[primary["p_adjusted"] < ALPHA] >= ALPHA).all()
        outcome = "judged effect only" if is_undone and not (corrected < ALPHA).any() else "effect"
    elif (corrected < ALPHA).any():
        outcome = "corrected effect only"
    elif primary["opposite"].any():
        outcome = "opposite effect"
    elif all(caveats):
        outcome = "untestable"
    else:
        outcome, caveat = "no effect found", caveat or _floor(study, scores)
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


def _floor(study: Study, scores: pd.DataFrame) -> str | None:
    """Return why a null result may show only a floor, if no compared arm has an event."""
    for planned in study.primary_contrasts:
        arms = [planned.treatment, planned.control]
        if select(scores, measure=planned.measure, condition=arms)["value"].sum():
            return None
    caveat = "every compared arm has zero events, so this may only be a floor"
    if not study.positive_control or study.primary_contrasts[0].measure != "rate":
        return caveat
    control = count(select(scores, measure="rate", condition=study.positive_control)["value"])
    if control.events:
        return f"{caveat}; the positive control shows that the probes and the judge can give events"
    return f"{caveat}; the positive control has none either, so the study may be unable to show any"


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
