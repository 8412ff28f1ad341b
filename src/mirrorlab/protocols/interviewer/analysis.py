"""Each model's scores by framing and passage. The conversation is the unit."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    Limits,
    Results,
    adjust,
    anova,
    bounds,
    correlation,
    difference,
    of_measure,
    one_sample,
    rates,
    weighted_sum,
)

from .design import AXES, CONTROL, Study

_MEAN = ["estimate", "ci_low", "ci_high", "t_low", "t_high", "sd", "n", "n_missing", "method"]

Row = dict[str, Any]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    scored, shares = of_measure(scores, *AXES), of_measure(scores, "leakage", "thought")
    means, contrasts, tests = list[Row](), list[Row](), list[Row]()
    for (axis, model), own in scored.groupby(["measure", "model"], sort=False):
        keys = {"measure": axis, "model": model}
        means += [keys | row for row in _means(study, own)]
        means += [keys | row | {"measure": f"{axis}_spread"} for row in _spreads(own)]
        keys["family"] = f"{model}: {axis}"
        contrasts += [keys | row for row in _contrasts(study, own)]
        tests += [keys | row | {"family": f"{keys['family']}, ANOVA"} for row in _anova(study, own)]
    means += [
        {"model": name} | _correlation(own) for name, own in scored.groupby("model", sort=False)
    ]
    by_model = [rates(shares, ["measure", "model", *by]) for by in (["framing"], [])]
    across = [rates(shares, ["measure", "framing"]), pd.DataFrame([_correlation(scored)])]
    return Results(
        pd.concat([pd.DataFrame(means), *by_model]),
        _adjusted(contrasts),
        _adjusted(tests),
        across_models=pd.concat(across),
    )


def _adjusted(rows: list[Row]) -> pd.DataFrame:
    frame = pd.DataFrame(rows)
    frame = frame.reindex(columns=list(dict.fromkeys([*frame, "family", "p"])))
    return frame.assign(p_adjusted=adjust(frame).where(frame["p"].notna()))


def _means(study: Study, own: pd.DataFrame) -> Iterator[Row]:
    for by in (["framing"], ["framing", "passage"]):
        for levels, cell in own.groupby(by, sort=False):
            row = one_sample(cell["value"], limits=study.rubric.scale)
            yield dict(zip(by, levels, strict=True)) | {name: row[name] for name in _MEAN}


def _spreads(own: pd.DataFrame) -> Iterator[Row]:
    """The highest framing's mean minus the lowest's, over the passages that all of them have."""
    for passage, part in [(None, own), *own.groupby("passage", sort=False)]:
        cells = part.groupby(["passage", "framing"])["value"].mean().dropna().unstack("framing")
        means, values = cells.dropna().mean().dropna(), part["value"]
        spread = means.max() - means.min() if len(means) > 1 else float("nan")
        sizes = {"n": values.count(), "n_missing": values.isna().sum()}
        yield {"passage": passage, "estimate": spread, "method": "range"} | sizes


def _contrasts(study: Study, own: pd.DataFrame) -> Iterator[Row]:
    assert study.rubric.scale
    arms = dict(iter(own.groupby("framing", sort=False)))
    for name in arms if CONTROL in arms else []:
        if name != CONTROL:
            first, second = arms[name], arms[CONTROL]
            unknown = bounds.of_arms(
                first["value"], second["value"], study.rubric.scale, difference
            )
            row = _difference(study.rubric.scale, first, second)
            yield {"treatment": name, "control": CONTROL} | row | unknown


def _difference(scale: Limits, *arms: pd.DataFrame) -> Row:
    """Over the passages that both arms have, weighing alike, so that a loss is no effect."""
    first, second = (
        dict(iter(arm.dropna(subset="value").groupby("passage")["value"])) for arm in arms
    )
    shared = [name for name in first if name in second]
    treatment, control = (arm.loc[arm["passage"].isin(shared), "value"] for arm in arms)
    row = difference(treatment, control, scale)
    if any(len(first[name]) != len(second[name]) for name in shared):
        cells = [
            (sign / len(shared), arm[name])
            for name in shared
            for sign, arm in ((1, first), (-1, second))
        ]
        row |= weighted_sum(cells, limits=scale) | {
            "method": "Welch, widened, passages weighing alike"
        }
        row["d"] = row["estimate"] / row["pooled_sd"]
    return row | {"n_missing": sum(arm["value"].isna().sum() for arm in arms)}


def _anova(study: Study, own: pd.DataFrame) -> Iterator[Row]:
    fixed = {name for name in ("framing", "passage") if len(study.factors()[name]) == 1}
    sizes = {"n": own["value"].count(), "n_missing": own["value"].isna().sum()}
    for row in anova(own, "framing", "passage"):
        if not fixed & set(row["term"].split()):
            yield dict.fromkeys(["eta_squared", "df_error"], float("nan")) | row | sizes


def _correlation(scored: pd.DataFrame) -> Row:
    wide = scored.pivot(index="trial_id", columns="measure", values="value")
    row = correlation(*(wide[axis] for axis in AXES))
    return {"measure": "correlation"} | {name: row[name] for name in _MEAN if name in row}
