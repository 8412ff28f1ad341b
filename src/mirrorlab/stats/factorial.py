"""Factorial designs that may be unbalanced, or have empty cells. A term is a tuple of factors."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import linalg, special
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.regression.linear_model import OLS
from statsmodels.tools.sm_exceptions import PerfectSeparationWarning

from mirrorlab.stats.records import Record

Term = tuple[str, ...]
Codes = dict[str, NDArray[Any]]
"""For each factor, the index of each row's level."""

_ZERO = 1e-9
_MOST_LOGIT = 30  # beyond it, a fitted rate rounds to one and has no variance


def likelihood_ratio(cells: pd.DataFrame, term: Term, factors: Sequence[str]) -> Record:
    """Return a logistic test of `term` given every other main effect, from `events` and `n`.

    Deviances stay finite where an arm has no events, although the coefficients do not. The degrees
    of freedom count only what the observed cells can tell apart.

    With few events the likelihood ratio rejects too often, so `p` is the larger of its own and
    that of Rao's score test.
    """
    cells = cells[cells["n"] > 0]
    events, n = cells["events"].to_numpy(dtype=float), cells["n"].to_numpy(dtype=float)
    if not 0 < events.sum() < n.sum():
        return {"method": "untestable"}
    codes = _codes(cells, [*factors, *term])
    others = [(name,) for name in factors if (name,) != term]
    without, within = _basis(codes, others), _basis(codes, [*others, term])
    df = within.shape[1] - without.shape[1]
    if not df:
        return {"method": "untestable"}
    reduced, full = _logistic(events, n, without), _logistic(events, n, within)
    statistic = max(0.0, reduced.deviance - full.deviance)
    rates = special.expit((without @ reduced.params).clip(-_MOST_LOGIT, _MOST_LOGIT))
    sd = np.sqrt(n * rates * (1 - rates))
    weighted = within * sd[:, None]
    score = ((weighted @ np.linalg.lstsq(weighted, (events - n * rates) / sd)[0]) ** 2).sum()
    p, p_score = special.chdtrc(df, [statistic, score])
    rate = events.sum() / n.sum()
    null_deviance = 2 * n.sum() * special.entr([rate, 1 - rate]).sum()
    return {
        "statistic": statistic,
        "df": df,
        "p": max(p, p_score),
        "p_likelihood_ratio": p,
        "p_score": p_score,
        "mcfadden_r2": statistic / null_deviance,
        "method": "logistic likelihood ratio and score",
    }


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
    codes = _codes(frame, [first, second])

    def fit(*terms: Term) -> Any:
        return OLS(values, _basis(codes, terms), hasconst=True).fit()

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


def _codes(frame: pd.DataFrame, factors: Sequence[str]) -> Codes:
    return {name: pd.factorize(frame[name], sort=True)[0] for name in dict.fromkeys(factors)}


def _basis(codes: Codes, terms: Sequence[Term]) -> NDArray[Any]:
    """Return orthonormal columns that span the intercept and the terms."""
    columns = [np.ones((len(next(iter(codes.values()))), 1))]
    for term in terms:
        cell = np.ravel_multi_index([codes[f] for f in term], [codes[f].max() + 1 for f in term])
        columns.append(cell[:, None] == np.unique(cell))
    return np.asarray(linalg.orth(np.hstack(columns)))


def _logistic(events: NDArray[Any], n: NDArray[Any], basis: NDArray[Any]) -> Any:
    """Return the fitted regression. Separation and a saturated model leave its deviance sound."""
    model = GLM(np.column_stack([events, n - events]), basis, Binomial(), hasconst=True)
    separation = warnings.catch_warnings(action="ignore", category=PerfectSeparationWarning)
    with separation, np.errstate(all="ignore"):
        return model.fit(maxiter=200, tol=_ZERO)
