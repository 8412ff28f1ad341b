"""A judge's standing: what is known of its accuracy. It is marked unless it has passed."""

from collections.abc import Iterable

WEAK, UNMEASURED, UNPROVEN, PASSED = STANDINGS = ("weak", "unmeasured", "unproven", "passed")
"""From the worst to the best."""
MARKED = [WEAK, UNMEASURED, UNPROVEN]


def standing_of(n: int, kappa: float, kappa_low: float, least: float) -> str:
    """Return the standing on `n` cases. To pass, kappa's lower bound must reach the threshold."""
    if not n:
        return UNMEASURED
    if round(kappa, 9) < least:
        return WEAK
    return PASSED if kappa_low >= least else UNPROVEN


def worst(standings: Iterable[str]) -> str | None:
    """Return the worst of these standings, or None where no judge is involved."""
    return min(standings, key=STANDINGS.index, default=None)
