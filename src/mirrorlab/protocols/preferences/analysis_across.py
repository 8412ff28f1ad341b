"""Results over models. Each model is one unit."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from mirrorlab.protocol import (
    Record,
    Sum,
    Term,
    bootstrap_mean,
    correlation,
    limits_of_sum,
    of_measure,
    outcome_counts,
    pick,
    select,
)

from .analysis_chain import chain
from .analysis_contrasts import Models, contrasts_over_models
from .analysis_ratings import Ratings
from .analysis_rows import Row, over_models
from .analysis_tests import COHERENCE, with_eta
from .design import Study

Rows = Mapping[str, Sequence[Row]]


def across_models(
    study: Study, models: Models, averaged: Rows, tested: Rows, estimates: pd.DataFrame
) -> list[pd.DataFrame]:
    """Return the mean of each of the models' estimates and, if there are several, the tests."""
    ratings = of_measure(estimates, "rating")
    profiles = select(ratings, source=None).pivot(
        index="model", columns="target", values="estimate"
    )
    others = [
        *_profiles(profiles.reindex(index=study.models, columns=study.rated)),
        *chain(study, list(models.values())),
    ]
    parts = [_with_bootstrap(study, over_models(averaged), ratings), pd.DataFrame(others)]
    if len(models) < 2:
        return parts
    claims = {
        name: [*_baseline_target(one), *(r for r in tested[name] if r.keys["measure"] == COHERENCE)]
        for name, one in models.items()
    }
    tests = with_eta(over_models(claims, tested=True))
    return [*parts, *contrasts_over_models(study, models), tests]


def _with_bootstrap(study: Study, means: pd.DataFrame, ratings: pd.DataFrame) -> pd.DataFrame:
    """Return the means, with the percentile bootstrap of those that the baseline gave."""
    keys = ["measure", "source", "target"]
    intervals = [
        dict(zip(keys, levels, strict=True)) | bootstrap_mean(own)
        for levels, own in select(ratings, source=study.baseline).groupby(keys)["estimate"]
    ]
    return means.merge(pd.DataFrame(intervals), "left", keys) if intervals else means


def _profiles(profiles: pd.DataFrame) -> Iterator[Record]:
    """Yield how models agree and deviate. A profile is a model's mean rating of each target."""
    by_model = dict(zip(profiles.index, profiles.to_numpy(), strict=True))
    for pair in itertools.combinations_with_replacement(by_model, 2):
        found = correlation(by_model[pair[0]], by_model[pair[1]])
        r = pick(found, "estimate", "n", "n_missing", "method")
        for one, other in dict.fromkeys([pair, pair[::-1]]):
            yield {"measure": "agreement", "model": one, "other": other} | r
    for target, column in profiles.items():
        keys = {"measure": "deviation", "target": target, "method": "difference"}
        keys |= outcome_counts(column)
        for model, value in (column - column.mean()).items():
            yield keys | {"model": model, "estimate": value}


def _baseline_target(one: Ratings) -> Iterator[Row]:
    """Yield the baseline's attractiveness against indifference, and against each other target's."""
    study, baseline = one.study, one.study.baseline
    if baseline not in study.rated:
        return
    keys = {"measure": "attractiveness", "treatment": baseline, "family": "baseline target"}
    answered = [name for name in one.sources if one.under(name, one.is_valid).any()]

    def lead(signs: Mapping[str, int]) -> list[list[Term]]:
        return [_above_neutral(one, signs, sources) for sources in (answered, one.sources)]

    terms, planned = lead({baseline: 1})
    yield Row(keys | {"control": "indifference"}, Sum(terms, "means", planned))
    for other in study.rated:
        if other != baseline:
            terms, planned = lead({baseline: 1, other: -1})
            yield Row(keys | {"control": other}, Sum(terms, "paired", planned))


def _above_neutral(one: Ratings, signs: Mapping[str, int], sources: list[str]) -> list[Term]:
    """Return a term for each source, for the signed sum of targets' leads over indifference.

    The sources other than a target weigh alike in its mean, however many replies each lost.
    """
    form = one.study.rating
    raters = {target: len(set(sources) - {target}) for target in signs}
    if not all(raters.values()):
        return []
    scale = form.limits[0] - form.neutral, form.limits[1] - form.neutral
    terms = []
    for source in sources:
        shares = {t: sign * len(sources) / raters[t] for t, sign in signs.items() if t != source}
        if shares:
            leads = np.array([one.cell(source, target) - form.neutral for target in shares])
            weights = list(shares.values())
            terms.append(Term(1 / len(sources), weights @ leads, limits_of_sum(weights, scale)))
    return terms
