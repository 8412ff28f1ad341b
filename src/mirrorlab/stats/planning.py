"""Sample sizes, by default for a two-sided 5% test, and evidence that may be looked at any time."""

import math

from scipy import optimize, special
from statsmodels.stats.proportion import samplesize_proportions_2indep_onetail


def samples_for_rates(
    control: float, treatment: float, power: float = 0.8, tail: float = 0.025
) -> int:
    """Return how many independent answers an arm needs. `tail` is the test's level on one side."""
    return math.ceil(_size(control, treatment, power, tail))


def _size(control: float, treatment: float, power: float, tail: float) -> float:
    change = treatment - control
    return float(samplesize_proportions_2indep_onetail(change, control, power, alpha=2 * tail))


def arms_for(effect: float, baseline: float | None, direction: str) -> tuple[float, float]:
    """Return the control's rate and the treatment's, the least favourable where either is open."""
    if baseline is None:
        return 0.5 - effect / 2, 0.5 + effect / 2
    rises = baseline <= 0.5 if direction == "either" else direction == "increase"
    return baseline, baseline + (effect if rises else -effect)


def detectable_effect(n: int, baseline: float | None, direction: str, tail: float) -> float:
    """Return the smallest effect that `n` answers an arm find with 80% power, or NaN if none."""
    control, far = arms_for(1, baseline, direction)
    largest = abs(min(max(far, 0), 1) - control) * (1 - 1e-9)

    def excess(effect: float) -> float:
        return _size(*arms_for(effect, baseline, direction), 0.8, tail) - n

    if not largest or excess(largest) > 0:
        return math.nan
    return float(optimize.brentq(excess, 1e-7, largest))


def e_value(treatment_only: int, control_only: int) -> float:
    """Return the e-value against equal rates, from the pairs in which one arm alone had the event.

    It may be looked at after every pair. Stopping when it reaches 1 / alpha keeps the level alpha.
    """
    log_beta = special.betaln(treatment_only + 1, control_only + 1)
    return math.exp((treatment_only + control_only) * math.log(2) + log_beta)
