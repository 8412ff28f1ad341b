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
    outcomes = pd.DataFrame(
        {"contrast": strata.contrast[strata.stratum], "arm": strata.arm, "unit": unit}
        | {"stratum": strata.stratum, "probe": 0 if probe is None else probe}
        | {"value": strata.values * strata.signs[strata.arm]}
    ).dropna()
    cells = outcomes.groupby(["contrast", "arm", "unit", "stratum", "probe"], as_index=False).mean()
    cells["member"] = cells.groupby(["contrast", "arm", "unit"]).ngroup()
    kept, counted = ("member", "stratum") if many else ("stratum", "member")
    everywhere = cells.groupby("contrast")[counted].transform("nunique")
    cells = cells[cells.groupby(kept)[counted].transform("size") == everywhere]

    # In an interaction a unit has two arms, and its value is their difference.
    arms = cells.groupby(["contrast", "unit", "arm"], as_index=False)["value"].mean()
    each = arms.groupby(["contrast", "unit"]).agg(
        value=("value", "sum"), group=("arm", "min"), arms=("arm", "size")
    )
    each = each[each["arms"] == len(strata.signs) // 2]
    groups = [_mean_of_series(each["value"][each["group"] == arm], strata.size) for arm in (0, 1)]
    parts = [part for group in groups for part in group.parts]
    if probe is not None:
        by_probe = cells.groupby(["contrast", "probe", "arm"])["value"].mean()
        parts += _mean_of_series(by_probe.groupby(["contrast", "probe"]).sum(), strata.size).parts
    first, second = groups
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


def _mean_of_series(values: pd.Series, size: int) -> OverUnits:
    return _mean(values.index.get_level_values("contrast").to_numpy(), values.to_numpy(), size)


def _mean(contrast: Array, values: Array, size: int) -> OverUnits:
    units, means = np.bincount(contrast, minlength=size), mean_by(contrast, values, size)
    squares = np.bincount(contrast, (values - means[contrast]) ** 2, size)
    return OverUnits(means.round(12), [(ratio(squares, units * (units - 1)), units - 1)], units)
