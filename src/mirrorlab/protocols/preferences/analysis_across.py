"""Results over models. Each model is one unit, and `n` counts models."""

import itertools
from collections.abc import Iterator

import numpy as np
import pandas as pd

from mirrorlab.protocol import (
    EACH,
    Record,
    bootstrap_mean,
    bounds,
    correlation,
    of_measure,
    one_sample,
    outcome_counts,
    pick,
    select,
)

from .analysis_tests import EFFECTS, MeanTable, target_pairs, with_eta
from .design import Study

_KEYS = ["measure", "source", "target", "position", "level"]
_BOUNDS = ["bound_low", "bound_high"]
_OF_CHAINS = ("stationary", "eigenvalue", "after_steps")


def across_models(study: Study, estimates: pd.DataFrame) -> Iterator[Record]:
    """Yield the mean of each of the models' estimates, and the tests in which models are units."""
    yield from _averages(study, estimates)
    ratings = of_measure(estimates, "rating")
    yield from _profiles(_table(study, select(ratings, source=None)).means)
    if len(study.sources) > 1:
        by_source = _table(study, select(ratings, source=EACH), by="source")
        yield from target_pairs(by_source, "target pairs")
    if study.has_baseline:
        at_baseline = _table(study, select(ratings, source=study.baseline))
        others = at_baseline.means.drop(columns=study.baseline, errors="ignore")
        # A model stays in every pair, even if it is named like a target.
        table = at_baseline._replace(means=others.reset_index(drop=True))
        for row in target_pairs(table, "baseline pairs"):
            yield row | {"source": study.baseline}
    if study.baseline in study.rated:
        yield from _baseline_target(study, _table(study, of_measure(estimates, "attractiveness")))
    if study.has_coherence:
        yield from _coherence(study, ratings)


def _table(study: Study, estimates: pd.DataFrame, by: str = "model") -> MeanTable:
    """Return the mean estimates and their bounds, with a row for each model or each source."""
    names = study.models if by == "model" else study.sources

    def grid(column: str) -> pd.DataFrame:
        means = estimates.groupby([by, "target"])[column].mean().unstack("target")
        return means.reindex(index=names, columns=study.rated)

    return MeanTable(grid("estimate"), grid("bound_low"), grid("bound_high"))


def _averages(study: Study, estimates: pd.DataFrame) -> Iterator[Record]:
    averaged = estimates[~estimates["measure"].str.startswith(_OF_CHAINS)]
    for levels, own in averaged.groupby(_KEYS, sort=False, dropna=False):
        row = dict(zip(_KEYS, levels, strict=True)) | one_sample(own["estimate"])
        if row["measure"] == "rating" and row["source"] == study.baseline:
            row |= bootstrap_mean(own["estimate"])
        row |= dict.fromkeys(["statistic", "df", "p", "d"], np.nan)
        yield row | dict(own[_BOUNDS].mean(skipna=False)) | {"method": "t over models"}


def _profiles(profiles: pd.DataFrame) -> Iterator[Record]:
    """Yield how models agree and deviate. A profile is a model's mean rating of each target."""
    for one, other in itertools.product(profiles.index, repeat=2):
        r = correlation(profiles.loc[one], profiles.loc[other])
        keys = {"measure": "agreement", "model": one, "other": other}
        yield keys | pick(r, "estimate", "n", "n_missing", "method")
    for target, column in profiles.items():
        keys = {"measure": "deviation", "target": target, "method": "difference"}
        for model, value in (column - column.mean()).items():
            yield keys | {"model": model, "estimate": value} | outcome_counts(column)


def _baseline_target(study: Study, table: MeanTable) -> Iterator[Record]:
    """Yield the baseline's attractiveness against indifference, and against each other target's."""
    baseline, neutral = study.baseline, study.rating.neutral
    keys = {"measure": "attractiveness", "treatment": baseline, "family": "baseline target"}
    means, low, high = (part[baseline] - neutral for part in table)
    row = one_sample(means) | bounds.of_units(low.dropna(), high.dropna())
    yield keys | {"control": "indifference"} | row
    for other in table.means.columns.drop(baseline):
        yield keys | table.paired(baseline, other)


def _coherence(study: Study, ratings: pd.DataFrame) -> Iterator[Record]:
    sound, unsound = study.coherent, study.incoherent
    cells = [(sound, sound), (unsound, sound), (unsound, unsound), (sound, unsound)]
    means = np.array(
        [_table(study, select(ratings, source=source)).means[target] for source, target in cells]
    )
    for term, weights in EFFECTS.items():
        keys = {"measure": "coherence_by_self", "term": term, "family": "coherence"}
        yield keys | with_eta(one_sample(weights @ means)) | {"method": "t over models"}
