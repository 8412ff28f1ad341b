"""Where a model would settle if it became its favourite, again and again."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from mirrorlab.protocol import markov

from .analysis_ratings import Ratings, Row
from .design import Study

STEPS = [1, 2, 3, 5, 10, 20, 50]


def rows(study: Study, models: Sequence[Ratings]) -> Iterator[Row]:
    """From the favourites of all of `models` together."""
    if not study.has_chain:
        return
    states = study.states
    chosen = pd.concat([one.favourite for one in models]).query("source in @states")
    counts = chosen.groupby(level="source").sum().reindex(states)[states].fillna(0).to_numpy()
    sizes = {"n": int(counts.sum()), "n_missing": chosen.isna().all(axis=1).sum()}
    unknown = 1 if counts.sum() else np.nan
    for suffix, forced in (("", False), ("_forced", True)):
        matrix = markov.transitions(counts, forced)
        empty = (counts.sum(axis=1) == forced * counts.diagonal()).sum()
        kind = "reducible" if markov.is_reducible(matrix) else "irreducible"
        about = sizes | {"method": f"{kind}; {empty} of {len(states)} rows uniform"}
        for target, share in zip(states, markov.stationary(matrix) * unknown, strict=True):
            yield {"measure": f"stationary{suffix}", "target": target, "estimate": share} | about
        for rank, modulus in enumerate(markov.moduli(matrix) * unknown, start=1):
            yield {
                "measure": f"eigenvalue{suffix}",
                "level": str(rank),
                "estimate": modulus,
            } | about
        for steps in STEPS:
            for (start, end), share in np.ndenumerate(
                np.linalg.matrix_power(matrix, steps) * unknown
            ):
                keys = {"source": states[start], "target": states[end], "level": str(steps)}
                yield {"measure": f"after_steps{suffix}", "estimate": share} | keys | about
