"""A judge's errors, learnt from people's labels, and results corrected for them."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mirrorlab.stats.judges import rogan_gladen
from mirrorlab.stats.rates import Count

CORRECTED = ["corrected", "corrected_low", "corrected_high"]

_DRAWS = 20_000
_Z = NormalDist().inv_cdf(0.975)


class Errors(NamedTuple):
    """Labels may oversample flagged answers, so they are counted by what the judge said."""

    flagged: Count
    """How many of the labelled answers that the judge flagged are events, to the people."""
    passed: Count
    """The same among those that it did not flag."""
    share_flagged: float
    """Of all the study's answers."""

    def rates(self, flagged: Any = None, passed: Any = None) -> tuple[Any, Any]:
        """Return sensitivity and specificity by Bayes's rule, at the observed or given shares."""
        flagged = np.asarray(self.flagged.rate if flagged is None else flagged)
        passed = np.asarray(self.passed.rate if passed is None else passed)
        share, rest = self.share_flagged, 1 - self.share_flagged
        with np.errstate(invalid="ignore", divide="ignore"):
            events = share * flagged + rest * passed
            return share * flagged / events, rest * (1 - passed) / (1 - events)


def corrected(observed: Count, errors: Errors) -> dict[str, float]:
    """Return Rogan and Gladen's rate, with an interval from seeded Jeffreys draws of its inputs.

    It is unknown where the labels cannot show that the judge is better than chance.
    """
    random = np.random.default_rng(0)
    if not observed.n or not (drawn := _drawn_errors(errors, random)):
        return dict.fromkeys(CORRECTED, math.nan)
    informedness, specificity = drawn
    rates = np.clip((_jeffreys(observed, random) + specificity - 1) / informedness, 0, 1)
    return _summary(rogan_gladen(observed.rate, *map(float, errors.rates())), rates)


def corrected_difference(
    estimate: float, low: float, high: float, errors: Errors
) -> dict[str, float]:
    """Return a difference of judged rates divided by sensitivity + specificity - 1.

    The difference's draws are normal, with the margin of its own interval on either side. So they
    keep whatever clustering that interval allows for.
    """
    random = np.random.default_rng(0)
    if math.isnan(estimate + low + high) or not (drawn := _drawn_errors(errors, random)):
        return dict.fromkeys(CORRECTED, math.nan)
    steps = random.standard_normal(_DRAWS) / _Z
    differences = estimate + steps * np.where(steps < 0, estimate - low, high - estimate)
    point = float(np.clip(estimate / (sum(errors.rates()) - 1), -1, 1))
    return _summary(point, np.clip(differences / drawn[0], -1, 1))


def _jeffreys(count: Count, random: np.random.Generator) -> NDArray[Any]:
    return random.beta(count.events + 0.5, count.n - count.events + 0.5, _DRAWS)


def _drawn_errors(
    errors: Errors, random: np.random.Generator
) -> tuple[NDArray[Any], NDArray[Any]] | None:
    """Return draws of sensitivity + specificity - 1 and of specificity, or None if useless."""
    if not (errors.flagged.n and errors.passed.n):
        return None
    sensitivity, specificity = errors.rates(
        _jeffreys(errors.flagged, random), _jeffreys(errors.passed, random)
    )
    informedness = sensitivity + specificity - 1
    declined = math.isnan(rogan_gladen(errors.share_flagged, *map(float, errors.rates())))
    if declined or np.quantile(informedness, 0.025) <= 0:
        return None
    return informedness, specificity


def _summary(estimate: float, draws: NDArray[Any]) -> dict[str, float]:
    low, high = np.quantile(draws, [0.025, 0.975])
    return dict(zip(CORRECTED, (estimate, min(low, estimate), max(high, estimate)), strict=True))
