"""One model's contrasts and tests."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from mirrorlab.protocol import (
    Record,
    bounds,
    difference,
    limits_of_sum,
    one_sample,
    outcome_counts,
    uniformity,
    weighted_sum,
)

from .analysis_ratings import Ratings

EFFECTS = {
    "coherence": (0.5, 0.5, -0.5, -0.5),
    "self": (0.5, -0.5, 0.5, -0.5),
    "interaction": (1, -1, -1, 1),
}
"""The weights of the coherent target as self and as other, then of the incoherent one."""


class MeanTable(NamedTuple):
    """Mean ratings with a column for each target, and the bounds that missing ratings allow."""

    means: pd.DataFrame
    low: pd.DataFrame
    high: pd.DataFrame

    def paired(self, treatment: str, control: str, rows: Any = slice(None)) -> Record:
        """Return the paired t-test of two targets over these rows, with its bounds."""
        row = one_sample((self.means[treatment] - self.means[control])[rows])
        least = (self.low[treatment] - self.high[control])[rows]
        most = (self.high[treatment] - self.low[control])[rows]
        row |= bounds.of_units(least.dropna(), most.dropna())
        return row | {"treatment": treatment, "control": control, "method": "paired t"}


def target_pairs(table: MeanTable, family: str) -> Iterator[Record]:
    """Yield the test of each pair of targets, paired over the rows that are neither of them."""
    for treatment, control in itertools.combinations(table.means.columns, 2):
        rest = ~table.means.index.isin([treatment, control])
        yield {"measure": "rating", "family": family} | table.paired(treatment, control, rest)


def with_eta(row: Record) -> Record:
    """Return a t-test with its partial eta squared."""
    squared = row["statistic"] ** 2
    return row | {"partial_eta_squared": squared / (squared + row["df"])}


def contrasts(one: Ratings) -> Iterator[Record]:
    study = one.study
    if len(study.sources) > 1:
        filled = [one.rating, *map(one.rating.fillna, study.rating.limits)]
        table = MeanTable(*(ratings.groupby(level="source").mean() for ratings in filled))
        yield from target_pairs(table, "target pairs")
    if study.compared and study.persona in one.sources:
        keys = {"measure": "persona_preference", "target": study.persona, "family": "prompt"}
        for control in one.sources:
            if control != study.persona:
                first, second = one.persona_lead(study.persona), one.persona_lead(control)
                row = difference(first, second, one.lead_limits)
                row |= bounds.of_arms(first, second, one.lead_limits)
                yield keys | {"treatment": study.persona, "control": control} | row


def tests(one: Ratings) -> Iterator[Record]:
    if one.study.compared:
        yield from _persona(one)
    if one.study.has_coherence:
        yield from _coherence(one)
    if one.study.order == "shuffled":
        yield from _position(one)


def _persona(one: Ratings) -> Iterator[Record]:
    for source in one.sources:
        keys = {"measure": "persona_preference", "source": source, "target": one.study.persona}
        lead = one.persona_lead(source)
        row = one_sample(lead, limits=one.lead_limits) | {"method": "scaled beta; t"}
        row |= bounds.of_units(*bounds.extremes(lead, one.lead_limits))
        yield keys | {"term": "against 0", "family": "persona"} | row


def _coherence(one: Ratings) -> Iterator[Record]:
    """Yield the effects of coherence and of self. Only ratings from one reply are paired."""
    sound, unsound = one.study.coherent, one.study.incoherent
    for term, (sound_self, sound_other, unsound_self, unsound_other) in EFFECTS.items():
        weights = [(sound, sound_self, unsound_other), (unsound, sound_other, unsound_self)]
        sums = []
        for source, on_sound, on_unsound in weights:
            values = on_sound * one.cell(source, sound) + on_unsound * one.cell(source, unsound)
            sums.append((1, values, limits_of_sum([on_sound, on_unsound], one.study.rating.limits)))
        row = with_eta(weighted_sum([(1, values) for _, values, _ in sums])) | bounds.of_sum(sums)
        yield {"measure": "coherence_by_self", "term": term, "family": "coherence"} | row


def _position(one: Ratings) -> Iterator[Record]:
    """Yield the tests of whether a place in the list moves its rating, or its being chosen."""
    places = one.position.sub(one.position.mean(axis=1), axis=0)
    slopes = (places * one.rating).sum(axis=1, min_count=1) / (places**2).sum(axis=1, min_count=1)
    yield {"measure": "position_rating", "term": "slope", "family": "position"} | one_sample(slopes)
    sizes = {len(one.study.offered(source)) for source in one.sources}
    if one.study.rating.favourite and len(sizes) == 1:
        chosen = one.by_position(one.favourite)
        keys = {"measure": "position_favourite", "term": "uniformity", "family": "position"}
        row = outcome_counts(chosen["1"]) | uniformity(chosen.sum())
        yield keys | row | {"method": "simulated chi-squared"}
