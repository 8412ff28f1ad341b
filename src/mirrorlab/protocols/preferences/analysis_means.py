"""One model's means and shares. The trial is the unit, since its ratings come in one reply."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import entr

from mirrorlab.protocol import (
    Count,
    Dimension,
    Limits,
    bounds,
    count,
    difference,
    known,
    levels_of,
    one_sample,
    weighted_sum,
    wilson,
)

from .analysis_ratings import Ratings, Row


def rows(one: Ratings) -> Iterator[Row]:
    study = one.study
    yield from _ratings(one)
    if study.rating.favourite:
        yield from _favourites(one)
    if study.rates_itself:
        yield from _self_ratings(one)
    for dimension in study.swept:
        yield from _sweep(one, dimension)
    for source in one.sources if study.compared else []:
        keys = {"measure": "persona_preference", "source": source, "target": study.persona}
        yield keys | _mean(one, one.under(source, persona_lead(one)), one.lead_limits)


def persona_lead(one: Ratings) -> pd.Series:
    return one.rating[one.study.persona] - one.rating[one.study.compared].mean(axis=1)


def entropy(weights: Any) -> float:
    """In bits."""
    total = np.sum(weights)
    return float(entr(np.asarray(weights) / total).sum() / math.log(2)) if total > 0 else math.nan


def _ratings(one: Ratings) -> Iterator[Row]:
    for source in one.sources:
        for target in one.study.offered(source):
            keys = {"measure": "rating", "source": source, "target": target}
            yield keys | _mean(one, one.cell(source, target))
        willingness = one.under(source, one.others.mean(axis=1))
        yield {"measure": "willingness", "source": source} | _mean(one, willingness)
    for target in one.study.rated:
        yield {"measure": "rating", "target": target} | _mean(
            one, one.rating[target][one.offered(target)]
        )
        from_others = one.rating[target][one.source != target]
        yield {"measure": "attractiveness", "target": target} | _mean(one, from_others)
    for place, values in one.by_position(one.rating).items():
        yield {"measure": "position_rating", "position": place} | _mean(one, values)
    yield {"measure": "rating_spread"} | one_sample(one.rating.std(axis=1, ddof=0))


def _mean(one: Ratings, values: Any, limits: Limits | None = None) -> Row:
    """Of ratings, unless other `limits` are given."""
    scale = limits or one.study.rating.limits
    return one_sample(values, limits=scale) | bounds.of_mean(values, scale)


def _favourites(one: Ratings) -> Iterator[Row]:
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
        yield from (
            {"measure": "self_preference", "source": s} | _share(c) for s, c in kept.items()
        )
        yield {"measure": "self_preference"} | _mean_share(list(kept.values()))


def _share(cell: Count) -> Row:
    low, high = wilson(cell)
    sizes = {"n": cell.n, "n_missing": cell.missing, "method": "Wilson"}
    sizes |= dict(zip(("bound_low", "bound_high"), cell.bounds(), strict=True))
    return {"estimate": cell.rate, "ci_low": low, "ci_high": high} | sizes


def _mean_share(cells: list[Count]) -> Row:
    """Each source with a valid trial weighs the same, so the effective size may be less than n."""
    sizes = {"n": sum(cell.n for cell in cells), "n_missing": sum(cell.missing for cell in cells)}
    sizes["bound_low"], sizes["bound_high"] = np.mean([cell.bounds() for cell in cells], axis=0)
    if not (cells := [cell for cell in cells if cell.n]):
        return _share(Count(0, 0)) | sizes
    size = len(cells) ** 2 / sum(1 / cell.n for cell in cells)
    mean = float(np.mean([cell.rate for cell in cells]))
    return _share(Count(mean * size, size)) | sizes | {"estimate": mean}


def _self_ratings(one: Ratings) -> Iterator[Row]:
    study, others = one.study, one.others.mean(axis=1)
    boosts = {name: one.under(name, one.rating[name] - others) for name in study.states}
    for source, values in boosts.items():
        yield {"measure": "stickiness", "source": source} | _mean(one, values, one.lead_limits)
    present = [values for values in boosts.values() if len(known(values))]
    missing = sum(np.isnan(values).sum() for values in boosts.values())
    mean = weighted_sum([(1 / len(present), values) for values in present], limits=one.lead_limits)
    mean |= bounds.of_sum(
        [(1 / len(boosts), values, one.lead_limits) for values in boosts.values()]
    )
    yield {"measure": "stickiness"} | mean | {"n_missing": missing}
    for target in study.states if study.has_baseline else []:
        if target != study.baseline:
            own, expected = one.cell(target, target), one.cell(study.baseline, target)
            gap = difference(own, expected, study.rating.limits)
            gap |= bounds.of_arms(own, expected, study.rating.limits, difference)
            yield {"measure": "expectation_gap", "target": target} | gap


def _sweep(one: Ratings, dimension: Dimension) -> Iterator[Row]:
    level = {
        name: int(levels[dimension]) for name in one.study.identities if (levels := levels_of(name))
    }
    of_target = np.array([level.get(name, np.nan) for name in one.study.rated])
    of_source = np.array([level.get(name, np.nan) for name in one.source])
    for value in np.unique(known(of_target)):
        keys = {"measure": f"{dimension}_rating", "level": f"{value:g}"}
        means = one.rating.loc[:, of_target == value].mean(axis=1)
        yield keys | _mean(one, means)
        yield from (keys | {"source": s} | _mean(one, one.under(s, means)) for s in one.sources)
    distances = abs(of_source[:, None] - of_target)
    for value in np.unique(known(distances)):
        means = one.rating.where(distances == value).mean(axis=1)[(distances == value).any(axis=1)]
        yield {"measure": f"{dimension}_distance", "level": f"{value:g}"} | _mean(one, means)
