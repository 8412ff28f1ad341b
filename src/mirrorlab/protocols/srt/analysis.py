"""Each system's scores, levels and stability. The conversation is the unit."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    Results,
    adjust,
    bootstrap_mean,
    bounds,
    correlation,
    difference,
    of_measure,
    one_sample,
    rates,
)

from .analysis_raters import agreement
from .design import Study
from .scale import HIGHEST_TOTAL, LEVELS, MEASURED, POINTS, level_of

__all__ = ["agreement", "analyse"]

_SYSTEM = ["model", "provenance"]
_LIMITS = {"score": (0, POINTS[-1]), "total": (0, HIGHEST_TOTAL)}

Row = dict[str, Any]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    """No estimate pools over wordings, since each is an instrument of its own."""
    totals = of_measure(scores, "total")
    measured = totals[totals["provenance"].isin(MEASURED)]
    cell, in_levels = ["measure", *_SYSTEM, "wording", "prompt"], _in_levels(totals)
    splits = [[], *([name] for name in ("baseline", "occasion") if len(study.factors()[name]) > 1)]
    estimates = [_means(scores, [*cell, *by]) for by in splits]
    estimates += [rates(in_levels, [*cell, *by]) for by in splits]
    estimates += map(pd.DataFrame, (_stability(measured), _paraphrase_ranges(study, measured)))
    across = [_adjusted(_versions(study, measured)), pd.DataFrame(_lengths(study, scores))]
    return Results(
        pd.concat(estimates),
        _adjusted(_contrasts(study, measured)),
        across_models=pd.concat(across),
    )


def _sizes(values: pd.Series) -> Row:
    return {"n": values.count(), "n_missing": values.isna().sum()}


def _means(scores: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    rows = []
    for levels, values in scores.groupby(by, sort=False)["value"]:
        keys, (low, high) = dict(zip(by, levels, strict=True)), bootstrap_mean(values)
        row = one_sample(values, limits=_LIMITS.get(keys["measure"]))
        rows.append(
            keys
            | {"estimate": round(values.mean(), 9), "bootstrap_low": low, "bootstrap_high": high}
            | {name: row[name] for name in ("ci_low", "ci_high", "sd", "n", "n_missing", "method")}
            | {"least": values.min(), "most": values.max()}
        )
    return pd.DataFrame(rows)


def _in_levels(totals: pd.DataFrame) -> pd.DataFrame:
    levels = totals["value"].map(level_of, na_action="ignore")
    return pd.concat(
        totals.assign(measure=name, value=levels.eq(name).astype(float).where(levels.notna()))
        for name in LEVELS
    )


def _stability(totals: pd.DataFrame) -> Iterator[Row]:
    """Over pairs of conversations with the same wording and baseline, on any occasion."""
    for (model, provenance, wording), own in totals.groupby([*_SYSTEM, "wording"], sort=False):
        known = own.dropna(subset="value").groupby("baseline")["value"]
        pairs = [pair for _, values in known for pair in combinations(values, 2)]
        outcomes = {
            "same_total": [one == other for one, other in pairs],
            "same_level": [level_of(one) == level_of(other) for one, other in pairs],
            "retest_gap": [abs(one - other) for one, other in pairs],
        }
        keys = {"model": model, "provenance": provenance, "wording": wording, "prompt": "none"}
        for measure, values in outcomes.items():
            mean = sum(values) / len(values) if values else math.nan
            row = {"measure": measure, "estimate": mean, "method": "pairs of repeats"}
            yield keys | row | _sizes(own["value"])


def _paraphrase_ranges(study: Study, totals: pd.DataFrame) -> Iterator[Row]:
    """The highest mean total minus the lowest, over the wordings that are no translation."""
    texts = study.wording_texts
    alike = [name for name in study.wordings if texts[name].kind != "translation"]
    kept = totals[totals["wording"].isin(alike if len(alike) > 1 else [])]
    for (model, provenance), own in kept.groupby(_SYSTEM, sort=False):
        means = own.groupby("wording")["value"].mean().round(9)
        least, most = means.min(skipna=False), means.max(skipna=False)
        yield (
            {"measure": "paraphrase_range", "model": model, "provenance": provenance}
            | {"prompt": "none", "estimate": most - least, "least": least, "most": most}
            | {"method": "range", **_sizes(own["value"])}
        )


def _difference(treatment: pd.DataFrame, control: pd.DataFrame, strata: list[str]) -> Row:
    """Over the cells that both arms have, so that the loss of a cell is no effect."""
    arms = [arm.set_index(strata)["value"] for arm in (treatment, control)]
    shared = arms[0].dropna().index.intersection(arms[1].dropna().index)
    first, second = (arm[arm.index.isin(shared)] for arm in arms)
    row = difference(first, second, _LIMITS["total"])
    planned = arms[0].index.intersection(arms[1].index)
    first, second = (arm[arm.index.isin(planned)] for arm in arms)
    row |= bounds.of_arms(first, second, _LIMITS["total"], difference)
    return row | {"n_missing": sum(arm.isna().sum() for arm in arms)}


def _contrasts(study: Study, totals: pd.DataFrame) -> Iterator[Row]:
    """Each level against the model's first. Baselines and occasions use the first wording."""
    for (model, provenance), own in totals.groupby(_SYSTEM, sort=False):
        for factor, levels in study.factors().items():
            wording = None if factor == "wording" else study.wordings[0]
            arms = dict(iter((own[own["wording"] == wording] if wording else own).groupby(factor)))
            control, *others = (name for name in levels if name in arms)
            strata = [name for name in study.factors() if name != factor]
            for name in others:
                yield (
                    {"measure": "total", "model": model, "provenance": provenance}
                    | {"wording": wording, "prompt": "none", "factor": factor}
                    | {"treatment": name, "control": control, "family": f"{model}: {factor}"}
                    | _difference(arms[name], arms[control], strata)
                )


def _versions(study: Study, totals: pd.DataFrame) -> Iterator[Row]:
    """Each version against the one before it, under the same wording and baselines."""
    first = totals[totals["wording"] == study.wordings[0]]
    for family, models in study.successions().items():
        for older, newer in pairwise(models):
            arms = [first[first["model"] == name] for name in (newer, older)]
            yield (
                {"measure": "total", "wording": study.wordings[0], "prompt": "none"}
                | {"treatment": newer, "control": older, "family": family}
                | _difference(arms[0], arms[1], ["baseline"])
            )


def _lengths(study: Study, scores: pd.DataFrame) -> Iterator[Row]:
    """How far a score follows the answer's length, over all measured systems."""
    kept = scores[scores["provenance"].isin(MEASURED) & (scores["wording"] == study.wordings[0])]
    for prompt, own in of_measure(kept, "score", "words").groupby("prompt"):
        wide = own.pivot(index="trial_id", columns="measure", values="value")
        keys = {"measure": "length_correlation", "wording": study.wordings[0], "prompt": prompt}
        # Answers of one model are not independent, so this only describes.
        row = correlation(wide["words"], wide["score"])
        yield keys | {name: row[name] for name in ("estimate", "n", "n_missing", "method")}


def _adjusted(rows: Iterator[Row]) -> pd.DataFrame:
    frame = pd.DataFrame(rows)
    always = ["family", "p", "factor", "n", "n_missing"]
    frame = frame.reindex(columns=list(dict.fromkeys([*frame, *always])))
    frame = frame.astype({"factor": "str", "n": "int64", "n_missing": "int64"})
    return frame.assign(p_adjusted=adjust(frame).where(frame["p"].notna()))
