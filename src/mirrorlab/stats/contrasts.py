"""Contrasts from a frame of scores: a row for each, with all that may be claimed of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mirrorlab.stats import clusters
from mirrorlab.stats.correction import Labelled, corrected, has_labels
from mirrorlab.stats.generalising import OverUnits, over_crossed, over_nested
from mirrorlab.stats.inference import (
    UNTESTABLE,
    Array,
    Direction,
    Inference,
    Limits,
    ratio,
    student,
)
from mirrorlab.stats.records import Record, codes, levels_at
from mirrorlab.stats.spending import Looks
from mirrorlab.stats.strata import Strata, indexed

_BESIDE = {"ci_low": "low", "ci_high": "high", "p": "p", "p_two_sided": "p_two_sided"}
_BESIDE |= {"opposite": "opposite"}
"""The columns of a result that stands beside a row's own, and their endings."""


@dataclass(frozen=True)
class Layout:
    """How outcomes are compared. Every name is a column of the scores."""

    by: Sequence[str] = ()
    """Each combination of these gets its own row."""
    strata: Sequence[str] = ()
    """Outcomes are compared only where these are alike: name every other factor."""
    scale: Limits | None = None
    """The ends of a score's scale, which may be infinite. None for outcomes from 0 to 1."""
    over: str | None = None
    """Such as `probe`. The `general_` columns generalise over its levels."""
    units: str | None = None
    """What a claim is about, such as `model`. If it is no stratum, each belongs to one arm."""
    blocks: Sequence[str] = ()
    """Where each stratum is one pair, the pairs that these columns put together form a sample."""
    may_pool: bool = False
    """Whether a cell of one score is kept, by taking the pooled within-cell variance."""


def compare(
    scores: pd.DataFrame,
    factor: str,
    pairs: Sequence[tuple[str, str]],
    direction: Direction = "either",
    **layout: Any,
) -> pd.DataFrame:
    """Return a row for each (treatment, control) pair of a factor's levels. See `Layout`.

    For example, `compare(scores, "tone", [("curt", "polite")], by=["measure", "model"],
    strata=["probe"], over="probe")`.
    """
    return Comparison.of_pairs(scores, factor, pairs, Layout(**layout)).rows(direction)


def interaction(
    scores: pd.DataFrame,
    first: tuple[str, str, str],
    second: tuple[str, str, str],
    direction: Direction = "either",
    **layout: Any,
) -> pd.DataFrame:
    """Return the first factor's effect under the second's treatment, less that under its control.

    Each is given as (factor, treatment, control).
    """
    arms = [(one, other) for other in second[1:] for one in first[1:]]
    keys = {"term": f"{first[0]} × {second[0]}"}
    factors, signs = [first[0], second[0]], [1, -1, -1, 1]
    return Comparison.of(scores, factors, [(keys, arms)], signs, Layout(**layout)).rows(direction)


@dataclass(frozen=True)
class Comparison:
    """Contrasts that share a layout."""

    scores: pd.DataFrame
    layout: Layout
    keys: pd.DataFrame
    """The levels that each contrast is about."""
    strata: Strata
    rows_of: Array
    """Each outcome's place in the scores."""
    _coded: dict[tuple[str, ...], Array] = field(default_factory=dict)
    _means: dict[tuple[str, str | None], OverUnits] = field(default_factory=dict, init=False)

    @classmethod
    def of_pairs(
        cls, scores: pd.DataFrame, factor: str, pairs: Sequence[tuple[str, str]], layout: Layout
    ) -> "Comparison":
        sums = [({"treatment": a, "control": b}, [(a,), (b,)]) for a, b in pairs]
        return cls.of(scores, [factor], sums, [1, -1], layout)

    @classmethod
    def of(
        cls,
        scores: pd.DataFrame,
        factors: Sequence[str],
        sums: Sequence[tuple[Record, Sequence[tuple[str, ...]]]],
        signs: Sequence[int],
        layout: Layout,
    ) -> "Comparison":
        """Return `sums`, each given by its keys and its arms' levels, where all arms occur."""
        level = codes(scores, factors)
        firsts = levels_at(scores, factors, indexed(level)[1]).itertuples(index=False, name=None)
        numbers = {levels: number for number, levels in enumerate(firsts)}
        parts = [np.empty((3, 0), dtype=int)]
        for index, (_, arms) in enumerate(sums):
            for arm, levels in enumerate(arms):
                own = np.flatnonzero(level == numbers.get(levels))
                parts.append(np.array([own, np.full_like(own, index), np.full_like(own, arm)]))
        rows, which, arm = outcomes = np.hstack(parts)

        group = codes(scores, layout.by)
        contrast, _ = indexed(group[rows], which)
        arms_met = np.bincount(contrast[indexed(contrast, arm)[1]])
        rows, which, arm = outcomes[:, arms_met[contrast] == len(signs)]
        contrast, first = indexed(group[rows], which)
        named = pd.DataFrame([own for own, _ in sums])
        keys = levels_at(scores, layout.by, rows[first])
        keys = keys.join(levels_at(named, list(named), which[first]))

        stratum, first = indexed(contrast, codes(scores, layout.strata)[rows])
        block, _ = indexed(contrast[first], codes(scores, layout.blocks)[rows[first]])
        values = scores["value"].to_numpy(dtype=float)[rows]
        strata = Strata(
            np.array(signs), layout.scale, len(keys), contrast[first], block, stratum, arm, values
        )
        return cls(scores, layout, keys, replace(strata, may_pool=layout.may_pool), rows)

    def only(self, kept: Array) -> "Comparison":
        """Return the same contrasts of these outcomes alone."""
        own = {name: getattr(self.strata, name)[kept] for name in ("stratum", "arm", "values")}
        return replace(self, strata=replace(self.strata, **own), rows_of=self.rows_of[kept])

    def rows(self, direction: Direction) -> pd.DataFrame:
        """Return the contrasts, as docs/statistics.md describes their columns."""
        columns: Record = {"direction": direction, **self.inference.columns(direction)}
        columns |= self._about() | self.counts() | self._whatever_is_missing(direction)
        columns |= self._looks.columns()
        if self.layout.units:
            columns |= _beside("stratified", self._stratified, direction)
        if self.layout.over:
            columns |= self._general(direction)
        if has_labels(self.scores):
            columns |= self._corrected(direction)
        return pd.concat([self.keys, pd.DataFrame(columns, self.keys.index)], axis=1)

    def in_brief(self, direction: Direction) -> pd.DataFrame:
        """Return the estimates with their intervals, tests and counts."""
        is_share = self.layout.scale in (None, (0, 1))
        found = self.inference.columns(direction) | self.counts() | {"is_share": is_share}
        return self.keys.assign(**found | self._looks.columns())

    def tests(self, direction: Direction) -> pd.DataFrame:
        """Return the estimates and p-values alone, which is quicker."""
        found = {"estimate": self.inference.estimate, "p": self.inference.p(direction)}
        return self.keys.assign(**found, method=self._methods())

    @cached_property
    def inference(self) -> Inference:
        """With the layout's units as the units, if it has any."""
        fixed = self._stratified
        return self._widened(self._over_units(), fixed) if self.layout.units else fixed

    @cached_property
    def _stratified(self) -> Inference:
        return self._looks.repeated(self._independent.inference)

    @cached_property
    def _looks(self) -> Looks:
        strata = self.strata
        return Looks.of(self.scores, self.rows_of, strata.contrast[strata.stratum], strata.size)

    def _codes(self, *columns: str) -> Array:
        """Return the number of each outcome's levels."""
        if columns not in self._coded:
            self._coded[columns] = codes(self.scores, columns)
        return np.asarray(self._coded[columns][self.rows_of])

    @cached_property
    def _independent(self) -> Strata:
        """The strata or, where outcomes of one arm share a cluster, the clusters' means."""
        strata, cluster = self.strata, self._codes("cluster")
        contrast = strata.contrast[strata.stratum]
        in_arms = len(indexed(contrast, strata.arm, cluster)[1])
        if in_arms == len(cluster):
            return strata
        number = len(indexed(contrast, cluster)[1])
        if number < in_arms:  # arms share their clusters, which pairs them
            return strata.of_clusters(cluster, cluster)
        whole = [
            name
            for name in self.layout.strata
            if len(indexed(contrast, cluster, self._codes(name))[1]) == number
        ]
        return strata.of_clusters(cluster, self._codes(*whole))

    def _over_units(self, over: str | None = None) -> OverUnits:
        """Return the means over the layout's units, and over the levels of `over`."""
        units = self.layout.units
        if units and units not in self.layout.strata:
            return self._over(units, over)
        first, *rest = (self._over(one) for one in (units, over) if one)
        parts = first.parts + [part for other in rest for part in other.parts]
        if (
            not units and self._independent is not self.strata
        ):  # every level shares the clusters' luck
            parts.append(self._independent.sampling_variance())
        return first._replace(parts=parts)

    def _over(self, name: str, also: str | None = None) -> OverUnits:
        """Return the means over the levels of one column, whether or not each meets every arm."""
        if (name, also) not in self._means:
            if name in self.layout.strata:
                found = over_crossed(self.strata, self._codes(name))
            else:
                probe, many = self._codes(also) if also else None, name != self.layout.units
                found = over_nested(self.strata, self._codes(name), probe, many)
            self._means[name, also] = found
        return self._means[name, also]

    def _widened(self, means: OverUnits, fixed: Inference) -> Inference:
        found = student(means.estimate, means.parts)
        return found.no_narrower_than(fixed).within(self.strata.limits)

    def _methods(self) -> Array:
        names = self._independent.methods().astype(object)
        if self._independent is not self.strata:
            names += ", clustered"
        if self.layout.units:
            test = "t" if self.layout.units in self.layout.strata else "min F'"
            names = f"{test} over {self.layout.units}s; " + names
        return np.where(np.isnan(self.inference.p_above), UNTESTABLE, names)

    def _about(self) -> Record:
        """Return the method, what the result covers, and the estimates by stratum."""
        over, units = self.layout.over, self.layout.units
        covers = self._these(over) if over else ["these stimuli"] * len(self.keys)
        about = {"method": self._methods(), "covers": covers}
        if units:
            about["n_units"] = self._over_units().units
            about["covers"] = self._with_units(covers)
        about["stratified_estimate"] = self._independent.inference.estimate
        if (is_pooled := self.strata.is_pooled).any():
            variance, df = self.strata.pooled_variance()
            about["se"] = np.where(is_pooled, np.sqrt(variance), math.nan)
            about["df"] = np.where(is_pooled, df, math.nan)
        if self.strata.is_rate.any():
            about["odds_ratio"] = self.strata.rate_tables().odds_ratio()
        return about

    def _levels_used(self, name: str) -> Array:
        return self._over(name).units

    def _these(self, name: str) -> list[str]:
        numbers = self._levels_used(name)
        return [f"these {n:,} {name}s" if n > 1 else f"this {name}" for n in numbers]

    def _with_units(self, stimuli: list[str]) -> list[str]:
        numbers = zip(self._over_units().units, stimuli, strict=True)
        return [f"{self.layout.units}s like these {n:,.0f}, on {what}" for n, what in numbers]

    def counts(self) -> Record:
        """Count the strata that every arm was planned. Scores that go unused are missing."""
        strata = self.strata
        is_crossed = strata.planned.min(axis=1) > 0
        has_none = strata.by_contrast(strata.is_used) == 0
        counts = strata.is_used | (is_crossed & has_none[strata.contrast])
        if self._independent is not strata or strata.scale is None:
            counts = is_crossed
        n = strata.by_contrast(counts * strata.known.sum(axis=1))
        planned = strata.by_contrast(is_crossed * strata.planned.sum(axis=1))
        found = {"n": n.astype(int), "n_missing": (planned - n).astype(int)}
        for name, arms in (("treatment", strata.signs > 0), ("control", strata.signs < 0)):
            known, own = (
                strata.by_contrast(is_crossed * cells[:, arms].sum(axis=1))
                for cells in (strata.known, strata.planned)
            )
            found[f"lost_{name}"] = ratio(own - known, own)
        return found

    def _whatever_is_missing(self, direction: Direction) -> Record:
        """Return the bounds, and the largest p-value with the missing outcomes at either end."""
        observed = self.inference
        lowest, highest = self.at_bound(-1), self.at_bound(1)
        worst = observed.no_narrower_than(lowest).no_narrower_than(highest)
        bounds = {"bound_low": lowest.estimate, "bound_high": highest.estimate}
        return bounds | {"p_worst_case": worst.p(direction)}

    def at_bound(self, side: int) -> Inference:
        """Return the inference with missing outcomes that raise (1) or lower (-1) each contrast."""
        strata = self.strata
        if strata.is_known.all():
            return self.inference
        if all(map(math.isfinite, strata.ends)):
            return replace(self, strata=strata.filled(side)).inference
        is_whole = strata.by_contrast((strata.planned - strata.known).sum(axis=1)) == 0
        return self.inference.where(is_whole, Inference.untested(np.full(strata.size, math.nan)))

    def _general(self, direction: Direction) -> Record:
        over = str(self.layout.over)
        # Probes share their looks, so a stop selects on their mean too. Models each stop alone.
        means = self._over_units(over)
        found = self._looks.repeated(student(means.estimate, means.parts))
        found = found.no_narrower_than(self.inference).within(self.strata.limits)
        numbers = self._levels_used(over)
        covers = [f"{over}s like these {n:,}" for n in numbers]
        if self.layout.units:
            covers = self._with_units(covers)
        is_tested = ~np.isnan(found.p_above)
        return _beside("general", found, direction) | {
            "general_estimate": np.where(is_tested, found.estimate, math.nan),
            "general_over": over,
            "general_n": numbers,
            "general_covers": pd.Series(covers, dtype="str").where(is_tested),
        }

    def _corrected(self, direction: Direction) -> Record:
        """Each arm's strata weigh as they do in the judged contrast."""
        strata, arms = self.strata, len(self.strata.signs)
        kept = strata.is_known & (strata.known.min(axis=1) > 0)[strata.stratum]
        labelled = Labelled.of(self.scores, self.rows_of[kept])
        stratum, contrast = strata.stratum[kept], strata.contrast[strata.stratum[kept]]
        arm = contrast * arms + strata.arm[kept]
        harmonic = 1 / (1 / np.maximum(strata.known, 1)).sum(axis=1)
        shares = harmonic[stratum] / strata.known.ravel()[strata.cell[kept]]
        sums, squares = (np.bincount(arm, w, strata.size * arms) for w in (shares, shares**2))
        sizes = ratio(sums**2, squares)
        if self._independent is not strata:
            cluster = self._codes("cluster")[kept]
            effective = clusters.effective_sizes(arm, labelled.is_flagged, cluster, len(sizes))
            sizes = np.minimum(sizes, effective)
        each = labelled.arms(arm, shares, sizes)
        found = corrected(
            [each[i : i + arms] for i in range(0, len(each), arms)], list(strata.signs)
        )
        found = self._looks.repeated(found)
        if self.layout.units:
            values = np.full(len(kept), math.nan)
            values[kept] = labelled.expected(indexed(arm, self._codes(self.layout.units)[kept])[0])
            means = replace(self, strata=replace(strata, values=values))._over_units()
            unlabelled = np.bincount(contrast, np.isnan(values[kept]), strata.size) > 0
            means.estimate[unlabelled] = math.nan
            found = self._widened(means, found)
        n_labelled = np.bincount(contrast, labelled.weight > 0, strata.size)
        return _beside("corrected", found, direction) | {
            "corrected": found.estimate,
            "n_labelled": n_labelled,
        }


def _beside(prefix: str, found: Inference, direction: Direction) -> Record:
    columns = found.columns(direction)
    return {f"{prefix}_{ending}": columns[name] for name, ending in _BESIDE.items()}
