"""P-values from seeded shuffles or draws."""

from mirrorlab.stats.inference import Array

PERMUTATIONS = 19_999
_TIE = 1e-9


def permutation_p(shuffled: Array, observed: float) -> float:
    """Return the p-value of a statistic that is large when there is an effect."""
    return float(((shuffled >= observed - _TIE).sum() + 1) / (len(shuffled) + 1))
