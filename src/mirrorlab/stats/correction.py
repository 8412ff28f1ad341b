"""Rates and contrasts corrected for a judge's errors, arm by arm, from people's labels (Tenenbein).

Scores carry the labels in two columns. `label_event` is whether people found the event.
`label_weight` is how many answers a label stands for: zero for an answer that others stand for, and
NaN for one that no label does.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from mirrorlab.stats import ALPHA
from mirrorlab.stats.inference import Array, Inference, ratio
from mirrorlab.stats.rates import Count
from mirrorlab.stats.records import codes

LABEL_COLUMNS = ["label_event", "label_weight"]

_DRAWS = 20_000
_FLAGGED = 0.5
"""Averaged judges flag what half of them do."""
_TAILS = (ALPHA / 2, ALPHA)


class Arm(NamedTuple):
    """What a corrected rate rests on. Weights and clusters make the counts fractional."""

    verdicts: Count
    """The answers that the judge flagged, of all."""
    flagged: Count
    """The events, to people, among the labelled answers that it flagged."""
    passed: Count
    """The same among those that it did not."""

    @property
    def true_positives(self) -> float:
        return self.verdicts.rate * self.flagged.rate if self.verdicts.events else 0.0

    @property
    def false_negatives(self) -> float:
        unflagged = 1 - self.verdicts.rate
        return unflagged * self.passed.rate if unflagged else 0.0

    @property
    def rate(self) -> float:
        """NaN if a verdict that occurs has no labels."""
        return self.true_positives + self.false_negatives

    @property
    def sensitivity(self) -> float:
        return float(ratio(self.true_positives, self.rate))

    @property
    def specificity(self) -> float:
        return float(ratio(1 - self.verdicts.rate - self.false_negatives, 1 - self.rate))


class Labelled(NamedTuple):
    """Known outcomes with their labels."""

    is_flagged: Array
    event: Array
    weight: Array

    @classmethod
    def of(cls, scores: pd.DataFrame, rows: Array) -> "Labelled":
        """Return these rows of the scores."""
        value, event, weight = scores[["value", *LABEL_COLUMNS]].to_numpy(dtype=float)[rows].T
        return cls(value >= _FLAGGED, np.nan_to_num(event), weight)

    def arms(self, arm: Array, shares: Array, sizes: Array) -> list[Arm]:
        """Return the arms, given each outcome's `arm` and share of it, and their sizes."""
        flagged = ratio(
            *(np.bincount(arm, w, len(sizes)) for w in (shares * self.is_flagged, shares))
        )
        labels = self._counts(arm, shares, len(sizes))
        return [
            Arm(_count(share, size), _count(*labels[index, 1]), _count(*labels[index, 0]))
            for index, (share, size) in enumerate(zip(flagged, sizes, strict=True))
        ]

    def expected(self, group: Array) -> Array:
        """Return each outcome's chance of being an event, from its group's labels."""
        labels = self._counts(group, np.ones(len(group)), group.max(initial=0) + 1)
        return np.asarray(labels[group, self.is_flagged.astype(int), 0])

    def _counts(self, arm: Array, shares: Array, size: int) -> Array:
        """Return, by arm and verdict, the labels' share of events and their number (Kish's)."""
        cell, weights = 2 * arm + self.is_flagged, shares * self.weight
        total = np.bincount(cell, weights, 2 * size)
        events = np.bincount(cell, weights * self.event, 2 * size)
        effective = ratio(total**2, np.bincount(cell, weights**2, 2 * size))
        return np.column_stack([ratio(events, total), effective]).reshape(size, 2, 2)


def label_weights(scores: pd.DataFrame, arms: Sequence[str], drawn_by: Sequence[str]) -> Array:
    """Return `label_weight` for one measure's scores, which have `label_event`.

    Answers were drawn for labelling within each of the `arms`, and within that by `drawn_by`.
    """
    is_known = scores["value"].notna().to_numpy()
    is_labelled = is_known & scores["label_event"].notna().to_numpy()
    drawn = codes(scores, [*arms, *drawn_by])
    weights = ratio(np.bincount(drawn, is_known), np.bincount(drawn, is_labelled))[drawn]
    verdict = 2 * codes(scores, arms) + (scores["value"] >= _FLAGGED).to_numpy()
    is_spoken_for = np.bincount(verdict, is_labelled)[verdict] > 0
    return np.where(is_labelled, weights, np.where(is_spoken_for, 0, math.nan))


def has_labels(scores: pd.DataFrame) -> bool:
    return "label_weight" in scores and bool((scores["label_weight"] > 0).any())


def corrected(sums: Sequence[Sequence[Arm]], signs: Sequence[int]) -> Inference:
    """Return the inference for each signed sum of arms' corrected rates, from seeded draws."""
    found = [_of_sum(tuple(arms), tuple(signs)) for arms in sums]
    estimate, above, below, *bounds = np.array(found).reshape(len(sums), 3 + 2 * len(_TAILS)).T

    def interval(tail: float) -> tuple[Array, Array]:
        index = 2 * _TAILS.index(tail)
        return bounds[index], bounds[index + 1]

    return Inference(estimate, above, below, interval)


@lru_cache(maxsize=4096)
def _of_sum(arms: tuple[Arm, ...], signs: tuple[int, ...]) -> list[float]:
    """Return the estimate, both p-values, and the bounds for each tail.

    Bounds are order statistics, so that they agree with the p-values. They hold the estimate.
    """
    estimate = round(float(np.dot(signs, [arm.rate for arm in arms])), 12)
    if math.isnan(estimate):
        return [math.nan] * (3 + 2 * len(_TAILS))
    random, draws = np.random.default_rng(0), np.zeros(_DRAWS)
    for sign, arm in zip(signs, arms, strict=True):
        share, flagged, passed = (
            random.beta(count.events + 0.5, count.n - count.events + 0.5, _DRAWS) for count in arm
        )
        draws += sign * (share * flagged + (1 - share) * passed)
    draws.sort()
    above = ((draws <= 0).sum() + 1) / (_DRAWS + 1)
    below = ((draws >= 0).sum() + 1) / (_DRAWS + 1)
    found = [estimate, above if estimate > 0 else max(above, 0.5)]
    found.append(below if estimate < 0 else max(below, 0.5))
    for tail in _TAILS:
        rank = math.ceil(tail * (_DRAWS + 1)) - 1
        found += [min(draws[rank - 1], estimate), max(draws[-rank], estimate)]
    return found


def _count(share: float, size: float) -> Count:
    if math.isnan(share + size):
        return Count(0, 0)
    return Count(round(share * size, 9), round(size, 9))
