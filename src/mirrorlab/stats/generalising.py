"""From a contrast on the probes and models that were used to one on others like them.

Each function returns estimates and parts of their variance, for `inference.student`.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from mirrorlab.stats.inference import Array, Variance, ratio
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


def over_nested(strata: Strata, unit: Array, probe: Array | None = None) -> OverUnits:
    """Take units that each belong to one arm, as fine-tunes do, and any probes (Clark's min F').

    Only the strata that every unit has are used, so that a loss is no effect.
    """
    outcomes = pd.DataFrame(
        {"contrast": strata.contrast[strata.stratum], "arm": strata.arm, "unit": unit}
        | {"stratum": strata.stratum, "probe": 0 if probe is None else probe}
        | {"value": strata.values}
    ).dropna()
    cells = outcomes.groupby(["contrast", "arm", "unit", "stratum", "probe"], as_index=False).mean()
    cells["member"] = cells.groupby(["arm", "unit"]).ngroup()
    members = cells.groupby("contrast")["member"].transform("nunique")
    cells = cells[cells.groupby("stratum")["member"].transform("size") == members]

    estimate, units, parts = np.zeros(strata.size), np.zeros(strata.size), []
    for arm, sign in enumerate(strata.signs):
        means = cells[cells["arm"] == arm].groupby(["contrast", "unit"])["value"].mean()
        group = _mean_of_series(means, strata.size)
        estimate += sign * group.estimate
        units += group.units
        parts += group.parts
    if probe is not None:
        arms = cells.groupby(["contrast", "probe", "arm"])["value"].mean()
        signed = arms * strata.signs[arms.index.get_level_values("arm")]
        parts += _mean_of_series(signed.groupby(["contrast", "probe"]).sum(), strata.size).parts
    return OverUnits(estimate, parts, units)


def _mean_of_series(values: pd.Series, size: int) -> OverUnits:
    return _mean(values.index.get_level_values("contrast").to_numpy(), values.to_numpy(), size)


def _mean(contrast: Array, values: Array, size: int) -> OverUnits:
    units, means = np.bincount(contrast, minlength=size), mean_by(contrast, values, size)
    squares = np.bincount(contrast, (values - means[contrast]) ** 2, size)
    return OverUnits(means.round(12), [(ratio(squares, units * (units - 1)), units - 1)], units)
