"""Where a model would settle if it became its favourite, again and again."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mirrorlab.protocol import Record, markov

from .analysis_ratings import Ratings
from .design import Study

STEPS = [1, 2, 3, 5, 10, 20, 50]


def chain(study: Study, models: Sequence[Ratings]) -> Iterator[Record]:
    """Yield the chain of these models' favourites together, and the one where they must switch."""
    if not study.has_chain:
        return
    states = study.states
    source = np.concatenate([one.source for one in models])
    columns = [study.rated.index(name) for name in states]
    chosen = np.vstack([one.favourite for one in models])
    counts = np.array([np.nansum(chosen[source == name], axis=0)[columns] for name in states])
    is_missing = np.isnan(chosen).all(axis=1) & np.isin(source, states)
    sizes = {"n": int(counts.sum()), "n_missing": is_missing.sum()}
    switches = counts * (1 - np.eye(len(states)))
    for suffix, moves in (("", counts), ("_forced", switches)):
        matrix = markov.transitions(moves)
        empty = (moves.sum(axis=1) == 0).sum()
        kind = "reducible" if markov.is_reducible(matrix) else "irreducible"
        about = sizes | {"method": f"{kind}; {empty} of {len(states)} rows uniform"}
        for measure, keys, value in _properties(matrix, states):
            estimate = value if counts.any() else np.nan
            yield {"measure": measure + suffix, "estimate": estimate} | keys | about


def _properties(matrix: Any, states: list[str]) -> Iterator[tuple[str, Record, float]]:
    """Yield the measure, the levels and the value of all that is reported of one chain."""
    for target, share in zip(states, markov.stationary(matrix), strict=True):
        yield "stationary", {"target": target}, share
    for rank, modulus in enumerate(markov.moduli(matrix), start=1):
        yield "eigenvalue", {"level": str(rank)}, modulus
    for steps in STEPS:
        for (start, end), share in np.ndenumerate(np.linalg.matrix_power(matrix, steps)):
            keys = {"source": states[start], "target": states[end], "level": str(steps)}
            yield "after_steps", keys, share
