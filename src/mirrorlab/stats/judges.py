"""Agreement between judges, and correction for a judge's errors."""

import math
from typing import Literal

import krippendorff
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from statsmodels.stats.inter_rater import cohens_kappa

_LEAST_INFORMATIVE = 0.05


def kappa(confusion: ArrayLike, weights: Literal["linear", "quadratic"] | None = None) -> float:
    """Return Cohen's kappa, or NaN if both raters only ever give one and the same label.

    With `weights`, the table needs a row and a column for every point of the scale, in order.
    """
    table = np.asarray(confusion, dtype=float)
    if not table.sum() or table.diagonal().max() == table.sum():
        return math.nan
    with np.errstate(invalid="ignore", divide="ignore"):  # in its variance, which is not used
        return float(cohens_kappa(table, wt=weights, return_results=False))


def alpha(ratings: ArrayLike, level: Literal["nominal", "ordinal", "interval"]) -> float:
    """Return Krippendorff's alpha. `ratings` has a row for each rater, with NaN for a gap."""
    data = np.asarray(ratings, dtype=float)
    paired = data[:, (~np.isnan(data)).sum(axis=0) > 1]
    if len(np.unique(paired[~np.isnan(paired)])) < 2:
        return math.nan
    return float(krippendorff.alpha(paired, level_of_measurement=level))


def agreement(first: pd.Series, second: pd.Series) -> dict[str, float]:
    """Return `n`, `agreement` and `kappa` over the cases that both judges labelled."""
    both = first.notna() & second.notna()
    labels = sorted({*first[both], *second[both]})
    confusion = pd.crosstab(first[both], second[both])
    return {
        "n": int(both.sum()),
        "agreement": float((first[both] == second[both]).mean()) if both.any() else math.nan,
        "kappa": kappa(confusion.reindex(index=labels, columns=labels, fill_value=0)),
    }


def rogan_gladen(observed: float, sensitivity: float, specificity: float) -> float:
    """Return the rate that a perfect judge would find, or NaN for a judge near chance."""
    informedness = sensitivity + specificity - 1
    if informedness < _LEAST_INFORMATIVE:
        return math.nan
    return float(np.clip((observed + specificity - 1) / informedness, 0, 1))
