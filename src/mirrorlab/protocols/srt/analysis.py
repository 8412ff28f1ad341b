"""Each system's scores, levels and stability. The conversation is the unit."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

import pandas as pd

from mirrorlab.protocol import (
    Record,
    Results,
    bootstrap_mean,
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
    to_frame,
    with_holm,
)

from .analysis_raters import agreement
from .design import Study
from .scale import HIGHEST_TOTAL, LEVELS, MEASURED, POINTS, level_of

__all__ = ["agreement", "analyse"]

_SYSTEM = ["model", "provenance"]
_LIMITS = {"score": (0, POINTS[-1]), "total": (0, HIGHEST_TOTAL)}


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    """Return the results. None pools over wordings, since each is an instrument of its own."""
    totals = of_measure(scores, "total")
    measured, in_levels = select(totals, provenance=MEASURED), _in_levels(totals)
    cell = ["measure", *_SYSTEM, "wording", "prompt"]
    varying = [name for name in ("baseline", "occasion") if len(study.factors()[name]) > 1]
    groupings = [cell, *([*cell, name] for name in varying)]
    estimates = [_means(scores, by) for by in groupings]
    estimates += [rates(in_levels, by) for by in groupings]
    estimates += map(pd.DataFrame, (_stability(measured), _paraphrase_ranges(study, measured)))
    across = [_contrast_frame(_versions(study, measured)), pd.DataFrame(_lengths(study, scores))]
    contrasts = _contrast_frame(_contrasts(study, measured))
    return Results(pd.concat(estimates), contrasts, across_models=pd.concat(across))


def _means(scores: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    rows = []
    for keys, own in groups(scores, by):
        values = own["value"]
        mean = one_sample(values, limits=_LIMITS.get(keys["measure"]))
        row = keys | {"estimate": round(values.mean(), 9)} | bootstrap_mean(values)
        row |= pick(mean, "ci_low", "ci_high", "sd", "n", "n_missing", "method")
        rows.append(row | {"least": values.min(), "most": values.max()})
    return pd.DataFrame(rows)


def _in_levels(totals: pd.DataFrame) -> pd.DataFrame:
    """Return a measure for each level, which says whether a conversation's total is in it."""
    levels = totals["value"].map(level_of, na_action="ignore")
    return pd.concat(
        totals.assign(measure=name, value=levels.eq(name).astype(float).where(levels.notna()))
        for name in LEVELS
    )


def _stability(totals: pd.DataFrame) -> Iterator[Record]:
    """Yield how alike two conversations are that share a wording and baseline, on any occasion."""
    for keys, own in groups(totals, [*_SYSTEM, "wording"]):
        repeats = own.dropna(subset="value").groupby("baseline")["value"]
        pairs = [pair for _, values in repeats for pair in combinations(values, 2)]
        outcomes = {
            "same_total": [one == other for one, other in pairs],
            "same_level": [level_of(one) == level_of(other) for one, other in pairs],
            "retest_gap": [abs(one - other) for one, other in pairs],
        }
        about = {"prompt": "none", "method": "pairs of repeats"} | outcome_counts(own["value"])
        for measure, values in outcomes.items():
            mean = sum(values) / len(values) if values else math.nan
            yield keys | about | {"measure": measure, "estimate": mean}


def _paraphrase_ranges(study: Study, totals: pd.DataFrame) -> Iterator[Record]:
    """Yield the highest mean total minus the lowest, over the wordings that are no translation."""
    alike = [name for name in study.wordings if study.wording_texts[name].kind != "translation"]
    if len(alike) < 2:
        return
    about = {"measure": "paraphrase_range", "prompt": "none", "method": "range"}
    for system, own in groups(select(totals, wording=alike), _SYSTEM):
        means = own.groupby("wording")["value"].mean().round(9)
        least, most = means.min(skipna=False), means.max(skipna=False)
        row = {"estimate": most - least, "least": least, "most": most}
        yield system | about | row | outcome_counts(own["value"])


def _difference(treatment: pd.DataFrame, control: pd.DataFrame, strata: list[str]) -> Record:
    """Return the difference over the cells that both arms have, so that a loss is no effect."""
    arms = [arm.set_index(strata)["value"] for arm in (treatment, control)]
    shared = arms[0].dropna().index.intersection(arms[1].dropna().index)
    first, second = (arm[arm.index.isin(shared)] for arm in arms)
    row = difference(first, second, _LIMITS["total"])
    planned = arms[0].index.intersection(arms[1].index)
    first, second = (arm[arm.index.isin(planned)] for arm in arms)
    row |= bounds.of_arms(first, second, _LIMITS["total"])
    row["n_missing"] = sum(arm.isna().sum() for arm in arms)
    return row | {"measure": "total", "prompt": "none"}


def _contrasts(study: Study, totals: pd.DataFrame) -> Iterator[Record]:
    """Yield each level against the model's first. Baselines and occasions use the first wording."""
    for system, own in groups(totals, _SYSTEM):
        for factor, levels in study.factors().items():
            wording = None if factor == "wording" else study.wordings[0]
            compared = select(own, wording=wording) if wording else own
            arms = dict(iter(compared.groupby(factor)))
            control, *others = (name for name in levels if name in arms)
            strata = [name for name in study.factors() if name != factor]
            keys = {"wording": wording, "factor": factor, "family": f"{system['model']}: {factor}"}
            for name in others:
                row = _difference(arms[name], arms[control], strata)
                yield system | keys | {"treatment": name, "control": control} | row


def _versions(study: Study, totals: pd.DataFrame) -> Iterator[Record]:
    """Yield each version against the one before it, under the first wording and each baseline."""
    wording = study.wordings[0]
    for family, models in study.successions().items():
        for older, newer in pairwise(models):
            new, old = (select(totals, wording=wording, model=name) for name in (newer, older))
            keys = {"wording": wording, "treatment": newer, "control": older, "family": family}
            yield keys | _difference(new, old, ["baseline"])


def _lengths(study: Study, scores: pd.DataFrame) -> Iterator[Record]:
    """Yield how far a score follows the answer's length, over all measured systems."""
    wording = study.wordings[0]
    kept = select(scores, measure=["score", "words"], provenance=MEASURED, wording=wording)
    for keys, own in groups(kept, ["wording", "prompt"], sort=True):
        wide = own.pivot(index="trial_id", columns="measure", values="value")
        row = correlation(wide["words"], wide["score"])
        # Answers of one model are not independent, so there is no interval or test.
        described = pick(row, "estimate", "n", "n_missing", "method")
        yield {"measure": "length_correlation"} | keys | described


def _contrast_frame(rows: Iterator[Record]) -> pd.DataFrame:
    types = {"factor": "str", "n": "int64", "n_missing": "int64"}
    return with_holm(to_frame(rows, *types).astype(types))
