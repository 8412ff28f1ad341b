"""From a contrast on the probes and models that were used to one on others like them.

Each function returns estimates and parts of their variance, for `inference.student`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from mirrorlab.stats import ALPHA
from mirrorlab.stats.inference import Array, Limits, Variance, ratio, student
from mirrorlab.stats.strata import Strata, indexed, mean_by


class OverUnits(NamedTuple):
    """Each contrast's mean over its units."""

    estimate: Array
    parts: list[Variance]
    units: Array
    """How many units it has."""


def over_crossed(strata: Strata, unit: Array) -> OverUnits:
    """Take one difference for each unit that meets every arm, as a probe does (Miller).

    `unit` is that of each outcome, and is the same throughout a stratum.
    """
    of_stratum = np.zeros(len(strata.contrast), dtype=int)
    of_stratum[strata.stratum] = unit
    used = strata.is_used
    weights, contrast = strata.weights[used], strata.contrast[used]
    numbers, first = indexed(contrast, of_stratum[used])
    weighted = np.bincount(numbers, weights * strata.differences[used])
    return _mean(contrast[first], weighted / np.bincount(numbers, weights), strata.size)


def over_nested(
    strata: Strata, unit: Array, probe: Array | None = None, many: bool = False
) -> OverUnits:
    """Take units that each belong to one arm, as fine-tunes do, and any probes (Clark's min F').

    Only the strata that every unit has are used, so that a loss is no effect. Units that are
    `many`, as probes are, would leave none, so there a unit that lacks a stratum is left out.
    """
    known = strata.is_known
    stratum, arm, unit = strata.stratum[known], strata.arm[known], unit[known]
    contrast, signed = strata.contrast[stratum], strata.values[known] * strata.signs[arm]
    member = indexed(contrast, arm, unit)[0]
    cells, values = _means(signed, stratum, member)

    kept, counted = (member, stratum) if many else (stratum, member)
    everywhere = np.bincount(contrast[indexed(counted)[1]], minlength=strata.size)
    is_whole = np.bincount(kept[cells])[kept[cells]] == everywhere[contrast[cells]]
    cells, values = cells[is_whole], values[is_whole]
    contrast, arm, unit = contrast[cells], arm[cells], unit[cells]

    def differences(over: Array) -> tuple[Array, Array, Array]:
        """Return each level's first cell, the signed sum of its arms' means, and their number."""
        firsts, means = _means(values, contrast, over, arm)
        level, first = indexed(contrast[firsts], over[firsts])
        return firsts[first], np.bincount(level, means), np.bincount(level)

    # In an interaction a unit has two arms, and its value is their difference.
    firsts, sums, arms = differences(unit)
    has_its_arms = arms == len(strata.signs) // 2
    first, second = (
        _mean(contrast[firsts][own], sums[own], strata.size)
        for own in (has_its_arms & (arm[firsts] == number) for number in (0, 1))
    )
    parts = first.parts + second.parts
    if probe is not None:
        firsts, sums, _ = differences(probe[known][cells])
        parts += _mean(contrast[firsts], sums, strata.size).parts
    return OverUnits(first.estimate + second.estimate, parts, first.units + second.units)


def over_models(
    each: pd.DataFrame, pooled: pd.DataFrame, by: Sequence[str], limits: Limits
) -> pd.DataFrame:
    """Return the mean of `each` model's estimates, never surer than the `pooled` estimate.

    A group of one model keeps that model's interval.
    """
    estimates = each.groupby(list(by), sort=False)["estimate"].agg(["mean", "sem", "count"])
    rows = pooled.join(estimates, on=list(by))
    found = student(rows["mean"].to_numpy(), [(rows["sem"] ** 2, rows["count"] - 1)])
    low, high = found.within(limits).interval(ALPHA / 2)
    return pooled[[*pooled.filter(["measure"]), *by, "n", "n_missing"]].assign(
        estimate=rows["mean"],
        ci_low=np.fmin(low, rows["ci_low"]),
        ci_high=np.fmax(high, rows["ci_high"]),
        n_units=rows["count"],
        method=("t over models; " + rows["method"]).where(rows["count"] > 1, rows["method"]),
    )


def _means(values: Array, *codes: Array) -> tuple[Array, Array]:
    """Return the first row and the mean value of each combination of these codes."""
    numbers, first = indexed(*codes)
    return first, mean_by(numbers, values, len(first))


def _mean(contrast: Array, values: Array, size: int) -> OverUnits:
    units, means = np.bincount(contrast, minlength=size), mean_by(contrast, values, size)
    squares = np.bincount(contrast, (values - means[contrast]) ** 2, size)
    return OverUnits(means.round(12), [(ratio(squares, units * (units - 1)), units - 1)], units)
