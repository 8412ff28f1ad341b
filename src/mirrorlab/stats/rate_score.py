"""The stratified score method for differences of rates (Miettinen and Nurminen), corrected for
continuity."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy import special

from mirrorlab.stats.inference import NO_SPREAD, Array, Inference, ratio, zero_of


@dataclass(frozen=True)
class RateTables:
    """Two arms' counts in strata that each belong to one contrast. No arm is empty."""

    contrast: Array
    events: Array
    """A row for each stratum: the treatment's events, and the control's."""
    sizes: Array
    paired: Array
    """For each contrast, whether its design has one answer an arm in every stratum."""
    continuity: float = 0.5

    def inference(self) -> Inference:
        swapped = RateTables(
            self.contrast, self.events[:, ::-1], self.sizes[:, ::-1], self.paired, self.continuity
        )

        @cache
        def interval(tail: float) -> tuple[Array, Array]:
            return self._lower_bound(tail), -swapped._lower_bound(tail)

        return Inference(self.estimate, self._p_above, swapped._p_above, interval)

    def z_scores(self) -> tuple[Array, Array]:
        """Return the statistics against no difference: plain, and corrected for continuity."""
        error = self._error(np.zeros(len(self.paired)))
        size = np.maximum(np.abs(self.estimate) - ratio(self.continuity, self._total_weight), 0)
        return self.estimate / error, np.sign(self.estimate) * size / error

    def odds_ratio(self) -> Array:
        """Return Mantel and Haenszel's odds ratios."""
        others, total = self.sizes - self.events, self.sizes.sum(axis=1)
        in_favour = self._sum(self.events[:, 0] * others[:, 1] / total)
        against = self._sum(self.events[:, 1] * others[:, 0] / total)
        with np.errstate(divide="ignore", invalid="ignore"):
            return in_favour / against

    def _sum(self, of_strata: Array) -> Array:
        return np.bincount(self.contrast, of_strata, len(self.paired))

    @cached_property
    def _weights(self) -> Array:
        return np.asarray(1 / (1 / self.sizes).sum(axis=1))

    @cached_property
    def _total_weight(self) -> Array:
        return self._sum(self._weights)

    @cached_property
    def _differences(self) -> Array:
        rates = self.events / self.sizes
        return np.asarray(rates[:, 0] - rates[:, 1])

    @cached_property
    def estimate(self) -> Array:
        return ratio(self._sum(self._weights * self._differences), self._total_weight)

    @cached_property
    def _corrected_estimate(self) -> Array:
        return np.asarray(self.estimate - ratio(self.continuity, self._total_weight))

    @cached_property
    def _p_above(self) -> Array:
        error = self._error(np.zeros(len(self.paired)))
        return np.asarray(special.ndtr(-self._corrected_estimate / error))

    def _lower_bound(self, tail: float) -> Array:
        """Search on the side of zero that the test indicates, so that the two always agree."""
        critical, estimate = -special.ndtri(tail), np.nan_to_num(self.estimate)

        def excess(difference: Array) -> Array:
            gap = self._corrected_estimate - difference
            return np.asarray(np.nan_to_num(gap - critical * self._error(difference)))

        is_above = self._p_above < tail
        low = np.where(is_above, 0.0, -1.0)
        high = np.where(is_above, estimate, np.minimum(estimate, 0))
        return np.where(np.isnan(self.estimate), np.nan, zero_of(excess, low, high))

    def _error(self, difference: Array) -> Array:
        """Return the standard errors if these are the true differences."""
        variance = np.zeros(len(self.paired))
        if self.paired.any():
            variance = self._paired_variance(difference)
        if not self.paired.all():
            variance = np.where(self.paired, variance, self._unpaired_variance(difference))
        return np.asarray(np.sqrt(np.maximum(variance, NO_SPREAD**2)))

    def _unpaired_variance(self, difference: Array) -> Array:
        own = difference[self.contrast]
        control = _likeliest_control(self.events, self.sizes, own)
        treatment, total = control + own, self.sizes.sum(axis=1)
        each = treatment * (1 - treatment) / self.sizes[:, 0]
        each += control * (1 - control) / self.sizes[:, 1]
        unbiased = each * total / (total - 1)
        return ratio(self._sum(self._weights**2 * unbiased), self._total_weight**2)

    def _paired_variance(self, difference: Array) -> Array:
        """Tango's. It rests on the likeliest share of pairs with an event in the control alone."""
        pairs = 2 * self._total_weight
        observed = ratio(self._sum(self._differences < 0), pairs)
        spread = difference * (1 - difference)
        linear = self.estimate * (1 + difference) + 2 * (observed - difference)
        likeliest = (linear + np.sqrt(np.maximum(linear**2 + 8 * observed * spread, 0))) / 4
        return ratio(2 * likeliest + spread, pairs)


def _likeliest_control(events: Array, sizes: Array, difference: Array) -> Array:
    """Return the control's likeliest rate, given the difference (Farrington and Manning).

    It is the middle root of the cubic q³ + bq² + cq + d.
    """
    total, all_events = sizes.sum(axis=1), events.sum(axis=1)
    b = ((total + sizes[:, 1]) * difference - total - all_events) / total
    c = ((sizes[:, 1] * difference - total - 2 * events[:, 1]) * difference + all_events) / total
    d = events[:, 1] * difference * (1 - difference) / total
    radius = np.sqrt(np.maximum(b * b / 9 - c / 3, NO_SPREAD))
    cosine = (b * b * b / 27 - b * c / 6 + d / 2) / (radius * radius * radius)
    root = 2 * radius * np.cos((np.pi + np.arccos(cosine.clip(-1, 1))) / 3) - b / 3
    return np.asarray(root.clip(np.maximum(0, -difference), np.minimum(1, 1 - difference)))
