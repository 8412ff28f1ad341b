"""Where intervals are known to cover too little, for the studies that resemble those cases."""

from collections.abc import Iterable

import pandas as pd

from mirrorlab.results.stored import Stored

_FEW_UNITS = 50
_FEW_SCORES = 300
"""In both arms together. From there on, an outcome of 3% is seldom absent from an arm."""

_UNSEEN_EXTREMES = (
    "A contrast of scores cannot allow for extremes that neither arm showed. With few outcomes, "
    "as here, its interval can be too narrow: for 50 scores an arm with 3% outliers, a 95% "
    "interval covers 80% of the time in simulation."
)
_FEW_MOVE = (
    "An interval that generalises over a few probes or models, as here, is too narrow if the "
    "effect lies in a small share of them: where one probe in ten moves, a 95% interval covers "
    "60% of the time with 8 probes in simulation, and 93% with 50."
)


def describe(results: Iterable[Stored]) -> list[str]:
    """Return a paragraph on the shortfalls that these results may have, or none."""
    frames = [stored[name] for stored in results for name in ("contrasts", "across_models")]
    wanted = ["method", "n", "treatment", "p", "general_n", "general_p", "n_units"]
    rows = pd.concat([frame.reindex(columns=wanted) for frame in frames])
    rows = rows.dropna(subset=["treatment", "p"])
    sentences = []
    of_scores = rows["method"].str.contains("multinomial")
    if (of_scores & (rows["n"] < _FEW_SCORES)).any():
        sentences.append(_UNSEEN_EXTREMES)
    general = rows["general_n"][rows["general_p"].notna()]
    if (general < _FEW_UNITS).any() or (rows["n_units"] < _FEW_UNITS).any():
        sentences.append(_FEW_MOVE)
    return [" ".join(sentences)] if sentences else []
