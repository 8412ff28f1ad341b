"""Adjusting p-values within families of tests."""

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import false_discovery_control

from mirrorlab.stats.records import Record, to_frame

_ADJUSTED = {
    "p": "p_adjusted",
    "general_p": "general_p_adjusted",
    "corrected_p": "corrected_p_adjusted",
}


def with_holm(tests: Iterable[Record] | pd.DataFrame) -> pd.DataFrame:
    """Return the tests as a frame, with Holm's `p_adjusted` within each `family`.

    The general and corrected p-values are each adjusted in the same families.
    """
    frame = to_frame(tests, "family", "p")
    return frame.assign(
        **{new: adjust(frame, column=old) for old, new in _ADJUSTED.items() if old in frame}
    )


def adjust(
    rows: pd.DataFrame, method: Literal["holm", "fdr_bh"] = "holm", column: str = "p"
) -> pd.Series:
    """Return the p-values adjusted within each `family`.

    A test that could not be run keeps its place in the family, and has no adjusted p itself.
    """
    families = rows[column].astype(float).fillna(1.0).clip(upper=1.0).groupby(rows["family"])
    adjusted = families.transform(_holm if method == "holm" else false_discovery_control)
    return adjusted.where(rows[column].notna())


def _holm(p: pd.Series) -> NDArray[Any]:
    """Return Holm's p-values. statsmodels collects all garbage at every call, which is slow."""
    order = np.argsort(p.to_numpy())
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p.to_numpy()[order] * np.arange(len(p), 0, -1))
    return np.asarray(np.minimum(adjusted, 1))
