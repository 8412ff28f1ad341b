"""Rates and their contrasts from a frame of scores, whose `value` is 0, 1 or null."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mirrorlab.stats import two_arms
from mirrorlab.stats.rates import Count, difference_bounds, newcombe, wilson
from mirrorlab.stats.two_arms import Direction

Values = NDArray[np.float64]


def count(values: Any) -> Count:
    values = np.asarray(values, dtype=float)
    missing = int(np.isnan(values).sum())
    return Count(float(np.nansum(values)), len(values) - missing, missing)


def rates(scores: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """One row for each combination of `by`, in order of appearance."""
    rows = []
    for levels, values in scores.groupby(list(by), sort=False)["value"]:
        cell = count(values)
        rows.append(
            dict(zip(by, levels, strict=True))
            | {"estimate": cell.rate, "events": cell.events, "n": cell.n}
            | {"n_missing": cell.missing, "method": "Wilson"}
            | _named("ci", wilson(cell))
            | _named("bound", cell.bounds())
        )
    return pd.DataFrame(rows)


@dataclass(frozen=True)
class Comparison:
    """Two arms' outcomes in each stratum, with NaN for those that are missing."""

    strata: Mapping[str, tuple[Values, Values]]
    direction: Direction

    @classmethod
    def of(
        cls, treatment: pd.DataFrame, control: pd.DataFrame, stratum: str, direction: Direction
    ) -> "Comparison":
        def values(arm: pd.DataFrame, level: str) -> Values:
            return np.asarray(arm["value"][arm[stratum] == level], dtype=float)

        levels = dict.fromkeys([*treatment[stratum], *control[stratum]])
        return cls({s: (values(treatment, s), values(control, s)) for s in levels}, direction)

    def only(self, levels: Sequence[str]) -> "Comparison":
        return Comparison({level: self.strata[level] for level in levels}, self.direction)

    def counts(self) -> list[tuple[Count, Count]]:
        return [(count(treatment), count(control)) for treatment, control in self.strata.values()]

    def totals(self) -> tuple[Count, Count]:
        treatment, control = zip(*self.strata.values(), strict=True)
        return count(np.concatenate(treatment)), count(np.concatenate(control))

    def test(self) -> tuple[float, str]:
        counts = self.counts()
        if not any(treatment.n and control.n for treatment, control in counts):
            return 1.0, "untestable"
        known = [(t[~np.isnan(t)], c[~np.isnan(c)]) for t, c in self.strata.values()]
        if any((arm % 1).any() for arms in known for arm in arms):
            return two_arms.permutation_stratified(known, self.direction), "permutation"
        method = "exact stratified" if len(counts) > 1 else "Fisher"
        return two_arms.exact_stratified(counts, self.direction), method

    def worst_case_p(self) -> float:
        """The p if every missing outcome had gone against the effect."""
        low, high = difference_bounds(*self.totals())
        if self.direction == "either" and low < 0 < high:
            return 1.0
        rises = low >= 0 if self.direction == "either" else self.direction == "increase"
        filled = {
            level: (np.nan_to_num(t, nan=float(not rises)), np.nan_to_num(c, nan=float(rises)))
            for level, (t, c) in self.strata.items()
        }
        return Comparison(filled, self.direction).test()[0]

    def row(self) -> dict[str, Any]:
        treatment, control = self.totals()
        p, method = self.test()
        missing = treatment.missing + control.missing
        return {
            "direction": self.direction,
            "estimate": treatment.rate - control.rate,
            "p": p,
            "method": f"Newcombe; {method}",
            "n": treatment.n + control.n,
            "n_missing": missing,
            "p_worst_case": self.worst_case_p() if missing else p,
            "stratified_estimate": two_arms.stratified_difference(self.counts()),
            "odds_ratio": two_arms.pooled_odds_ratio(self.counts()),
            **_named("ci", newcombe(treatment, control)),
            **_named("bound", difference_bounds(treatment, control)),
        }

    def sensitivity(self, unit: str) -> list[dict[str, Any]]:
        """The contrast without each stratum in turn, and with the strata as the units."""
        if len(self.strata) < 2:
            return []
        rows = []
        for level in self.strata:
            rest = self.only([other for other in self.strata if other != level])
            rows.append(rest.summary(f"without one {unit}") | {"left_out": level})
        differences = [t.rate - c.rate for t, c in self.counts() if t.n and c.n]
        if len(differences) > 1:
            p, method = two_arms.paired_clusters(differences, self.direction)
            row = {"estimate": float(np.mean(differences)), "p": p, "method": method}
            rows.append({"analysis": f"{unit} as the unit"} | row)
        return rows

    def summary(self, analysis: str) -> dict[str, Any]:
        (treatment, control), (p, method) = self.totals(), self.test()
        estimate = treatment.rate - control.rate
        return {"analysis": analysis, "estimate": estimate, "p": p, "method": method}


def _named(prefix: str, interval: tuple[float, float]) -> dict[str, float]:
    return {f"{prefix}_low": interval[0], f"{prefix}_high": interval[1]}
