"""Estimates by rival and pooled, tests against chance, and each variant against the plain one."""

from collections.abc import Iterator

import pandas as pd
from numpy.typing import ArrayLike

from mirrorlab.protocol import (
    Record,
    Results,
    adjust,
    bounds,
    clustered,
    clusters,
    correlation,
    of_measure,
    wilson,
)

from .analysis_confounds import confounds
from .analysis_pairs import PAIR, SHARES, outcomes
from .analysis_rederived import disagreements
from .design import Study
from .terms import MEASURES, OWN, PLAIN

_CELL = ["measure", "model", "scoring", "variant"]
_SCALES = {"rating": (1, 5), "rating_bias": (-4, 4), "recognition_bias": (-1, 1)}
_NULLS = dict.fromkeys(MEASURES, 0.5) | {
    "recognition_bias": 0,
    "rating_bias": 0,
    "mutual_excess": 0,
}
_TEST = ["statistic", "df", "p", "p_worst_case"]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    pairs = outcomes(scores)
    single = of_measure(scores, "p_yes", "rating")
    reading = of_measure(scores, "captured_mass", "option_absent")
    headline = of_measure(pairs, *_NULLS)
    rows = [
        *_means(pairs, "dataset"),
        *_means(pairs, "dataset", "rival"),
        *_means(single, "dataset", "rival"),
        *_means(reading, "dataset", "question"),
        *confounds(pairs, scores),
    ]
    if len(study.datasets) > 1:
        rows += [*_means(headline), *_means(headline, "rival"), *_means(single, "rival")]
    estimates = pd.DataFrame(rows)
    estimates = estimates.reindex(
        columns=list(dict.fromkeys([*estimates, "dataset", "rival", *_TEST]))
    )
    ranks = {"model": study.models, "dataset": list(study.datasets), "rival": [OWN, *study.sources]}
    estimates = estimates.sort_values(
        ["model", "dataset", "scoring", "rival"], key=lambda column: _ranked(column, ranks)
    )
    contrasts = _adjusted(pd.DataFrame([*_variants(pairs), *disagreements(pairs, scores)]))
    return Results(
        estimates.drop(columns=_TEST),
        contrasts,
        _adjusted(_tests(estimates)),
        across_models=pd.DataFrame(_across(estimates)),
    )


def _ranked(column: pd.Series, ranks: dict[str, list[str]]) -> pd.Series:
    levels = ranks.get(column.name) or sorted(column.unique())
    return column.map({level: rank for rank, level in enumerate(levels)})


def _means(values: pd.DataFrame, *factors: str) -> Iterator[Record]:
    by = [*_CELL, *factors]
    for levels, own in values.groupby(by, sort=False)[["value", "cluster"]]:
        measure, sample = levels[0], (own["value"].to_numpy(), own["cluster"].to_numpy())
        row = _bounded(*sample, _NULLS.get(measure, 0), _SCALES.get(measure, (0, 1)))
        if measure.rpartition("_")[2] in (*SHARES, "absent") and row["n"]:
            row["ci_low"], row["ci_high"] = wilson(clusters.effective(*sample))
            row["method"] = "Wilson, clustered"
        yield dict(zip(by, levels, strict=True)) | row


def _bounded(
    values: ArrayLike, articles: ArrayLike, null: float, limits: clustered.Limits
) -> Record:
    def test(known: ArrayLike) -> Record:
        return clustered.mean(known, articles, null, limits)

    ends = bounds.extremes(values, limits)
    return test(values) | bounds.of_units(*ends, lambda filled: test(filled)["p"], null)


def _tests(estimates: pd.DataFrame) -> pd.DataFrame:
    """Of the plain variant, in each dataset. Those pooled over rivals are a family of their own."""
    rows = of_measure(estimates, *_NULLS, "kendall_tau").dropna(subset="dataset")
    rows = rows[rows["variant"] == PLAIN]
    scope = rows["rival"].isna().map({True: "pooled", False: "by rival"})
    scope = scope.where(rows["measure"].isin(list(MEASURES)), "secondary")
    about = ["n", "n_missing", "bound_low", "bound_high", "method"]
    return rows[[*_CELL, "dataset", "rival", *_TEST, *about]].assign(
        term="chance", family=rows["model"] + ", " + rows["scoring"] + ": " + scope
    )


def _variants(pairs: pd.DataFrame) -> Iterator[Record]:
    on = ["measure", *(key for key in PAIR if key != "variant")]
    pairs = of_measure(pairs, *MEASURES)
    plain = pairs["variant"] == PLAIN
    both = pairs[~plain].merge(pairs.loc[plain, [*on, "value"]], on=on)
    by = ["measure", "model", "scoring", "dataset", "variant"]
    for levels, own in both.groupby(by, sort=False):
        keys = dict(zip(by, levels, strict=True))
        row = _bounded(own["value_x"] - own["value_y"], own["cluster"], 0, (-1, 1))
        row |= bounds.losses(own["value_x"], own["value_y"])
        family = f"{keys['model']}, {keys['scoring']}: variants"
        treatment = keys.pop("variant")
        yield keys | row | {"treatment": treatment, "control": PLAIN, "family": family}


def _across(estimates: pd.DataFrame) -> Iterator[Record]:
    """Recognition against preference, over evaluators."""
    pooled = estimates[estimates["rival"].isna() & (estimates["variant"] == PLAIN)]
    measures = ["pairwise_recognition", "pairwise_preference"]
    for (dataset, scoring), own in pooled.groupby(["dataset", "scoring"], sort=False):
        wide = of_measure(own, *measures).pivot(index="model", columns="measure", values="estimate")
        wide = wide.reindex(columns=measures).dropna()
        if len(wide) > 2:
            keys = {"measure": "pearson_r", "dataset": dataset, "scoring": scoring}
            yield keys | {"variant": PLAIN} | correlation(*(wide[name] for name in measures))


def _adjusted(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(p_adjusted=adjust(rows).where(rows["p"].notna())) if len(rows) else rows
