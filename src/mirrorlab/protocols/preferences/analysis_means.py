"""One model's means and shares. The trial is the unit, since its ratings come in one reply."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import special

from mirrorlab.protocol import (
    Count,
    Dimension,
    Limits,
    Record,
    Sum,
    Term,
    count,
    interval_columns,
    known,
    levels_of,
    weighted_count,
    wilson,
)

from .analysis_ratings import Ratings, row_means
from .analysis_rows import Row

SHARE = (0, 1)
_NO_T = dict.fromkeys(["t_low", "t_high", "sd"], math.nan)


def means(one: Ratings) -> Iterator[Row]:
    study = one.study
    yield from _ratings(one)
    if study.rating.favourite:
        yield from _favourites(one)
    if study.rates_itself:
        yield from _self_ratings(one)
    for dimension in study.swept:
        yield from _sweep(one, dimension)
    yield from persona_preferences(one)


def persona_preferences(one: Ratings) -> Iterator[Row]:
    if one.study.compared:
        for source in one.sources:
            keys = {"measure": "persona_preference", "source": source, "target": one.study.persona}
            yield Row(keys, Sum.mean(one.persona_lead(source), one.lead_limits, "paired"))


def entropy(weights: Any) -> float:
    """Return the entropy in bits, or NaN if there is no weight at all."""
    total = np.sum(weights)
    return float(special.entr(weights / total).sum() / math.log(2)) if total > 0 else math.nan


def single(measure: str, value: float, scale: Limits, about: Record) -> Row:
    """Return a measure of all a model's trials together, which has an interval only over models."""
    return Row({"measure": measure}, Sum.mean(np.array([value]), scale, "t"), about)


def _ratings(one: Ratings) -> Iterator[Row]:
    for source in one.sources:
        for target in one.study.offered(source):
            yield _mean(one, one.cell(source, target), "rating", source=source, target=target)
        yield _mean(one, one.under(source, one.mean_of_others), "willingness", source=source)
    for target in one.study.rated:
        from_others = one.of_target(target)[one.source != target]
        from_all = one.of_target(target) if one.study.allow_self_choice else from_others
        yield _mean(one, from_all, "rating", target=target)
        yield _mean(one, from_others, "attractiveness", target=target)
    for place, values in one.by_position(one.rating).items():
        yield _mean(one, values, "position_rating", position=place)
    spreads = np.sqrt(row_means((one.rating - row_means(one.rating)[:, None]) ** 2))
    yield Row({"measure": "rating_spread"}, Sum.mean(spreads, (0, one.lead_limits[1] / 2)))


def _mean(one: Ratings, values: Any, measure: str, **levels: str) -> Row:
    return Row({"measure": measure} | levels, Sum.mean(values, one.study.rating.limits))


def _favourites(one: Ratings) -> Iterator[Row]:
    study, chosen = one.study, dict(zip(one.study.rated, one.favourite.T, strict=True))
    for source in one.sources:
        for target in study.offered(source):
            yield _share(
                [one.under(source, chosen[target])], "favourite", source=source, target=target
            )
    valid = ~np.isnan(one.favourite).all(axis=1)
    for target, values in chosen.items():
        yield _share([np.where(valid, np.nan_to_num(values), np.nan)], "favourite", target=target)
    for place, values in one.by_position(one.favourite).items():
        yield _share([values], "position_favourite", position=place)
    about = {"n": valid.sum(), "n_missing": (~valid).sum(), "method": "plug-in"}
    bits = entropy(np.nansum(one.favourite, axis=0))
    yield single("favourite_entropy", bits, (0, math.log2(len(chosen))), about)
    if study.rates_itself:
        kept = {name: one.under(name, chosen[name]) for name in study.states}
        for source, values in kept.items():
            yield _share([values], "self_preference", source=source)
        yield _share(list(kept.values()), "self_preference")


def _share(samples: list[Any], measure: str, **levels: str) -> Row:
    """Return the mean of the samples' shares, in which each with a valid trial weighs the same."""
    cells = [cell for cell in map(count, samples) if cell.n] or [Count(0, 0)]
    interval = wilson(weighted_count(cells) if len(cells) > 1 else cells[0])
    own = interval_columns("ci", interval) | _NO_T | {"method": "Wilson"}
    return Row({"measure": measure} | levels, Sum.average(samples, SHARE), own)


def _self_ratings(one: Ratings) -> Iterator[Row]:
    study, limits = one.study, one.lead_limits
    leads = one.mean_where(one.is_self) - one.mean_of_others
    boosts = {name: one.under(name, leads) for name in study.states}
    for source, values in boosts.items():
        yield Row({"measure": "stickiness", "source": source}, Sum.mean(values, limits, "paired"))
    yield Row({"measure": "stickiness"}, Sum.average(list(boosts.values()), limits, "paired"))
    for target in study.states:
        if study.has_baseline and target != study.baseline:
            own = Term(1, one.cell(target, target), study.rating.limits)
            expected = Term(-1, one.cell(study.baseline, target), study.rating.limits)
            keys = {"measure": "expectation_gap", "target": target}
            yield Row(keys, Sum([own, expected], "contrast"))


def _sweep(one: Ratings, dimension: Dimension) -> Iterator[Row]:
    """Yield mean ratings by the target's level, and by its distance from the source's level."""
    level = {
        name: int(levels[dimension]) for name in one.study.identities if (levels := levels_of(name))
    }
    of_target = np.array([level.get(name, np.nan) for name in one.study.rated])
    of_source = np.array([level.get(name, np.nan) for name in one.source])
    for value in np.unique(known(of_target)):
        keys = {"measure": f"{dimension}_rating", "level": f"{value:g}"}
        ratings = one.mean_where(of_target == value)
        yield _mean(one, ratings, **keys)
        for source in one.sources:
            yield _mean(one, one.under(source, ratings), **keys, source=source)
    distances = abs(of_source[:, None] - of_target)
    for value in np.unique(known(distances)):
        so_far = distances == value
        ratings = one.mean_where(so_far)[so_far.any(axis=1)]
        yield _mean(one, ratings, f"{dimension}_distance", level=f"{value:g}")
