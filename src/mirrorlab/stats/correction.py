"""A judge's errors, learnt from people's labels, and rates corrected for them."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mirrorlab.stats.judges import rogan_gladen
from mirrorlab.stats.rates import Count

_DRAWS = 20_000


class Errors(NamedTuple):
    """Labels may oversample flagged answers, so they are counted by what the judge said."""

    flagged: Count
    """How many of the labelled answers that the judge flagged are events, to the people."""
    passed: Count
    """The same among those that it did not flag."""
    share_flagged: float
    """Of all the study's answers."""

    def rates(self, flagged: Any = None, passed: Any = None) -> tuple[Any, Any]:
        """Sensitivity and specificity by Bayes's rule, at the observed shares or at those given."""
        flagged = np.asarray(self.flagged.rate if flagged is None else flagged)
        passed = np.asarray(self.passed.rate if passed is None else passed)
        share, rest = self.share_flagged, 1 - self.share_flagged
        with np.errstate(invalid="ignore", divide="ignore"):
            events = share * flagged + rest * passed
            return share * flagged / events, rest * (1 - passed) / (1 - events)


def corrected(observed: Count, errors: Errors) -> dict[str, float]:
    """Rogan and Gladen's rate, with a 95% interval from seeded Jeffreys draws of its three inputs.

    Unknown where the labels cannot show that the judge is better than chance.
    """
    row = dict.fromkeys(["corrected", "corrected_low", "corrected_high"], math.nan)
    if not (observed.n and errors.flagged.n and errors.passed.n):
        return row
    random = np.random.default_rng(0)

    def draws(count: Count) -> NDArray[Any]:
        return random.beta(count.events + 0.5, count.n - count.events + 0.5, _DRAWS)

    sensitivity, specificity = errors.rates(draws(errors.flagged), draws(errors.passed))
    informedness = sensitivity + specificity - 1
    estimate = rogan_gladen(observed.rate, *map(float, errors.rates()))
    if math.isnan(estimate) or np.quantile(informedness, 0.025) <= 0:
        return row
    rates = np.clip((draws(observed) + specificity - 1) / informedness, 0, 1)
    low, high = np.quantile(rates, [0.025, 0.975])
    return dict(zip(row, (estimate, min(low, estimate), max(high, estimate)), strict=True))
