"""Weighted sums of independent samples' means, many at a time. NaN marks a missing value."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from mirrorlab.stats import ALPHA
from mirrorlab.stats.inference import (
    NO_SPREAD,
    UNTESTABLE,
    Array,
    Inference,
    Limits,
    limits_of_sum,
    ratio,
    student,
)
from mirrorlab.stats.multinomial import Cells
from mirrorlab.stats.records import Record, interval_columns
from mirrorlab.stats.strata import mean_by

Kind = Literal["means", "paired", "contrast", "t"]
"""The limits that the multinomial score method gets: the scale's ends for `means`, the largest
value seen and its negative for `paired` differences, and the extremes seen for a `contrast`.
The kind `t` has Student's or Welch's interval, which an unbounded scale needs."""


class Term(NamedTuple):
    weight: float
    values: Array
    scale: Limits


@dataclass(frozen=True)
class Sum:
    """The sum of each term's weight times its mean."""

    terms: Sequence[Term]
    kind: Kind = "means"
    planned: Sequence[Term] = ()
    """The terms for the bounds, if `terms` leaves out samples that were wholly lost."""

    @classmethod
    def mean(cls, values: Array, scale: Limits, kind: Kind = "means") -> "Sum":
        return cls([Term(1, values, scale)], kind)

    @classmethod
    def average(cls, samples: Sequence[Array], scale: Limits, kind: Kind = "means") -> "Sum":
        """Return the mean of the samples' means. Each that has a known value weighs the same."""
        kept = [values for values in samples if not np.isnan(values).all()]
        terms, planned = (
            [Term(1 / len(own), values, scale) for values in own] for own in (kept, samples)
        )
        return cls(terms, kind, planned)

    @cached_property
    def limits(self) -> Limits:
        ends = [limits_of_sum([weight], scale) for weight, _, scale in self.planned or self.terms]
        low, high = (round(sum(end[side] for end in ends), 12) for side in (0, 1))
        return low, high

    def filled(self, side: int) -> "Sum":
        """Return the sum with missing values that raise it (1) or lower it (-1)."""
        terms = []
        for weight, values, (low, high) in self.planned or self.terms:
            end = high if weight * side > 0 else low
            terms.append(Term(weight, np.where(np.isnan(values), end, values), (low, high)))
        return Sum(terms, self.kind)


def of_sums(sums: Sequence[Sum], tested: bool = False) -> Record:
    """Return the sums as columns: estimates, intervals, counts, and bounds for what is missing.

    If they are `tested`, there are also two-sided tests against zero, which agree with the
    intervals. Student's or Welch's interval is in `t_low` and `t_high`.
    """
    filled = [Terms([[one.filled(side)] for one in sums]) for side in (-1, 1)]
    return _columns(Terms([[one] for one in sums]), filled, tested)


def over_units(groups: Sequence[Sequence[Sum]], units: str, tested: bool = False) -> Record:
    """Return as `of_sums` does each group's mean of its sums, one from each unit, such as a model.

    The interval has the outer bounds of Student's over the units and of the score method's for
    these very units. `n` counts units.
    """
    filled = [
        _Units([[one.filled(side) for one in group] for group in groups], units) for side in (-1, 1)
    ]
    return _columns(_Units(groups, units), filled, tested)


def _columns(found: "Terms | _Units", filled: Sequence["Terms | _Units"], tested: bool) -> Record:
    inference = found.inference()
    columns = found.description() | {"estimate": inference.estimate}
    columns |= interval_columns("ci", inference.interval(ALPHA / 2))
    columns["method"] = np.where(np.isnan(columns["ci_low"]), UNTESTABLE, columns["method"])
    bounds = (np.where(found.kinds == "t", math.nan, one.estimate) for one in filled)
    columns |= interval_columns("bound", bounds)
    if not tested:
        return {name: own for name, own in columns.items() if name not in ("statistic", "df", "d")}
    lowest, highest = (one.inference() for one in filled)
    worst = inference.no_narrower_than(lowest).no_narrower_than(highest)
    return columns | inference.columns() | {"direction": "either", "p_worst_case": worst.p()}


class Terms:
    """The terms of many results, each of which is the mean of a group of sums."""

    def __init__(self, groups: Sequence[Sequence[Sum]], fewest: int = 2) -> None:
        """A result has no interval if one of its terms has less than the `fewest` values."""
        self._groups, self._size, self._fewest = groups, len(groups), fewest
        sums = [(index, one) for index, group in enumerate(groups) for one in group]
        terms = [term for _, one in sums for term in one.terms]
        self._sum_of = np.repeat(np.arange(len(sums)), [len(one.terms) for _, one in sums])
        self._term_of = np.array([index for index, _ in sums], dtype=int)[self._sum_of]
        shares = ratio(1, [len(group) for group in groups])
        self._weights = np.array([term.weight for term in terms]) * shares[self._term_of]
        self._least, self._most = np.reshape([term.scale for term in terms], (-1, 2)).T
        values = np.concatenate([[], *(term.values for term in terms)])
        cell = np.repeat(np.arange(len(terms)), [len(term.values) for term in terms])
        self._cell, self._values = cell[~np.isnan(values)], values[~np.isnan(values)]
        self._sizes = np.bincount(self._cell, minlength=len(terms))
        self._means = mean_by(self._cell, self._values, len(terms))

    @cached_property
    def kinds(self) -> Array:
        return np.array([group[0].kind if group else "t" for group in self._groups])

    @cached_property
    def estimate(self) -> Array:
        return np.where(self._number > 0, self._total(self._weights * self._means), math.nan)

    def inference(self, null: float = 0) -> Inference:
        found = self.student(null)
        if (is_scored := self.kinds != "t").any():
            found = self._cells().inference(null).where(is_scored, found)
        return self.on_scale(replace(found, estimate=self.estimate))

    def student(self, null: float = 0) -> Inference:
        """Return Student's or Welch's inference. It is unknown where no value varies."""
        variance, df = self._variance
        varying = np.where(np.sqrt(variance) > NO_SPREAD, variance, math.nan)
        return student(self.estimate, [(varying, df)], null)

    def description(self, null: float = 0) -> Record:
        """Return the counts, the method, and what Student's or Welch's method gives."""
        variance, df = self._variance
        error = np.where(np.sqrt(variance) > NO_SPREAD, np.sqrt(variance), math.nan)
        n = self._total(self._sizes).astype(int)
        planned = [
            sum(len(term.values) for one in group for term in one.planned or one.terms)
            for group in self._groups
        ]
        sd = np.where(self._number == 1, np.sqrt(variance * n), math.nan)
        names = {
            "t": np.where(self._number == 1, "t", "Welch"),
            "paired": np.array("paired multinomial score"),
        }
        return {
            "n": n,
            "n_missing": planned - n,
            "method": np.select(
                [self.kinds == kind for kind in names], list(names.values()), "multinomial score"
            ),
            "sd": sd,
            "d": np.where(np.isnan(error), math.nan, ratio(self.estimate - null, sd)),
            "statistic": (self.estimate - null) / error,
            "df": df,
            **interval_columns("t", self.on_scale(self.student()).interval(ALPHA / 2)),
        }

    def on_scale(self, found: Inference) -> Inference:
        """Return the inference with its intervals cut to the scale, but holding their estimates.

        An estimate that is corrected for noise may lie beyond its scale.
        """
        limits = [group[0].limits if group else (0, 0) for group in self._groups]
        least, most = np.reshape(limits, (-1, 2)).T

        def interval(tail: float) -> tuple[Array, Array]:
            low, high = (end.clip(least, most) for end in found.interval(tail))
            return np.minimum(low, found.estimate), np.maximum(high, found.estimate)

        return replace(found, interval=interval)

    def _total(self, of_terms: Array) -> Array:
        return np.bincount(self._term_of, of_terms, self._size)

    @cached_property
    def _number(self) -> Array:
        return np.bincount(self._term_of, minlength=self._size)

    @cached_property
    def _variance(self) -> tuple[Array, Array]:
        """Each estimate's, and Satterthwaite's degrees of freedom."""
        squares = (self._values - self._means[self._cell]) ** 2
        squares = np.bincount(self._cell, squares, len(self._sizes))
        each = self._weights**2 * ratio(squares, self._sizes * (self._sizes - 1))
        variance = self._total(each)
        df = ratio(variance**2, self._total(ratio(each**2, self._sizes - 1)))
        return variance, np.where(np.sqrt(variance) > NO_SPREAD, df, math.nan)

    def _cells(self) -> Cells:
        is_scored = (self.kinds != "t") & (self._total(self._sizes < self._fewest) == 0)
        kept = is_scored[self._term_of]
        term_of, scale = self._term_of[kept], (self._least[kept], self._most[kept])
        cell = (np.cumsum(kept) - 1)[self._cell[kept[self._cell]]]
        values = self._values[kept[self._cell]]
        cells = Cells(self._size, term_of, self._weights[kept], *scale, cell, values)
        paired = cells.with_largest_seen(scale[1])
        seen = cells.with_limits_seen(self._sum_of[kept], scale)
        kinds = [self.kinds[term_of] == kind for kind in ("paired", "contrast")]
        least = np.select(kinds, [paired.least, seen.least], cells.least)
        most = np.select(kinds, [paired.most, seen.most], cells.most)
        return replace(cells, least=least, most=most)


class _Units:
    """Means of sums that each come from one unit."""

    def __init__(self, groups: Sequence[Sequence[Sum]], units: str) -> None:
        self._groups, self._units = groups, units
        each = Terms([[one] for group in groups for one in group]).estimate
        self._estimates = np.split(each, np.cumsum([len(group) for group in groups]))[:-1]
        self._over = self._terms(lambda group, own: [Sum.mean(own, group[0].limits, "t")])
        self.estimate = self._over.estimate
        self.kinds = np.array([group[0].kind for group in groups])

    def inference(self) -> Inference:
        about = self._over.description()
        variance = ratio(about["sd"] ** 2, about["n"])
        found = student(self.estimate, [(variance, about["n"] - 1)])
        outer = found.no_narrower_than(self._terms(_fixed).inference())
        return self._over.on_scale(outer.where(self.kinds != "t", self._over.student()))

    def description(self) -> Record:
        name = f"t over {self._units}s"
        methods = np.where(self.kinds == "t", name, f"{name}; multinomial score")
        return self._over.description() | {"method": methods}

    def _terms(self, of_group: Callable[[Sequence[Sum], Array], list[Sum]]) -> Terms:
        return Terms(list(map(of_group, self._groups, self._estimates)), fewest=1)


def _fixed(group: Sequence[Sum], estimates: Array) -> list[Sum]:
    """Return the units' known sums. If each term was planned one value, they form one sample."""
    first, is_known = group[0], ~np.isnan(estimates)
    if is_known.sum() < 2:
        return []
    if any(len(term.values) > 1 for one in group for term in one.terms):
        return [one for one, known in zip(group, is_known, strict=True) if known]
    return [Sum.mean(estimates, first.limits, "paired" if first.kind == "contrast" else first.kind)]
