"""Markov chains estimated from counts of choices."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

Matrix = NDArray[Any]


def transitions(counts: Matrix) -> Matrix:
    """Return each row of counts as shares. A row without any count becomes uniform."""
    filled = np.where(counts.sum(axis=1, keepdims=True) > 0, counts, 1.0)
    return np.asarray(filled / filled.sum(axis=1, keepdims=True))


def is_reducible(matrix: Matrix) -> bool:
    """Return whether some state cannot be reached from some other."""
    return bool(connected_components(matrix > 0, connection="strong")[0] > 1)


def stationary(matrix: Matrix) -> Matrix:
    """Return the time-averaged limit from a uniform start, which every chain has.

    A chain that rests half of the time has the same limit, and does not cycle.
    """
    power = (np.eye(len(matrix)) + matrix) / 2
    for _ in range(60):
        power = power @ power
        power /= power.sum(axis=1, keepdims=True)
    return np.asarray(power.mean(axis=0).round(12))


def moduli(matrix: Matrix) -> Matrix:
    """Return the eigenvalues' moduli, largest first. The second says how long a start matters."""
    return np.sort(abs(np.linalg.eigvals(matrix)))[::-1].round(12)
