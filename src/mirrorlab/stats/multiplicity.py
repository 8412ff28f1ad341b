"""Adjusting p-values within families."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control


def adjust(
    rows: pd.DataFrame, method: Literal["holm", "fdr_bh"] = "holm", column: str = "p"
) -> pd.Series:
    """`p` adjusted within each `family`. A planned test that could not be run counts as p = 1."""
    families = rows[column].astype(float).fillna(1.0).clip(upper=1.0).groupby(rows["family"])
    return families.transform(_holm if method == "holm" else false_discovery_control)


def _holm(p: pd.Series) -> Any:
    """statsmodels has this too, but collects all garbage at every call, which is slow."""
    order, adjusted = np.argsort(p.to_numpy()), np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p.to_numpy()[order] * np.arange(len(p), 0, -1))
    return np.minimum(adjusted, 1)
