"""The one rule: an interval holds the values that its test does not reject.

Every method returns an `Inference`. Its arrays have an element for each of many results, because
a study may have thousands, and NaN for one that cannot be tested.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special
from scipy.optimize import elementwise

from mirrorlab.stats import ALPHA

Array = NDArray[Any]
Direction = Literal["increase", "decrease", "either"]
Limits = tuple[float, float]
"""The lowest and the highest value of a scale."""
Variance = tuple[ArrayLike, ArrayLike]
"""One part of an estimate's variance, and its degrees of freedom."""

UNLIMITED = (-math.inf, math.inf)
UNTESTABLE = "untestable"
NO_SPREAD = 1e-12


@dataclass(frozen=True)
class Inference:
    """Estimates, with a one-sided test and a confidence bound on either side."""

    estimate: Array
    p_above: Array
    """The p-value for the truth lying above the null value."""
    p_below: Array
    interval: Callable[[float], tuple[Array, Array]]
    """Gives the lower and the upper bounds that leave this much chance in each tail."""

    @classmethod
    def untested(cls, estimate: Array) -> "Inference":
        unknown = np.full(len(estimate), math.nan)
        return cls(estimate, unknown, unknown, lambda tail: (unknown, unknown))

    def p(self, direction: Direction = "either") -> Array:
        """Return the p-values in this direction. A two-sided one doubles the smaller tail."""
        if direction == "increase":
            return self.p_above
        if direction == "decrease":
            return self.p_below
        return np.asarray(np.minimum(1, 2 * np.minimum(self.p_above, self.p_below)))

    def columns(self, direction: Direction = "either") -> dict[str, Array]:
        """Return the estimates, their p-values, and the intervals that go with those.

        A one-sided p goes with the 90% interval. The result is `opposite` if that lies wholly
        against the direction.
        """
        wide = self.interval(ALPHA / 2)
        if direction == "either":
            (low, high), level = wide, 1 - ALPHA
            opposite = np.zeros(len(self.estimate), dtype=bool)
        else:
            (low, high), level = self.interval(ALPHA), 1 - 2 * ALPHA
            opposite = self.p("decrease" if direction == "increase" else "increase") < ALPHA
        return {
            "estimate": self.estimate,
            "ci_low": low,
            "ci_high": high,
            "ci_level": np.full(len(low), level),
            "p": self.p(direction),
            "opposite": opposite,
            "p_two_sided": self.p(),
            "ci95_low": wide[0],
            "ci95_high": wide[1],
        }

    def no_narrower_than(self, other: "Inference") -> "Inference":
        """Return these estimates with the outer bounds of both, and the larger p in each tail."""

        def interval(tail: float) -> tuple[Array, Array]:
            own, others = self.interval(tail), other.interval(tail)
            return np.minimum(own[0], others[0]), np.maximum(own[1], others[1])

        above = np.maximum(self.p_above, other.p_above)
        return Inference(self.estimate, above, np.maximum(self.p_below, other.p_below), interval)

    def within(self, limits: Limits) -> "Inference":
        """Return the inference with its intervals cut to the scale."""

        def interval(tail: float) -> tuple[Array, Array]:
            low, high = self.interval(tail)
            return low.clip(*limits), high.clip(*limits)

        return replace(self, interval=interval)

    def where(self, keep: Array, other: "Inference") -> "Inference":
        """Return these results where `keep` is true, and the other's elsewhere."""

        def interval(tail: float) -> tuple[Array, Array]:
            low, high = np.where(keep, self.interval(tail), other.interval(tail))
            return low, high

        return Inference(
            np.where(keep, self.estimate, other.estimate),
            np.where(keep, self.p_above, other.p_above),
            np.where(keep, self.p_below, other.p_below),
            interval,
        )


def student(estimate: Array, parts: Sequence[Variance], null: float = 0) -> Inference:
    """Return Student's inference for a sum of variances, with Satterthwaite's degrees of freedom.

    Where nothing varies its interval has no width, so it must not stand alone.
    """
    variances = [np.maximum(variance, NO_SPREAD**2) for variance, _ in parts]
    error = np.sqrt(sum(variances))
    df = error**4 / sum(ratio(v**2, free) for v, (_, free) in zip(variances, parts, strict=True))
    t = (estimate - null) / error

    def interval(tail: float) -> tuple[Array, Array]:
        margin = -special.stdtrit(df, tail) * error
        return estimate - margin, estimate + margin

    return Inference(estimate, special.stdtr(df, -t), special.stdtr(df, t), interval)


def limits_of_sum(weights: Sequence[float], limits: Limits) -> Limits:
    """Return the lowest and the highest that a weighted sum of values on this scale can be."""
    ends = [sorted(weight * end for end in limits) for weight in weights]
    return sum(low for low, _ in ends), sum(high for _, high in ends)


def ratio(top: ArrayLike, bottom: ArrayLike) -> Array:
    """Return the quotients, with NaN where the divisor is not positive."""
    divisor = np.asarray(bottom, dtype=float)
    return np.asarray(top / np.where(divisor > 0, divisor, math.nan))


def zero_of(falling: Callable[[Array], Array], low: Array, high: Array) -> Array:
    """Return where each element of a falling function reaches zero, or the nearer end if never."""

    def of_unsolved(x: Array, which: Array) -> Array:
        every = low.copy()
        every[which] = x
        return falling(every)[which]

    found = elementwise.find_root(
        of_unsolved, (low, high), args=(np.arange(len(low)),), tolerances={"xatol": 1e-9}
    )
    nearer = np.where(found.f_bracket[0] > 0, high, low)
    return np.asarray(np.where(found.success, found.x, nearer))
