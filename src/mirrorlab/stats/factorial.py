"""Factorial designs that may be unbalanced, or have empty cells. A term is a tuple of factors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import linalg, special
from statsmodels.regression.linear_model import OLS

from mirrorlab.stats.records import Record

Term = tuple[str, ...]
Codes = dict[str, NDArray[Any]]
"""For each factor, the index of each row's level."""

_ZERO = 1e-9


def anova(frame: pd.DataFrame, first: str, second: str) -> list[Record]:
    """Return the tests of two factors and their interaction on `value`, by type II sums of squares.

    Each compares two nested fits, since `anova_lm` miscounts degrees of freedom if a cell is empty.
    """
    frame = frame.dropna(subset="value")
    values = frame["value"].to_numpy(dtype=float)
    terms = [first, second, f"{first} × {second}"]
    rows: list[Record] = [{"term": term, "method": "untestable"} for term in terms]
    if len(values) < 2 or len(values) * values.var() <= _ZERO:
        return rows
    codes = coded(frame, [first, second])

    def fit(*terms: Term) -> Any:
        return OLS(values, basis(codes, terms), hasconst=True).fit()

    additive, full = fit((first,), (second,)), fit((first, second))
    nested = [(fit((second,)), additive), (fit((first,)), additive), (additive, full)]
    for row, (without, within) in zip(rows, nested, strict=True):
        df, df_error = int(without.df_resid - within.df_resid), int(full.df_resid)
        if not df:
            continue
        squares = max(0.0, without.ssr - within.ssr)
        row["eta_squared"] = squares / full.centered_tss
        if df_error and full.ssr > _ZERO:
            f = squares / df / full.mse_resid
            row |= {"statistic": f, "df": df, "df_error": df_error}
            row |= {"p": special.fdtrc(df, df_error, f), "method": "ANOVA, type II"}
    return rows


def coded(frame: pd.DataFrame, factors: Sequence[str]) -> Codes:
    return {name: pd.factorize(frame[name], sort=True)[0] for name in dict.fromkeys(factors)}


def basis(codes: Codes, terms: Sequence[Term]) -> NDArray[Any]:
    """Return orthonormal columns that span the intercept and the terms."""
    columns = [np.ones((len(next(iter(codes.values()))), 1))]
    for term in terms:
        cell = np.ravel_multi_index([codes[f] for f in term], [codes[f].max() + 1 for f in term])
        columns.append(cell[:, None] == np.unique(cell))
    return np.asarray(linalg.orth(np.hstack(columns)))
