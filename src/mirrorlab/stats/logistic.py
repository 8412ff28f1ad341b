"""Tests of factors' effects on a rate, from cells that have `events` and `n`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from mirrorlab.stats.factorial import Codes, Term, basis, coded
from mirrorlab.stats.inference import NO_SPREAD, UNTESTABLE, Array
from mirrorlab.stats.records import Record

_MOST_LOGIT = 30  # beyond it, a fitted rate rounds to one and has no variance
_MOST_STEPS = 200
_CONVERGED = 1e-9


def logistic_tests(
    cells: pd.DataFrame, terms: Sequence[Term], factors: Sequence[str], units: str | None = None
) -> list[Record]:
    """Return a test of each term, given the main effect of every other factor.

    With few events the likelihood ratio rejects too often, so `p` is the larger of its own and
    that of Rao's score test. `units` is a factor such as `model`, for a claim about others like its
    levels. Then `p` is also no smaller than that of a repeated-measures F over them.
    """
    cells = cells[cells["n"] > 0]
    events, n = (cells[name].to_numpy(dtype=float) for name in ("events", "n"))
    table = _Table(events, n, coded(cells, factors))
    rows = [table.test(term) for term in terms]
    if units is None:
        return rows
    each = [table.only(table.codes[units] == unit) for unit in np.unique(table.codes[units])]
    return [_over_units(row, term, table, each) for row, term in zip(rows, terms, strict=True)]


class _Fit(NamedTuple):
    rates: Array
    deviance: float
    columns: Array


@dataclass(frozen=True)
class _Table:
    """Cells that each have a known outcome."""

    events: Array
    n: Array
    codes: Codes
    _fits: dict[frozenset[Term], _Fit] = field(default_factory=dict)

    def only(self, kept: Array) -> "_Table":
        codes = {name: own[kept] for name, own in self.codes.items()}
        return _Table(self.events[kept], self.n[kept], codes)

    def fit(self, terms: list[Term]) -> _Fit:
        if (key := frozenset(terms)) not in self._fits:
            self._fits[key] = _regression(self.events, self.n, basis(self.codes, sorted(key)))
        return self._fits[key]

    def others(self, term: Term) -> list[Term]:
        return [(name,) for name in self.codes if (name,) != term]

    def df(self, term: Term) -> int:
        """Count only what the observed cells can tell apart."""
        others = self.others(term)
        within = basis(self.codes, [*others, term])
        return int(within.shape[1] - self.fit(others).columns.shape[1])

    def test(self, term: Term) -> Record:
        events, n, others = self.events, self.n, self.others(term)
        if not 0 < events.sum() < n.sum():
            return {"method": UNTESTABLE}
        reduced, full = self.fit(others), self.fit([*others, term])
        if not (df := full.columns.shape[1] - reduced.columns.shape[1]):
            return {"method": UNTESTABLE}
        statistic = max(0.0, reduced.deviance - full.deviance)
        sd = np.sqrt(n * reduced.rates * (1 - reduced.rates))
        weighted, residuals = full.columns * sd[:, None], (events - n * reduced.rates) / sd
        score = ((weighted @ np.linalg.lstsq(weighted, residuals)[0]) ** 2).sum()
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

    def excess(self, term: Term, shape: list[int]) -> Array:
        """Return the rate at each of the term's levels, less what the other main effects predict.

        A level that has no outcome shows no excess.
        """
        level = np.ravel_multi_index([self.codes[name] for name in term], shape)
        expected = self.n * self.fit(self.others(term)).rates
        extra, n = (np.bincount(level, x, np.prod(shape)) for x in (self.events - expected, self.n))
        return np.asarray(extra / np.maximum(n, 1)).round(6)


def _over_units(fixed: Record, term: Term, table: _Table, each: list[_Table]) -> Record:
    """Test the term against how it varies between units, with Greenhouse and Geisser's correction.

    In a balanced design, a main effect's F is that of the units' marginal rates.
    """
    shape = [table.codes[name].max(initial=0) + 1 for name in term]
    excess = np.array([one.excess(term, shape) for one in each if one.df(term)])
    units = len(excess)
    if units < 2 or fixed["method"] == UNTESTABLE:
        return {"method": UNTESTABLE, "n_units": units}
    covariance = np.cov(excess, rowvar=False)
    spread = max(np.trace(covariance), NO_SPREAD)
    f = units * (excess.mean(axis=0) ** 2).sum() / spread
    df = spread**2 / (covariance**2).sum() if spread > NO_SPREAD else fixed["df"]
    p = special.fdtrc(df, df * (units - 1), f)
    return fixed | {
        "p": max(p, fixed["p"]),
        "f": f if spread > NO_SPREAD else np.nan,
        "f_df": df,
        "f_df_error": df * (units - 1),
        "p_f": p,
        "n_units": units,
        "method": f"repeated-measures F; {fixed['method']}",
    }


def _regression(events: Array, n: Array, columns: Array) -> _Fit:
    """Fit by reweighted least squares. statsmodels takes ten times as long, for hundreds of fits.

    Deviances stay finite where an arm has no events, although the coefficients do not.
    """
    logits = special.logit((events + 0.5) / (n + 1))
    rates, deviance = special.expit(logits), np.inf
    for _ in range(_MOST_STEPS):
        sd = np.sqrt(n * rates * (1 - rates))
        working = sd * logits + (events - n * rates) / sd
        logits = columns @ np.linalg.lstsq(columns * sd[:, None], working)[0]
        rates, before = special.expit(logits.clip(-_MOST_LOGIT, _MOST_LOGIT)), deviance
        terms = special.rel_entr(events, n * rates) + special.rel_entr(n - events, n * (1 - rates))
        deviance = 2 * terms.sum()
        if abs(before - deviance) < _CONVERGED:
            break
    return _Fit(rates, deviance, columns)
