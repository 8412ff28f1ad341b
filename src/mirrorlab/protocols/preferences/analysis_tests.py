"""One model's tests."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from mirrorlab.protocol import UNTESTABLE, Record, Sum, Term, count, uniformity

from .analysis_means import persona_preferences
from .analysis_ratings import Ratings, row_means
from .analysis_rows import Row

COHERENCE = "coherence_by_self"


def tests(one: Ratings) -> Iterator[Row]:
    for row in persona_preferences(one):
        yield row._replace(keys=row.keys | {"term": "against 0", "family": "persona"})
    if one.study.has_coherence:
        yield from _coherence(one)
    if one.study.order == "shuffled":
        yield _slope(one)


def with_eta(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the tests, with partial eta squared for the effects of coherence and self."""
    if rows.empty:
        return rows
    squared = rows["statistic"].where(rows["measure"] == COHERENCE) ** 2
    return rows.assign(partial_eta_squared=squared / (squared + rows["df"]))


def _coherence(one: Ratings) -> Iterator[Row]:
    """Yield the effects of coherence and of self. Only ratings from one reply are paired.

    Coherence is the mean of the two sources' gaps between the targets, and self is half their
    difference. The interaction is the difference between the sources' totals.
    """
    pair = one.study.coherent, one.study.incoherent
    sound, unsound = map(one.of_target, pair)
    gaps = [one.under(source, sound - unsound) for source in pair]
    totals = [one.under(source, sound + unsound) for source in pair]
    low, high = one.study.rating.limits
    of_gap, of_total = one.lead_limits, (2 * low, 2 * high)
    effects = {
        "coherence": Sum([Term(0.5, gaps[0], of_gap), Term(0.5, gaps[1], of_gap)], "paired"),
        "self": Sum([Term(0.5, gaps[0], of_gap), Term(-0.5, gaps[1], of_gap)], "contrast"),
        "interaction": Sum(
            [Term(1, totals[0], of_total), Term(-1, totals[1], of_total)], "contrast"
        ),
    }
    for term, effect in effects.items():
        yield Row({"measure": COHERENCE, "term": term, "family": "coherence"}, effect)


def _slope(one: Ratings) -> Row:
    """Return the mean over trials of the change in rating for each place down the list."""
    places = one.position - row_means(one.position)[:, None]
    slopes = row_means(places * one.rating) / row_means(places**2)
    fewest = min(len(one.study.offered(source)) for source in one.sources)
    centred = np.arange(fewest) - (fewest - 1) / 2
    steepest = one.lead_limits[1] * centred.clip(0).sum() / (centred**2).sum()
    keys = {"measure": "position_rating", "term": "slope", "family": "position"}
    return Row(keys, Sum.mean(slopes, (-steepest, steepest), "paired"))


def uniform_places(one: Ratings) -> Iterator[Record]:
    """Yield the test of whether each place in the list is as often the favourite's."""
    study = one.study
    sizes = {len(study.offered(source)) for source in one.sources}
    if study.order == "shuffled" and study.rating.favourite and len(sizes) == 1:
        places = [count(values) for values in one.by_position(one.favourite).values()]
        found = uniformity([place.events for place in places])
        keys = {"measure": "position_favourite", "term": "uniformity", "family": "position"}
        method = "simulated chi-squared" if found else UNTESTABLE
        yield keys | found | {"n": places[0].n, "n_missing": places[0].missing, "method": method}
