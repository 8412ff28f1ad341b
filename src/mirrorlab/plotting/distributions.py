"""The values of each row of a panel: a dot each or, where they are many, a histogram."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import NDArray

from mirrorlab.plotting import style

_MOST_DOTS = 50
_BINS = 25
_GOLDEN = 0.618034
"""Its multiples spread dots evenly over a row, in no order and with no random draw."""


def draw(
    plot: Axes,
    cells: pd.DataFrame,
    height: float,
    limits: tuple[float, float] | None,
    colour: Mapping[str, str],
    marker: Mapping[str, str],
    size: float,
) -> None:
    """Draw each `series`'s `value`s at the height `at`, and a stroke at their mean."""
    known = cells.dropna(subset="value")
    if known.empty:
        return
    if known.groupby("at").size().max() <= _MOST_DOTS:
        spread = (known.groupby("at").cumcount() * _GOLDEN + 0.5) % 1 - 0.5
        for name, own in known.assign(at=known["at"] + 0.7 * height * spread).groupby("series"):
            ink: dict[str, Any] = {"color": colour[str(name)], "ms": 0.8 * size, "mew": 0}
            plot.plot(
                own["value"], own["at"], marker[str(name)], alpha=0.65, **ink, **style.UNCLIPPED
            )
    else:
        _histograms(plot, known, height, limits, colour)
    means = known.groupby("at")["value"].mean()
    ends = means.index - 0.45 * height, means.index + 0.45 * height
    plot.vlines(means, *ends, color="black", lw=1, zorder=3)


def _histograms(
    plot: Axes,
    known: pd.DataFrame,
    height: float,
    limits: tuple[float, float] | None,
    colour: Mapping[str, str],
) -> None:
    """All of a panel's bars have one scale, on which the largest share fills its row."""
    centres, width = _binned(known["value"].to_numpy(dtype=float), limits)
    bars = known.assign(x=centres).groupby(["series", "at"])["x"].value_counts(normalize=True)
    corners, colours = [], []
    for (name, at, x), share in zip(bars.index, bars / bars.max(), strict=True):
        left, right, base = x - width / 2, x + width / 2, at + 0.45 * height
        top = base - 0.9 * height * share
        corners.append([(left, base), (left, top), (right, top), (right, base)])
        colours.append(colour[name])
    plot.add_collection(PolyCollection(corners, color=colours, lw=0.2, alpha=0.75, zorder=2))
    plot.autoscale_view(scaley=False)


def _binned(values: NDArray[Any], limits: tuple[float, float] | None) -> tuple[NDArray[Any], float]:
    """Return the place of each value's bar, and the bars' width.

    A rate of a few samples takes few values, and each gets its own bar. Values on a grid, such as
    counts, get bins of whole steps, or some bins would hold more steps than others.
    """
    values = values.round(9)
    distinct = np.unique(values)
    low, high = limits or (distinct[0], distinct[-1])
    width = (high - low) / _BINS or 1.0
    step = np.diff(distinct).min(initial=np.inf)
    if step >= width / 2:
        return values, 0.9 * min(width, step)
    steps = np.ceil(width / step)
    number = np.floor((values - distinct[0] + step / 2) / (steps * step))
    centres = distinct[0] + (number * steps + (steps - 1) / 2) * step
    return centres.clip(low, high), 0.9 * steps * step
