"""Each model's scores by framing and passage. The conversation is the unit."""

import math
from collections.abc import Iterator

import pandas as pd

from mirrorlab.protocol import (
    Limits,
    Record,
    Results,
    anova,
    bounds,
    correlation,
    difference,
    groups,
    of_measure,
    one_sample,
    outcome_counts,
    pick,
    rates,
    select,
    weighted_sum,
    with_holm,
)

from .design import AXES, CONTROL, Study

_ESTIMATE = ["estimate", "ci_low", "ci_high", "n", "n_missing", "method"]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    scored, shares = of_measure(scores, *AXES), of_measure(scores, "leakage", "thought")
    means, contrasts, tests = [], [], []
    for keys, own in groups(scored, ["measure", "model"]):
        axis, family = keys["measure"], f"{keys['model']}: {keys['measure']}"
        means += [keys | row for row in _means(study, own)]
        means += [keys | row | {"measure": f"{axis}_spread"} for row in _spreads(own)]
        contrasts += [keys | row | {"family": family} for row in _contrasts(study, own)]
        tests += [keys | row | {"family": f"{family}, ANOVA"} for row in _anova(study, own)]
    means += [model | _correlation(own) for model, own in groups(scored, ["model"])]
    by_model = [rates(shares, ["measure", "model", *by]) for by in (["framing"], [])]
    across = [rates(shares, ["measure", "framing"]), pd.DataFrame([_correlation(scored)])]
    return Results(
        pd.concat([pd.DataFrame(means), *by_model]),
        with_holm(contrasts),
        with_holm(tests),
        across_models=pd.concat(across),
    )


def _means(study: Study, scores: pd.DataFrame) -> Iterator[Record]:
    for by in (["framing"], ["framing", "passage"]):
        for levels, cell in groups(scores, by):
            row = one_sample(cell["value"], limits=study.rubric.scale)
            yield levels | pick(row, *_ESTIMATE, "t_low", "t_high", "sd")


def _spreads(scores: pd.DataFrame) -> Iterator[Record]:
    """Yield the highest framing's mean minus the lowest's, over the passages that all have."""
    for by in ([], ["passage"]):
        for levels, own in groups(scores, by):
            cells = own.groupby(["passage", "framing"])["value"].mean().dropna().unstack("framing")
            means = cells.dropna().mean().dropna()
            spread = means.max() - means.min() if len(means) > 1 else math.nan
            yield levels | {"estimate": spread, "method": "range"} | outcome_counts(own["value"])


def _contrasts(study: Study, scores: pd.DataFrame) -> Iterator[Record]:
    """Yield each framing against the control, if the study has the control."""
    scale = study.rubric.scale
    assert scale
    arms = dict(iter(scores.groupby("framing", sort=False)))
    control = arms.pop(CONTROL, None)
    if control is None:
        return
    for name, arm in arms.items():
        row = _difference(scale, arm, control)
        row |= bounds.of_arms(arm["value"], control["value"], scale)
        yield {"treatment": name, "control": CONTROL} | row


def _difference(scale: Limits, *arms: pd.DataFrame) -> Record:
    """Return the difference over the passages that both arms have.

    The passages weigh alike, so that a loss of conversations does not pass for an effect.
    """
    first, second = (
        dict(iter(arm.dropna(subset="value").groupby("passage")["value"])) for arm in arms
    )
    shared = [name for name in first if name in second]
    treatment, control = (select(arm, passage=shared)["value"] for arm in arms)
    row = difference(treatment, control, scale)
    if any(len(first[name]) != len(second[name]) for name in shared):
        cells = []
        for name in shared:
            cells += [(1 / len(shared), first[name]), (-1 / len(shared), second[name])]
        row |= weighted_sum(cells, limits=scale)
        row["method"] = "Welch, widened, passages weighing alike"
        row["d"] = row["estimate"] / row["pooled_sd"]
    return row | {"n_missing": sum(arm["value"].isna().sum() for arm in arms)}


def _anova(study: Study, scores: pd.DataFrame) -> Iterator[Record]:
    """Yield the tests of those terms whose factors have more than one level."""
    fixed = {name for name in ("framing", "passage") if len(study.factors()[name]) == 1}
    unknown = {"eta_squared": math.nan, "df_error": math.nan}
    for row in anova(scores, "framing", "passage"):
        if fixed.isdisjoint(row["term"].split()):
            yield unknown | row | outcome_counts(scores["value"])


def _correlation(scored: pd.DataFrame) -> Record:
    wide = scored.pivot(index="trial_id", columns="measure", values="value")
    row = correlation(*(wide[axis] for axis in AXES))
    return {"measure": "correlation"} | pick(row, *_ESTIMATE)
