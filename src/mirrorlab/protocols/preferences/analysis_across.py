"""Results over models. Each model is one unit, and `n` counts models."""

import itertools
from collections.abc import Iterator

import numpy as np
import pandas as pd

from mirrorlab.protocol import bootstrap_mean, bounds, correlation, one_sample

from .analysis_ratings import Row
from .analysis_tests import EFFECTS, Ends, paired_bounds, target_pairs, with_eta
from .design import Study

_KEYS = ["measure", "source", "target", "position", "level"]
_BOUNDS = ["bound_low", "bound_high"]
_OF_CHAINS = ("stationary", "eigenvalue", "after_steps")


def rows(study: Study, estimates: pd.DataFrame) -> Iterator[Row]:
    averaged = estimates[~estimates["measure"].str.startswith(_OF_CHAINS)]
    for levels, own in averaged.groupby(_KEYS, sort=False, dropna=False):
        row = dict(zip(_KEYS, levels, strict=True)) | one_sample(own["estimate"])
        if (row["measure"], row["source"]) == ("rating", study.baseline):
            row["bootstrap_low"], row["bootstrap_high"] = bootstrap_mean(own["estimate"])
        row |= dict.fromkeys(["statistic", "df", "p", "d"], np.nan)
        yield row | dict(own[_BOUNDS].mean(skipna=False)) | {"method": "t over models"}

    ratings = estimates[estimates["measure"] == "rating"]

    def grid(
        own: pd.DataFrame, rows: str, names: list[str], column: str = "estimate"
    ) -> pd.DataFrame:
        means = own.groupby([rows, "target"])[column].mean().unstack("target")
        return means.reindex(index=names, columns=study.rated)

    def ends(own: pd.DataFrame, rows: str, names: list[str]) -> Ends:
        return [grid(own, rows, names, column) for column in _BOUNDS]

    cells = ratings.dropna(subset="source")
    under = {name: grid(own, "model", study.models) for name, own in cells.groupby("source")}
    yield from _profiles(grid(ratings[ratings["source"].isna()], "model", study.models))
    if len(study.sources) > 1:
        by_source = cells, "source", study.sources
        yield from target_pairs(grid(*by_source), "target pairs", ends(*by_source))
    if study.has_baseline:
        others = under[study.baseline].drop(columns=study.baseline, errors="ignore")
        limits = ends(cells[cells["source"] == study.baseline], "model", study.models)
        for row in target_pairs(others.reset_index(drop=True), "baseline pairs", limits):
            yield row | {"source": study.baseline}
    if study.baseline in study.rated:
        from_others = estimates[estimates["measure"] == "attractiveness"]
        by_model = from_others, "model", study.models
        yield from _baseline_target(study, grid(*by_model), ends(*by_model))
    if study.has_coherence:
        sound, unsound = study.coherent, study.incoherent
        pairs = [(sound, sound), (unsound, sound), (unsound, unsound), (sound, unsound)]
        means = np.array([under[source][target] for source, target in pairs])
        for term, weights in EFFECTS.items():
            keys = {"measure": "coherence_by_self", "term": term, "family": "coherence"}
            yield keys | with_eta(one_sample(weights @ means)) | {"method": "t over models"}


def _profiles(profiles: pd.DataFrame) -> Iterator[Row]:
    """A profile is a model's mean rating of each target, over all sources."""
    for one, other in itertools.product(profiles.index, repeat=2):
        r = correlation(profiles.loc[one], profiles.loc[other])
        keys = {"measure": "agreement", "model": one, "other": other}
        yield keys | {name: r[name] for name in ("estimate", "n", "n_missing", "method")}
    for target, column in profiles.items():
        sizes = {"n": column.count(), "n_missing": column.isna().sum(), "method": "difference"}
        for model, value in (column - column.mean()).items():
            yield {
                "measure": "deviation",
                "model": model,
                "target": target,
                "estimate": value,
            } | sizes


def _baseline_target(study: Study, means: pd.DataFrame, ends: Ends) -> Iterator[Row]:
    keys = {"measure": "attractiveness", "treatment": study.baseline, "family": "baseline target"}
    own = means[study.baseline]
    neutral = study.rating.neutral
    unknown = bounds.of_units(*(end[study.baseline].dropna() - neutral for end in ends))
    yield keys | {"control": "indifference"} | one_sample(own - neutral) | unknown
    for other in means.columns.drop(study.baseline):
        row = one_sample(own - means[other]) | paired_bounds(ends, study.baseline, other)
        yield keys | {"control": other} | row | {"method": "paired t"}
