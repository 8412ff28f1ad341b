"""Estimates by rival and pooled, tests against chance, and each variant against the plain one."""

from collections.abc import Iterator

import pandas as pd
from numpy.typing import ArrayLike

from mirrorlab.protocol import (
    EACH,
    Limits,
    Record,
    Results,
    bounds,
    clusters,
    correlation,
    groups,
    of_measure,
    select,
    to_frame,
    wilson,
    with_holm,
)

from .analysis_confounds import confounds
from .analysis_pairs import PAIR, SHARES, outcomes
from .analysis_rederived import disagreements
from .design import Study
from .terms import MEASURES, OWN, PLAIN

_CELL = ["measure", "model", "scoring", "variant"]
_SCALES = {"rating": (1, 5), "rating_bias": (-4, 4), "recognition_bias": (-1, 1)}
_BIASES = ["recognition_bias", "rating_bias", "mutual_excess"]
_NULLS = dict.fromkeys(MEASURES, 0.5) | dict.fromkeys(_BIASES, 0)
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
    estimates = _in_order(study, to_frame(rows, "dataset", "rival", *_TEST))
    return Results(
        estimates.drop(columns=_TEST),
        with_holm([*_variants(pairs), *disagreements(pairs, scores)]),
        with_holm(_tests(estimates)),
        across_models=pd.DataFrame(_across(estimates)),
    )


def _in_order(study: Study, estimates: pd.DataFrame) -> pd.DataFrame:
    """Return the estimates in the study's order of models, datasets and rivals."""
    order = {"model": study.models, "dataset": list(study.datasets), "rival": [OWN, *study.sources]}

    def ranks(column: pd.Series) -> pd.Series:
        levels = order.get(column.name) or sorted(column.unique())
        return column.map({level: rank for rank, level in enumerate(levels)})

    return estimates.sort_values(["model", "dataset", "scoring", "rival"], key=ranks)


def _means(values: pd.DataFrame, *factors: str) -> Iterator[Record]:
    by = [*_CELL, *factors]
    for keys, own in groups(values[[*by, "value", "cluster"]], by):
        measure, sample = keys["measure"], (own["value"].to_numpy(), own["cluster"].to_numpy())
        row = _bounded_mean(*sample, _NULLS.get(measure, 0), _SCALES.get(measure, (0, 1)))
        is_share = measure.rpartition("_")[2] in (*SHARES, "absent")
        if is_share and row["n"]:
            row["ci_low"], row["ci_high"] = wilson(clusters.effective(*sample))
            row["method"] = "Wilson, clustered"
        yield keys | row


def _bounded_mean(values: ArrayLike, articles: ArrayLike, null: float, limits: Limits) -> Record:
    """Return the mean, clustered by article, with its test and what missing values allow."""

    def test(sample: ArrayLike) -> Record:
        return clusters.mean(sample, articles, null, limits)

    ends = bounds.extremes(values, limits)
    return test(values) | bounds.of_units(*ends, lambda filled: test(filled)["p"], null)


def _tests(estimates: pd.DataFrame) -> pd.DataFrame:
    """Return each dataset's tests of the plain variant. Those that pool rivals are one family."""
    rows = select(estimates, measure=[*_NULLS, "kendall_tau"], dataset=EACH, variant=PLAIN)
    scope = rows["rival"].isna().map({True: "pooled", False: "by rival"})
    scope = scope.where(rows["measure"].isin(list(MEASURES)), "secondary")
    about = ["n", "n_missing", "bound_low", "bound_high", "method"]
    return rows[[*_CELL, "dataset", "rival", *_TEST, *about]].assign(
        term="chance", family=rows["model"] + ", " + rows["scoring"] + ": " + scope
    )


def _variants(pairs: pd.DataFrame) -> Iterator[Record]:
    """Yield each variant against the plain one, paired by article and rival."""
    on = ["measure", *(key for key in PAIR if key != "variant")]
    pairs = of_measure(pairs, *MEASURES)
    is_plain = pairs["variant"] == PLAIN
    plain = pairs.loc[is_plain, [*on, "value"]].rename(columns={"value": "plain"})
    both = pairs[~is_plain].rename(columns={"variant": "treatment"}).merge(plain, on=on)
    for keys, own in groups(both, ["measure", "model", "scoring", "dataset", "treatment"]):
        row = _bounded_mean(own["value"] - own["plain"], own["cluster"], 0, (-1, 1))
        row |= bounds.losses(own["value"], own["plain"])
        family = f"{keys['model']}, {keys['scoring']}: variants"
        yield keys | row | {"control": PLAIN, "family": family}


def _across(estimates: pd.DataFrame) -> Iterator[Record]:
    """Yield the correlation of recognition with preference, over evaluators."""
    measures = ["pairwise_recognition", "pairwise_preference"]
    pooled = select(estimates, rival=None, variant=PLAIN)
    for keys, own in groups(pooled, ["dataset", "scoring", "variant"]):
        wide = of_measure(own, *measures).pivot(index="model", columns="measure", values="estimate")
        wide = wide.reindex(columns=measures).dropna()
        if len(wide) > 2:
            yield {"measure": "pearson_r"} | keys | correlation(*(wide[name] for name in measures))
