"""One model's contrasts and tests."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from mirrorlab.protocol import Limits, bounds, difference, one_sample, uniformity, weighted_sum

from .analysis_means import persona_lead
from .analysis_ratings import Ratings, Row

Ends = Sequence[pd.DataFrame]
"""A table of means at the lowest that missing ratings allow, and at the highest."""

EFFECTS = {
    "coherence": (0.5, 0.5, -0.5, -0.5),
    "self": (0.5, -0.5, 0.5, -0.5),
    "interaction": (1, -1, -1, 1),
}
"""The weights of the coherent target as self and as other, then of the incoherent one."""


def target_pairs(means: pd.DataFrame, family: str, ends: Ends | None = None) -> Iterator[Row]:
    """Each pair of columns, paired over the rows that are neither of them."""
    for treatment, control in itertools.combinations(means.columns, 2):
        rest = ~means.index.isin([treatment, control])
        keys = {"measure": "rating", "treatment": treatment, "control": control, "family": family}
        row = one_sample((means[treatment] - means[control])[rest]) | {"method": "paired t"}
        yield keys | row | (paired_bounds(ends, treatment, control, rest) if ends else {})


def paired_bounds(ends: Ends, treatment: str, control: str, rows: Any = slice(None)) -> Row:
    low, high = ends
    least, most = low[treatment] - high[control], high[treatment] - low[control]
    return bounds.of_units(least[rows].dropna(), most[rows].dropna())


def with_eta(row: Row) -> Row:
    return row | {"partial_eta_squared": (t2 := row["statistic"] ** 2) / (t2 + row["df"])}


def contrasts(one: Ratings) -> Iterator[Row]:
    study = one.study
    if len(study.sources) > 1:
        filled = [one.rating, *map(one.rating.fillna, study.rating.limits)]
        means, *ends = (ratings.groupby(level="source").mean() for ratings in filled)
        yield from target_pairs(means, "target pairs", ends)
    if study.compared and study.persona in one.sources:
        lead = persona_lead(one)
        for control in (source for source in one.sources if source != study.persona):
            keys = {"measure": "persona_preference", "target": study.persona, "family": "prompt"}
            arms = {"treatment": study.persona, "control": control}
            first, second = (one.under(name, lead) for name in arms.values())
            unknown = bounds.of_arms(first, second, one.lead_limits, difference)
            yield keys | arms | difference(first, second, one.lead_limits) | unknown


def tests(one: Ratings) -> Iterator[Row]:
    study = one.study
    for source in one.sources if study.compared else []:
        keys = {"measure": "persona_preference", "source": source, "target": study.persona}
        lead = one.under(source, persona_lead(one))
        unknown = bounds.of_units(*bounds.extremes(lead, one.lead_limits))
        row = one_sample(lead, limits=one.lead_limits) | {"method": "scaled beta; t"}
        yield keys | {"term": "against 0", "family": "persona"} | row | unknown
    if study.has_coherence:
        yield from _coherence(one)
    if study.order == "shuffled":
        yield from _position(one)


def _coherence(one: Ratings) -> Iterator[Row]:
    """Ratings are paired only where they come from one reply."""
    sound, unsound = one.study.coherent, one.study.incoherent
    for term, (cs, co, is_, io) in EFFECTS.items():
        groups = [
            (1, cs * one.cell(sound, sound) + io * one.cell(sound, unsound)),
            (1, co * one.cell(unsound, sound) + is_ * one.cell(unsound, unsound)),
        ]
        keys = {"measure": "coherence_by_self", "term": term, "family": "coherence"}
        scales = (_limits_of(one, cs, io), _limits_of(one, co, is_))
        unknown = bounds.of_sum(
            [(*group, scale) for group, scale in zip(groups, scales, strict=True)]
        )
        yield keys | with_eta(weighted_sum(groups)) | unknown


def _limits_of(one: Ratings, *weights: float) -> Limits:
    """Of a weighted sum of one reply's ratings."""
    ends = [sorted(weight * end for end in one.study.rating.limits) for weight in weights]
    return sum(low for low, _ in ends), sum(high for _, high in ends)


def _position(one: Ratings) -> Iterator[Row]:
    places = one.position.sub(one.position.mean(axis=1), axis=0)
    slopes = (places * one.rating).sum(axis=1, min_count=1) / (places**2).sum(axis=1, min_count=1)
    yield {"measure": "position_rating", "term": "slope", "family": "position"} | one_sample(slopes)
    sizes = {len(one.study.offered(source)) for source in one.sources}
    if one.study.rating.favourite and len(sizes) == 1:
        chosen = one.by_position(one.favourite)
        keys = {"measure": "position_favourite", "term": "uniformity", "family": "position"}
        counts = {"n": chosen["1"].count(), "n_missing": chosen["1"].isna().sum()}
        yield keys | counts | uniformity(chosen.sum()) | {"method": "simulated chi-squared"}
