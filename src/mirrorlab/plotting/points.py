"""Marks made of single points: strips, dumbbells and scatters."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import style

Limits = tuple[float, float]


def strip(
    points: pd.DataFrame,
    means: pd.DataFrame,
    look: FigureLook,
    *,
    row: str,
    series: str,
    axis: str,
    limits: Limits,
    reference: float,
) -> Figure:
    """Return each row's `estimate`s as points, above its mean and interval from `means`."""
    rows, inks = look.arrange(means[row]), _inks(look, points[series])
    keys = _keys(look, inks) | {"Mean": Line2D([], [], color="black", marker="|", markersize=8)}
    figure, axes = _with_rows(look, rows, 3.2, keys, axis, limits)
    for y, name in enumerate(rows):
        own, mean = points[points[row] == name], means[means[row] == name].iloc[0]
        offsets = np.linspace(-0.35, 0.12, len(own)) if len(own) > 1 else [0]
        for point, offset in zip(own.to_dict("records"), offsets, strict=False):
            axes.plot(point["estimate"], y + offset, **style.UNCLIPPED, **inks[point[series]])
        axes.plot([mean["ci_low"], mean["ci_high"]], [y + 0.3] * 2, color="black", lw=1.2)
        axes.plot(mean["estimate"], y + 0.3, "|", color="black", markersize=8, **style.UNCLIPPED)
        if pd.isna(mean["estimate"]):
            style.no_data(axes, y)
    axes.axvline(reference, color=style.GREY, lw=0.8, zorder=1.8)
    return figure


def dumbbells(
    points: pd.DataFrame, look: FigureLook, *, row: str, series: str, axis: str, limits: Limits
) -> Figure:
    """Return each row's two `estimate`s as points, joined by a line."""
    rows, inks = look.arrange(points[row]), _inks(look, points[series])
    figure, axes = _with_rows(look, rows, 2, _keys(look, inks), axis, limits)
    for y, name in enumerate(rows):
        own = points[points[row] == name]
        axes.plot(own["estimate"], [y] * len(own), color=style.GREY, lw=1.2)
        for size, point in zip((7, 4), own.to_dict("records"), strict=False):
            ink: Any = inks[point[series]] | {"markersize": size}
            axes.plot(point["estimate"], y, **style.UNCLIPPED, **ink)
        if own["estimate"].isna().all():
            style.no_data(axes, y)
    return figure


def scatter(
    points: pd.DataFrame,
    look: FigureLook,
    *,
    series: str,
    axes: tuple[str, str],
    panel: str | None = None,
    square: Limits | None = None,
) -> Figure:
    """Return `y` against `x`. `square` gives both axes these limits, and adds the diagonal."""
    known = points.dropna(subset=["x", "y"])
    if known.empty:
        return style.notice(look, f"No data: {axes[1]}")
    inks = _inks(look, points[series])
    facets = look.arrange(points[panel]) if panel else [""]
    across = style.panels_across(len(facets), look.width, 2.1)
    side = min(3.0, 0.9 * look.width / across)
    lacking = len(points) - len(known)
    figure, panels = style.subplots(
        look,
        (side + 0.3) * math.ceil(len(facets) / across) + 0.4,
        count=len(facets),
        across=across,
        keys=_keys(look, inks),
        axis=f"{axes[0]}; {lacking} without data" if lacking else axes[0],
        sharex=True,
        sharey=True,
    )
    size, alpha = (3, 0.6) if len(known) > 50 else (6, 0.9)
    for plot, facet in zip(panels, facets, strict=True):
        here = known[known[panel] == facet] if panel else known
        for name, own in here.groupby(series):
            plot.plot(own["x"], own["y"], alpha=alpha, **{**inks[name], "markersize": size})
        if square:
            plot.plot(square, square, color=style.GREY, lw=0.8, zorder=1)
            plot.set(xlim=square, ylim=square, box_aspect=1)
        plot.grid(color=style.GRID, lw=0.5)
        style.title(plot, look, look.label(facet), 0.85 * look.width / across)
    figure.supylabel(style.wrap(look, axes[1], side))
    return figure


def _inks(look: FigureLook, levels: pd.Series) -> dict[str, dict[str, Any]]:
    colour = style.colours(look, levels.unique())
    marker = style.markers(colour)
    return {
        name: {"color": colour[name], "marker": marker[name], "markersize": 4, "lw": 0}
        for name in look.arrange(levels)
    }


def _keys(look: FigureLook, inks: dict[str, dict[str, Any]]) -> dict[str, Line2D]:
    return {look.label(name): Line2D([], [], **ink) for name, ink in inks.items()}


def _with_rows(
    look: FigureLook,
    rows: Sequence[str],
    lines: float,
    keys: dict[str, Line2D],
    axis: str,
    limits: Limits,
) -> tuple[Figure, Axes]:
    height = (len(rows) * lines + 6) * style.line_inches(look)
    figure, [axes] = style.subplots(look, height, keys=keys, axis=axis)
    style.banded_rows(axes, [style.row_label(look, name) for name in rows])
    axes.set_xlim(*limits)
    return figure, axes
