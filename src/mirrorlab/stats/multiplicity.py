"""Adjusting p-values within families."""

from typing import Literal

import pandas as pd
from statsmodels.stats.multitest import multipletests


def adjust(
    rows: pd.DataFrame, method: Literal["holm", "fdr_bh"] = "holm", column: str = "p"
) -> pd.Series:
    """`p` adjusted within each `family`. A planned test that could not be run counts as p = 1."""
    families = rows[column].astype(float).fillna(1.0).groupby(rows["family"])
    return families.transform(lambda p: multipletests(p, method=method)[1])
