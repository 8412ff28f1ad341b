"""The power of a contrast of rates, and evidence that may be looked at any time."""

import math
from bisect import bisect_left
from dataclasses import dataclass

from scipy import optimize, special

WANTED_POWER = 0.8
_MOST_SAMPLES = 10**9


@dataclass(frozen=True)
class PlannedTest:
    """The stratified score test of two arms, in strata whose rates are taken to be alike."""

    strata: float
    tail: float
    """The test's level on one side."""
    continuity: float = 0.5
    """As in `RateTables`. Scores have none."""

    def power(self, samples: int, control: float, treatment: float) -> float:
        """Return the power with so many answers an arm in each stratum, by the normal curve."""
        n, effect = self.strata * samples, abs(treatment - control)
        variance = control * (1 - control) + treatment * (1 - treatment)
        under_null = variance + effect**2 * samples / (2 * samples - 1)  # as the test estimates it
        needed = 2 * self.continuity / n - special.ndtri(self.tail) * math.sqrt(under_null / n)
        return float(special.ndtr((effect - needed) / math.sqrt(max(variance, 1e-12) / n)))

    def samples_needed(self, control: float, treatment: float) -> int:
        """Return the fewest `samples` that give 80% power."""
        sizes = range(1, _MOST_SAMPLES)
        return 1 + bisect_left(sizes, WANTED_POWER, key=lambda n: self.power(n, control, treatment))

    def detectable(self, samples: int, baseline: float | None, direction: str) -> float:
        """Return the smallest effect that is found with 80% power, or NaN if none is."""
        control, far = arms_for(1, baseline, direction)
        largest = abs(min(max(far, 0), 1) - control) * (1 - 1e-9)

        def excess(effect: float) -> float:
            return self.power(samples, *arms_for(effect, baseline, direction)) - WANTED_POWER

        if not largest or excess(largest) < 0:
            return math.nan
        return float(optimize.brentq(excess, 1e-9, largest))


def arms_for(effect: float, baseline: float | None, direction: str) -> tuple[float, float]:
    """Return the control's rate and the treatment's, the least favourable where either is open."""
    if baseline is None:
        return 0.5 - effect / 2, 0.5 + effect / 2
    rises = baseline <= 0.5 if direction == "either" else direction == "increase"
    return baseline, baseline + (effect if rises else -effect)


def e_value(treatment_only: int, control_only: int) -> float:
    """Return the e-value against equal rates, from the pairs in which one arm alone had the event.

    It may be looked at after every pair. Stopping when it reaches 1 / alpha keeps the level alpha.
    """
    log_beta = special.betaln(treatment_only + 1, control_only + 1)
    return math.exp((treatment_only + control_only) * math.log(2) + log_beta)
