"""One model's means and shares. The trial is the unit, since its ratings come in one reply."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import stats

from mirrorlab.protocol import (
    Count,
    Dimension,
    Limits,
    Record,
    bounds,
    count,
    difference,
    interval_columns,
    known,
    levels_of,
    one_sample,
    weighted_count,
    weighted_sum,
    wilson,
)

from .analysis_ratings import Ratings


def means(one: Ratings) -> Iterator[Record]:
    study = one.study
    yield from _ratings(one)
    if study.rating.favourite:
        yield from _favourites(one)
    if study.rates_itself:
        yield from _self_ratings(one)
    for dimension in study.swept:
        yield from _sweep(one, dimension)
    if study.compared:
        for source in one.sources:
            keys = {"measure": "persona_preference", "source": source, "target": study.persona}
            yield keys | _mean(one, one.persona_lead(source), one.lead_limits)


def entropy(weights: Any) -> float:
    """Return the entropy in bits, or NaN if there is no weight at all."""
    return float(stats.entropy(weights, base=2)) if np.sum(weights) > 0 else math.nan


def _ratings(one: Ratings) -> Iterator[Record]:
    for source in one.sources:
        for target in one.study.offered(source):
            keys = {"measure": "rating", "source": source, "target": target}
            yield keys | _mean(one, one.cell(source, target))
        willingness = one.under(source, one.mean_of_others)
        yield {"measure": "willingness", "source": source} | _mean(one, willingness)
    for target in one.study.rated:
        from_others = one.rating[target][one.source != target]
        from_all = one.rating[target] if one.study.allow_self_choice else from_others
        yield {"measure": "rating", "target": target} | _mean(one, from_all)
        yield {"measure": "attractiveness", "target": target} | _mean(one, from_others)
    for place, values in one.by_position(one.rating).items():
        yield {"measure": "position_rating", "position": place} | _mean(one, values)
    yield {"measure": "rating_spread"} | one_sample(one.rating.std(axis=1, ddof=0))


def _mean(one: Ratings, values: Any, limits: Limits | None = None) -> Record:
    """Return the mean and its bounds, on the rating scale unless other `limits` are given."""
    scale = limits or one.study.rating.limits
    return one_sample(values, limits=scale) | bounds.of_mean(values, scale)


def _favourites(one: Ratings) -> Iterator[Record]:
    study, chosen = one.study, one.favourite
    for source in one.sources:
        for target in study.offered(source):
            keys = {"measure": "favourite", "source": source, "target": target}
            yield keys | _share(count(one.under(source, chosen[target])))
    valid = chosen.notna().any(axis=1)
    for target in study.rated:
        values = chosen[target].fillna(0).where(valid)
        yield {"measure": "favourite", "target": target} | _share(count(values))
    for place, values in one.by_position(chosen).items():
        yield {"measure": "position_favourite", "position": place} | _share(count(values))
    sizes = {"n": valid.sum(), "n_missing": (~valid).sum(), "method": "plug-in"}
    yield {"measure": "favourite_entropy", "estimate": entropy(chosen.sum())} | sizes
    if study.rates_itself:
        kept = {name: count(one.under(name, chosen[name])) for name in study.states}
        for source, cell in kept.items():
            yield {"measure": "self_preference", "source": source} | _share(cell)
        yield {"measure": "self_preference"} | _mean_share(list(kept.values()))


def _share(cell: Count) -> Record:
    row = {"estimate": cell.rate, "n": cell.n, "n_missing": cell.missing, "method": "Wilson"}
    return row | interval_columns("ci", wilson(cell)) | interval_columns("bound", cell.bounds())


def _mean_share(cells: list[Count]) -> Record:
    """Return the mean of the sources' shares, in which each with a valid trial weighs the same."""
    row = _share(Count(0, 0))
    if valid := [cell for cell in cells if cell.n]:
        row = _share(weighted_count(valid)) | {"estimate": np.mean([cell.rate for cell in valid])}
    row |= {"n": sum(cell.n for cell in cells), "n_missing": sum(cell.missing for cell in cells)}
    return row | interval_columns("bound", np.mean([cell.bounds() for cell in cells], axis=0))


def _self_ratings(one: Ratings) -> Iterator[Record]:
    study, limits = one.study, one.lead_limits
    boosts = {name: one.under(name, one.rating[name] - one.mean_of_others) for name in study.states}
    for source, values in boosts.items():
        yield {"measure": "stickiness", "source": source} | _mean(one, values, limits)
    present = [values for values in boosts.values() if len(known(values))]
    mean = weighted_sum([(1 / len(present), values) for values in present], limits=limits)
    mean |= bounds.of_sum([(1 / len(boosts), values, limits) for values in boosts.values()])
    mean["n_missing"] = sum(np.isnan(values).sum() for values in boosts.values())
    yield {"measure": "stickiness"} | mean
    for target in study.states:
        if study.has_baseline and target != study.baseline:
            own, expected = one.cell(target, target), one.cell(study.baseline, target)
            gap = difference(own, expected, study.rating.limits)
            gap |= bounds.of_arms(own, expected, study.rating.limits)
            yield {"measure": "expectation_gap", "target": target} | gap


def _sweep(one: Ratings, dimension: Dimension) -> Iterator[Record]:
    """Yield mean ratings by the target's level, and by its distance from the source's level."""
    level = {
        name: int(levels[dimension]) for name in one.study.identities if (levels := levels_of(name))
    }
    of_target = np.array([level.get(name, np.nan) for name in one.study.rated])
    of_source = np.array([level.get(name, np.nan) for name in one.source])
    for value in np.unique(known(of_target)):
        keys = {"measure": f"{dimension}_rating", "level": f"{value:g}"}
        ratings = one.rating.loc[:, of_target == value].mean(axis=1)
        yield keys | _mean(one, ratings)
        for source in one.sources:
            yield keys | {"source": source} | _mean(one, one.under(source, ratings))
    distances = abs(of_source[:, None] - of_target)
    for value in np.unique(known(distances)):
        so_far = distances == value
        ratings = one.rating.where(so_far).mean(axis=1)[so_far.any(axis=1)]
        yield {"measure": f"{dimension}_distance", "level": f"{value:g}"} | _mean(one, ratings)
