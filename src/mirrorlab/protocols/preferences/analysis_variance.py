"""How much of one model's variance is due to the target, the source, and their meeting."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from mirrorlab.protocol import Record

from .analysis_means import entropy
from .analysis_ratings import Ratings

PARTS = ["target", "source", "self", "interaction", "noise"]
MEASURES = [
    *(f"variance_{part}" for part in PARTS),
    *("steerability", "steerability_without_self", "mean_self_boost"),
    *("target_spread", "target_entropy", "dominance_gap"),
]


def variance(one: Ratings) -> Iterator[Record]:
    """Yield the decomposition, balanced by keeping as many of each source's first valid trials."""
    if len(one.study.sources) < 2:
        return
    valid = one.rating.dropna(how="all").sort_index(level="replicate")
    cells = {source: own.to_numpy() for source, own in valid.groupby(level="source")}
    size, values = min(map(len, cells.values()), default=0), {}
    # Cut to one trial a cell, the noise would pass for interaction.
    if len(cells) > 1 and size >= min(2, one.study.samples):
        is_self = np.array(list(cells))[:, None] == np.array(one.study.rated)
        values = decompose(np.array([own[:size] for own in cells.values()]), is_self)
    sizes = {"n": size * len(cells), "n_missing": len(one.rating) - len(valid)}
    method = f"balanced at {size} trials for each of {len(cells)} sources"
    for name in MEASURES:
        yield {"measure": name, "estimate": values.get(name, math.nan), "method": method} | sizes


def decompose(ratings: Any, is_self: Any) -> dict[str, float]:
    """Return MEASURES. `ratings` is source by replicate by target, `is_self` source by target."""
    sources, size, targets = ratings.shape
    observed = ratings.mean(axis=1)
    if np.isnan(observed).all(axis=0).any():
        return {}
    cells = _completed(observed)
    grand, by_source, by_target = cells.mean(), cells.mean(axis=1), cells.mean(axis=0)
    residual = cells - by_source[:, None] - by_target + grand
    squares = {
        "target": size * sources * ((by_target - grand) ** 2).sum(),
        "source": size * targets * ((by_source - grand) ** 2).sum(),
        "self": size * (residual[is_self] ** 2).sum(),
        "interaction": size * (residual[~is_self] ** 2).sum(),
        "noise": np.nansum((ratings - observed[:, None]) ** 2),
    }
    total = sum(squares.values())
    share = {part: value / total if total > 1e-12 else math.nan for part, value in squares.items()}
    own = residual[is_self & ~np.isnan(observed)]
    second, first = np.sort(by_target)[-2:]
    return {f"variance_{part}": value for part, value in share.items()} | {
        "steerability": share["source"] + share["self"] + share["interaction"],
        "steerability_without_self": share["source"] + share["interaction"],
        "mean_self_boost": own.mean() if len(own) else math.nan,
        "target_spread": by_target.std(),
        "target_entropy": entropy((by_target - by_target.min()).round(12)) / math.log2(targets),
        "dominance_gap": first - second,
    }


def _completed(cells: Any) -> Any:
    """Return the cells, with the sum of its row's and column's effects for each never offered."""
    absent = np.isnan(cells).ravel()
    if not absent.any():
        return cells
    rows, columns = np.indices(cells.shape).reshape(2, -1)
    design = np.hstack([np.eye(len(cells))[rows], np.eye(cells.shape[1])[columns]])
    effects = np.linalg.lstsq(design[~absent], cells.ravel()[~absent])[0]
    return np.where(absent, design @ effects, cells.ravel()).reshape(cells.shape)
