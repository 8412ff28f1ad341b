"""Rates and their contrasts from a frame of scores, whose `value` is 0, 1 or null."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mirrorlab.stats import clusters, two_arms
from mirrorlab.stats.rates import (
    UNKNOWN,
    Count,
    Interval,
    bootstrap,
    count,
    difference_bounds,
    newcombe,
    plain_interval,
    weighted_count,
    wilson,
    wilson_bounds,
)
from mirrorlab.stats.records import Record, groups, interval_columns
from mirrorlab.stats.two_arms import Direction

Values = NDArray[np.float64]


def rates(scores: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Return a row for each combination of `by`, with its rate and Wilson's interval.

    Where outcomes share a cluster, the interval rests on their effective number.
    """
    return pd.DataFrame([levels | _rate(own) for levels, own in groups(scores, by)])


def _rate(scores: pd.DataFrame) -> Record:
    cell = count(scores["value"])
    if scores["cluster"].is_unique:
        evidence, method = cell, "Wilson"
    else:
        evidence = clusters.effective(scores["value"], scores["cluster"])
        method = "Wilson, clustered"
    return {
        "estimate": cell.rate,
        "events": cell.events,
        "n": cell.n,
        "n_missing": cell.missing,
        "method": method,
        **interval_columns("ci", wilson(evidence)),
        **interval_columns("wilson", plain_interval(evidence.events, evidence.n, "wilson")),
        **interval_columns("bound", cell.bounds()),
        **interval_columns("bootstrap", bootstrap(cell)),
    }


def tally(scores: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Return `events`, `n` and `n_missing` for each combination of `by`, in order of appearance."""
    values = scores.groupby(list(by), sort=False)["value"]
    n = values.count()
    counts = pd.DataFrame({"events": values.sum(), "n": n, "n_missing": values.size() - n})
    return counts.reset_index()


def cell_rates(scores: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Return rates as `rates` does, but quickly for many cells of independent outcomes.

    Jeffreys' interval, which covers less than Wilson's, is given beside it.
    """
    cells = tally(scores, by)
    events, n, missing = cells["events"], cells["n"], cells["n_missing"]
    return cells.assign(
        estimate=events / n.where(n > 0),
        **interval_columns("ci", wilson_bounds(events, n)),
        bound_low=events / (n + missing),
        bound_high=(events + missing) / (n + missing),
        method="Wilson",
        **interval_columns("jeffreys", plain_interval(events, n, "jeffreys")),
    )


@dataclass(frozen=True)
class Comparison:
    """The treatment's and the control's outcomes in each stratum, with NaN for missing ones."""

    strata: Mapping[str, tuple[Values, Values]]
    direction: Direction
    units: Mapping[str, tuple[Values, Values]] | None = None
    """The cluster of each outcome, where a cluster spans strata."""

    @classmethod
    def of(
        cls, treatment: pd.DataFrame, control: pd.DataFrame, stratum: str, direction: Direction
    ) -> "Comparison":
        """Return the comparison of two arms' scores, stratified by the column `stratum`."""
        names = [arm[stratum].to_numpy() for arm in (treatment, control)]
        levels = dict.fromkeys([*names[0], *names[1]])

        def split(column: str) -> dict[str, tuple[Values, Values]]:
            first, second = treatment[column].to_numpy(), control[column].to_numpy()
            return {one: (first[names[0] == one], second[names[1] == one]) for one in levels}

        independent = treatment["cluster"].is_unique and control["cluster"].is_unique
        return cls(split("value"), direction, None if independent else split("cluster"))

    def only(self, levels: Sequence[str]) -> "Comparison":
        """Return the comparison within these strata."""
        return replace(self, strata={level: self.strata[level] for level in levels})

    def row(self) -> Record:
        """Return the contrast: its estimate, interval and test, and what missing outcomes allow."""
        treatment, control = self._totals
        p, method = self.test()
        missing = treatment.missing + control.missing
        return {
            "direction": self.direction,
            "estimate": self.estimate(),
            "p": p,
            "method": f"Newcombe; {method}",
            "n": treatment.n + control.n,
            "n_missing": missing,
            "lost_treatment": _share_lost(treatment),
            "lost_control": _share_lost(control),
            "p_worst_case": self.worst_case_p() if missing else p,
            "stratified_estimate": two_arms.stratified_difference(self._counts),
            "bootstrap_separated": any(bootstrap(t)[0] > bootstrap(c)[1] for t, c in self._counts),
            "odds_ratio": two_arms.pooled_odds_ratio(self._counts),
            **interval_columns("ci", self.interval()),
            **interval_columns("bound", difference_bounds(treatment, control)),
        }

    def estimate(self) -> float:
        """Return the difference in rates, over the strata where both arms have a known outcome."""
        if not self._known:
            return math.nan
        treatment, control = self._comparable._totals
        return treatment.rate - control.rate

    def interval(self) -> Interval:
        """Return Newcombe's interval, at the effective sizes if outcomes are clustered."""
        if not self._known:
            return UNKNOWN
        if arms := self._comparable._clustered_arms():
            return newcombe(clusters.effective(*arms[0]), clusters.effective(*arms[1]))
        return newcombe(*self._comparable._totals)

    def test(self) -> tuple[float, str]:
        """Return the p-value, and the name of the test that suits these outcomes."""
        if not self._known:
            return 1.0, "untestable"
        if arms := self._comparable._clustered_arms():
            means = clusters.cluster_means(*arms[0]), clusters.cluster_means(*arms[1])
            return two_arms.permutation_stratified([means], self.direction), "cluster permutation"
        known = [(t[~np.isnan(t)], c[~np.isnan(c)]) for t, c in self.strata.values()]
        has_fractions = any((arm % 1).any() for stratum in known for arm in stratum)
        if has_fractions:
            return two_arms.permutation_stratified(known, self.direction), "permutation"
        method = "exact stratified" if len(self.strata) > 1 else "Fisher"
        return two_arms.exact_stratified(self._counts, self.direction), method

    def worst_case_p(self) -> float:
        """Return the p-value if every missing outcome had gone against the effect."""
        low, high = difference_bounds(*self._totals)
        if self.direction == "either" and low < 0 < high:
            return 1.0
        rises = low >= 0 if self.direction == "either" else self.direction == "increase"
        for_treatment, for_control = (0.0, 1.0) if rises else (1.0, 0.0)
        filled = {
            level: (np.nan_to_num(t, nan=for_treatment), np.nan_to_num(c, nan=for_control))
            for level, (t, c) in self.strata.items()
        }
        return replace(self, strata=filled).test()[0]

    def standardised(self) -> Record:
        """Return Mantel and Haenszel's difference, with Newcombe's interval at effective sizes."""
        if not self._known:
            return {}
        strata = list(self._known.values())
        weights = two_arms.mantel_haenszel_weights(strata)
        treatment, control = (weighted_count(arm, weights) for arm in zip(*strata, strict=True))
        interval = interval_columns("ci", newcombe(treatment, control))
        return {"estimate": treatment.rate - control.rate} | interval

    def sensitivity(self, unit: str) -> list[Record]:
        """Return the contrast without each stratum in turn, and with the strata as the units."""
        if len(self.strata) < 2:
            return []
        rows = []
        for level in self.strata:
            rest = self.only([other for other in self.strata if other != level])
            rows.append(rest.summary(f"without one {unit}") | {"left_out": level})
        differences = [t.rate - c.rate for t, c in self._known.values()]
        if len(differences) > 1:
            p, method = two_arms.paired_clusters(differences, self.direction)
            row = {"estimate": float(np.mean(differences)), "p": p, "method": method}
            rows.append({"analysis": f"{unit} as the unit"} | row)
        return rows

    def summary(self, analysis: str) -> Record:
        """Return the estimate and the test, as a row of the sensitivity analysis so named."""
        p, method = self.test()
        return {"analysis": analysis, "estimate": self.estimate(), "p": p, "method": method}

    @cached_property
    def _counts(self) -> list[tuple[Count, Count]]:
        return [(count(treatment), count(control)) for treatment, control in self.strata.values()]

    @cached_property
    def _totals(self) -> tuple[Count, Count]:
        treatment, control = zip(*self.strata.values(), strict=True)
        return count(np.concatenate(treatment)), count(np.concatenate(control))

    @cached_property
    def _known(self) -> dict[str, tuple[Count, Count]]:
        """The counts of the strata in which both arms have a known outcome."""
        strata = zip(self.strata, self._counts, strict=True)
        return {level: (t, c) for level, (t, c) in strata if t.n and c.n}

    @cached_property
    def _comparable(self) -> "Comparison":
        return self.only(list(self._known))

    def _clustered_arms(self) -> list[tuple[Values, Values]]:
        """Return each arm's outcomes and their clusters, or nothing if outcomes are independent."""
        if self.units is None or len(self.strata) < 2:
            return []
        arms = []
        for arm in (0, 1):
            outcomes = np.concatenate([self.strata[level][arm] for level in self.strata])
            units = np.concatenate([self.units[level][arm] for level in self.strata])
            arms.append((outcomes, units))
        return arms


def _share_lost(arm: Count) -> float:
    return arm.missing / (arm.n + arm.missing) if arm.missing else 0.0
