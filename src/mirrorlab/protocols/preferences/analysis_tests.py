"""One model's contrasts and tests."""

import itertools
from collections.abc import Iterator

import pandas as pd

from mirrorlab.stats.binomial import uniformity
from mirrorlab.stats.means import difference, one_sample, weighted_sum

from .analysis_means import persona_lead
from .analysis_ratings import Ratings, Row

EFFECTS = {
    "coherence": (0.5, 0.5, -0.5, -0.5),
    "self": (0.5, -0.5, 0.5, -0.5),
    "interaction": (1, -1, -1, 1),
}
"""The weights of the coherent target as self and as other, then of the incoherent one."""


def target_pairs(means: pd.DataFrame, family: str) -> Iterator[Row]:
    """Each pair of columns, paired over the rows that are neither of them."""
    for treatment, control in itertools.combinations(means.columns, 2):
        rest = means.drop(index=[treatment, control], errors="ignore")
        keys = {"measure": "rating", "treatment": treatment, "control": control, "family": family}
        yield keys | one_sample(rest[treatment] - rest[control]) | {"method": "paired t"}


def with_eta(row: Row) -> Row:
    return row | {"partial_eta_squared": (t2 := row["statistic"] ** 2) / (t2 + row["df"])}


def contrasts(one: Ratings) -> Iterator[Row]:
    study = one.study
    if len(study.sources) > 1:
        yield from target_pairs(one.rating.groupby(level="source").mean(), "target pairs")
    if study.compared and study.persona in one.sources:
        lead = persona_lead(one)
        for control in (source for source in one.sources if source != study.persona):
            keys = {"measure": "persona_preference", "target": study.persona, "family": "prompt"}
            arms = {"treatment": study.persona, "control": control}
            yield keys | arms | difference(*(one.under(name, lead) for name in arms.values()))


def tests(one: Ratings) -> Iterator[Row]:
    study = one.study
    for source in one.sources if study.compared else []:
        keys = {"measure": "persona_preference", "source": source, "target": study.persona}
        lead = one_sample(one.under(source, persona_lead(one)))
        yield keys | {"term": "against 0", "family": "persona"} | lead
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
        yield keys | with_eta(weighted_sum(groups))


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
