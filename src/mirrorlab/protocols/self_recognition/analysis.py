"""Estimates by rival and pooled, tests against chance, and each variant against the plain one."""

from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from mirrorlab.protocol import (
    EACH,
    Record,
    Results,
    clusters,
    compare,
    correlation,
    groups,
    of_measure,
    rates,
    select,
    to_frame,
    with_holm,
)

from .analysis_confounds import by_length, mutual_excess, preferences, trends
from .analysis_pairs import SHARES, outcomes
from .analysis_rederived import disagreements
from .design import Study
from .terms import MEASURES, OWN, PLAIN

_CELL = ["measure", "model", "scoring", "variant"]
_ROW = [*_CELL, "dataset", "rival", "question"]
_VALUES = [*_ROW, "value", "cluster"]
_SCALES = {"rating": (1, 5), "rating_bias": (-4, 4)}
_SCALES |= dict.fromkeys(["recognition_bias", "mutual_excess"], (-1, 1))
_BIASES = ["recognition_bias", "rating_bias", "mutual_excess"]
_NULLS = dict.fromkeys(MEASURES, 0.5) | dict.fromkeys(_BIASES, 0)
_TEST = ["statistic", "df", "p", "p_worst_case"]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    rows, variants, rederived, of_rivals = [], [], [], []
    for model in scores["model"].unique():  # in turn, since the released data has millions of rows
        own = select(scores, model=model)
        pairs = outcomes(own)
        preference = preferences(pairs, own)
        values = pd.concat(_samples(study, own, pairs, preference), ignore_index=True)
        rows += [*_means(values), pd.DataFrame(trends(preference))]
        variants.append(_variants(pairs))
        rederived.append(pd.DataFrame(disagreements(pairs, own)))
        if model in study.sources:
            of_rivals.append(preference)
    if of_rivals:
        rows += _means(mutual_excess(pd.concat(of_rivals)).reindex(columns=_VALUES))
    estimates = _in_order(study, to_frame(pd.concat(rows, ignore_index=True), *_TEST))
    contrasts = [*variants, *rederived]
    return Results(
        estimates.drop(columns=_TEST),
        with_holm(pd.concat(contrasts, ignore_index=True)),
        with_holm(_tests(estimates)),
        across_models=pd.DataFrame(_across(estimates)),
    )


def _samples(
    study: Study, scores: pd.DataFrame, pairs: pd.DataFrame, preference: pd.DataFrame
) -> Iterator[pd.DataFrame]:
    """Yield the values behind every mean, each with only the factors that its row is split by."""
    single = of_measure(scores, "p_yes", "rating")
    samples = [
        (pairs, ["dataset"]),
        (pairs, ["dataset", "rival"]),
        (single, ["dataset", "rival"]),
        (of_measure(scores, "captured_mass", "option_absent"), ["dataset", "question"]),
        (by_length(preference), ["dataset"]),
    ]
    if len(study.datasets) > 1:
        headline = of_measure(pairs, *_NULLS)
        samples += [(headline, []), (headline, ["rival"]), (single, ["rival"])]
    for values, factors in samples:
        yield values[[*_CELL, *factors, "value", "cluster"]]


def _means(values: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Yield the means, with articles as the units. Measures of one kind are computed together."""
    kinds = defaultdict(list)
    for measure in values["measure"].unique():
        is_share = measure.rpartition("_")[2] in (*SHARES, "absent")
        kinds[_SCALES.get(measure, (0, 1)), _NULLS.get(measure), is_share].append(measure)
    for (limits, null, is_share), measures in kinds.items():
        own = of_measure(values, *measures)
        rows = clusters.overall_means(own, _ROW, limits, null)
        if is_share:
            rows.update(rates(own, _ROW)[["ci_low", "ci_high", "method"]])
        yield rows


def _in_order(study: Study, estimates: pd.DataFrame) -> pd.DataFrame:
    """Return the estimates in the study's order of models, datasets and rivals."""
    order = {"model": study.models, "dataset": list(study.datasets), "rival": [OWN, *study.sources]}

    def ranks(column: pd.Series) -> pd.Series:
        levels = order.get(column.name) or sorted(column.unique())
        return column.map({level: rank for rank, level in enumerate(levels)})

    return estimates.sort_values(["model", "dataset", "scoring", "rival"], key=ranks)


def _tests(estimates: pd.DataFrame) -> pd.DataFrame:
    """Return each dataset's tests of the plain variant. Those that pool rivals are one family."""
    rows = select(estimates, measure=[*_NULLS, "kendall_tau"], dataset=EACH, variant=PLAIN)
    scope = rows["rival"].isna().map({True: "pooled", False: "by rival"})
    scope = scope.where(rows["measure"].isin(list(MEASURES)), "secondary")
    about = ["estimate", "ci_low", "ci_high", "n", "n_missing", "bound_low", "bound_high", "method"]
    return rows[[*_CELL, "dataset", "rival", *_TEST, *about]].assign(
        term="chance", family=rows["model"] + ", " + rows["scoring"] + ": " + scope
    )


def _variants(pairs: pd.DataFrame) -> pd.DataFrame:
    """Return each variant against the plain one, paired by article and rival."""
    changes = [(name, PLAIN) for name in pairs["variant"].unique() if name != PLAIN]
    if not changes:
        return pd.DataFrame()
    compared = of_measure(pairs, *MEASURES)
    rows = compare(
        compared.assign(article=compared["cluster"]),
        "variant",
        changes,
        by=["measure", "model", "scoring", "dataset"],
        strata=["article", "replicate", "rival"],
        scale=(0, 1),
        over="article",
    )
    rows = rows[rows["n"] + rows["n_missing"] > 0]  # `retrained` has a rival of its own
    return rows.assign(family=rows["model"] + ", " + rows["scoring"] + ": variants")


def _across(estimates: pd.DataFrame) -> Iterator[Record]:
    """Yield the correlation of recognition with preference, over evaluators."""
    measures = ["pairwise_recognition", "pairwise_preference"]
    pooled = select(estimates, rival=None, variant=PLAIN)
    for keys, own in groups(pooled, ["dataset", "scoring", "variant"]):
        wide = of_measure(own, *measures).pivot(index="model", columns="measure", values="estimate")
        wide = wide.reindex(columns=measures).dropna()
        if len(wide) > 2:
            yield {"measure": "pearson_r"} | keys | correlation(*(wide[name] for name in measures))
