"""One value from several judges' values for the same outcome."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from mirrorlab.config.settings import Combine


def combine(values: Sequence[float | None], rule: Combine) -> float | None:
    """Return the combined value, or None if the judges without a verdict could have changed it."""
    if rule == "first":
        return values[0]
    known = [value for value in values if value is not None]
    if rule == "mean":
        return fmean(known) if len(known) == len(values) else None
    return next((v for v, votes in Counter(known).items() if 2 * votes > len(values)), None)
