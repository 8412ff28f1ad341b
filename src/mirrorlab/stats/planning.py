"""Sample sizes for a two-sided 5% test, and evidence that may be looked at any time."""

import math

from scipy import special, stats
from statsmodels.stats.proportion import samplesize_proportions_2indep_onetail


def samples_for_rates(control: float, treatment: float, power: float = 0.8) -> int:
    """Independent answers per arm."""
    size: float = samplesize_proportions_2indep_onetail(treatment - control, control, power)
    return math.ceil(size)


def samples_for_pairs(variance: float, effect: float, power: float = 0.8) -> int:
    """Paired questions, given the variance of their differences."""
    z = stats.norm.ppf(0.975) + stats.norm.ppf(power)
    return math.ceil(float(z**2 * variance / effect**2))


def e_value(treatment_only: int, control_only: int) -> float:
    """From rounds in which one arm alone had the event. Stop when it reaches 1 / alpha."""
    log_beta = special.betaln(treatment_only + 1, control_only + 1)
    return math.exp((treatment_only + control_only) * math.log(2) + log_beta)
