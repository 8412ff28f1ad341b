"""Tests of a treatment against a control."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats
from statsmodels.stats.contingency_tables import StratifiedTable

from mirrorlab.stats.rates import Count

Direction = Literal["increase", "decrease", "either"]
Strata = Sequence[tuple[Count, Count]]
"""The treatment's and the control's count in each stratum."""

ALTERNATIVE = {"increase": "greater", "decrease": "less", "either": "two-sided"}
PERMUTATIONS = 19_999
_TIE = 1e-9


def exact_stratified(strata: Strata, direction: Direction) -> float:
    """Return the p-value of the treatment's total events, given each stratum's margins.

    With one stratum this is Fisher's test. The two-sided p sums every total that is no more
    likely than the observed one.
    """
    chances, observed = np.ones(1), 0
    for treatment, control in _both_known(strata):
        events = round(treatment.events + control.events)
        chances = np.convolve(chances, _shared_out(events, treatment.n, control.n))
        observed += round(treatment.events)
    tail = {
        "increase": chances[observed:],
        "decrease": chances[: observed + 1],
        "either": chances[chances <= chances[observed] * (1 + 1e-7)],
    }[direction]
    return min(1.0, float(tail.sum()))


@lru_cache(maxsize=4096)
def _shared_out(events: int, treatment: float, control: float) -> Any:
    """Return the chance that none, one, two and so on of the events fall to the treatment."""
    return stats.hypergeom.pmf(range(events + 1), treatment + control, events, treatment)


def permutation_stratified(
    strata: Sequence[tuple[NDArray[Any], NDArray[Any]]], direction: Direction
) -> float:
    """Return that test's p for outcomes between 0 and 1, by seeded shuffles within each stratum."""
    random = np.random.default_rng(0)
    shuffled, observed = np.zeros(PERMUTATIONS), 0.0
    for treatment, control in strata:
        if len(treatment) and len(control):
            pooled = np.concatenate([treatment, control])
            values, counts = np.unique(pooled - pooled.mean(), return_counts=True)
            draws = random.multivariate_hypergeometric(counts, len(treatment), PERMUTATIONS)
            shuffled += draws @ values
            observed += (treatment - pooled.mean()).sum()
    return permutation_p(shuffled, observed, direction)


def permutation_p(shuffled: NDArray[Any], observed: float, direction: Direction) -> float:
    """Return the p-value of a statistic that is centred on zero when there is no effect."""
    as_extreme = {
        "increase": shuffled >= observed - _TIE,
        "decrease": shuffled <= observed + _TIE,
        "either": abs(shuffled) >= abs(observed) - _TIE,
    }[direction]
    return float((as_extreme.sum() + 1) / (PERMUTATIONS + 1))


def boschloo(treatment: Count, control: Count, direction: Direction) -> float:
    """Return the p-value of Boschloo's exact test, which has more power than Fisher's."""
    events = [round(treatment.events), round(control.events)]
    others = [treatment.n - events[0], control.n - events[1]]
    return float(stats.boschloo_exact([events, others], ALTERNATIVE[direction]).pvalue)


def pooled_odds_ratio(strata: Strata) -> float:
    """Return Mantel and Haenszel's odds ratio."""
    tables = [[(arm.events, arm.n - arm.events) for arm in arms] for arms in _both_known(strata)]
    if not tables:
        return math.nan
    with np.errstate(divide="ignore", invalid="ignore"):
        return float(StratifiedTable(np.stack(tables, axis=-1)).oddsratio_pooled)


def stratified_difference(strata: Strata) -> float:
    """Return Mantel and Haenszel's rate difference, which uneven losses of strata cannot bias."""
    known = _both_known(strata)
    if not known:
        return math.nan
    differences = [treatment.rate - control.rate for treatment, control in known]
    return float(np.average(differences, weights=mantel_haenszel_weights(known)))


def mantel_haenszel_weights(strata: Strata) -> list[float]:
    return [treatment.n * control.n / (treatment.n + control.n) for treatment, control in strata]


def paired_clusters(differences: ArrayLike, direction: Direction) -> tuple[float, str]:
    """Return the p and the test for one difference a cluster: sign flips below 30, else t."""
    values = np.asarray(differences, dtype=float)
    alternative = ALTERNATIVE[direction]
    if len(values) >= 30 and values.std() > _TIE:
        return float(stats.ttest_1samp(values, 0, alternative=alternative).pvalue), "paired t"
    result = stats.permutation_test(
        (values,),
        np.mean,
        permutation_type="samples",
        alternative=alternative,
        n_resamples=PERMUTATIONS,
        rng=0,
    )
    return float(result.pvalue), "sign flips"


def _both_known(strata: Strata) -> Strata:
    return [(treatment, control) for treatment, control in strata if treatment.n and control.n]
