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
    """Each point's `estimate`, with the row's mean and interval from `means` beneath."""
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
    """The `estimate`s of each row, joined."""
    rows, inks = look.arrange(points[row]), _inks(look, points[series])
    figure, axes = _with_rows(look, rows, 2, _keys(look, inks), axis, limits)
    for y, name in enumerate(rows):
        own = points[points[row] == name]
        axes.plot(own["estimate"], [y] * len(own), color=style.GREY, lw=1.2)
        for size, point in zip((7, 4), own.to_dict("records"), strict=False):
            axes.plot(
                point["estimate"],
                y,
                **style.UNCLIPPED,
                **{**inks[point[series]], "markersize": size},
            )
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
    """`y` against `x`. `square` gives both axes these limits, and draws the diagonal."""
    if (known := points.dropna(subset=["x", "y"])).empty:
        return style.notice(look, f"No data: {axes[1]}")
    inks, facets = _inks(look, points[series]), look.arrange(points[panel]) if panel else [""]
    keys = _keys(look, inks)
    across = min(len(facets), max(1, int(look.width // 2.1)))
    top = 1.4 * style.legend_rows(look, list(keys))[0] * style.line_inches(look)
    side = min(3.0, 0.9 * look.width / across)
    figure = style.canvas(look, (side + 0.3) * math.ceil(len(facets) / across) + top + 0.4)
    panels = style.grid(figure, len(facets), across, sharex=True, sharey=True)
    for plot, facet in zip(panels, facets, strict=True):
        here = known[known[panel] == facet] if panel else known
        for name, own in here.groupby(series):
            size, alpha = (3, 0.6) if len(known) > 50 else (6, 0.9)
            plot.plot(own["x"], own["y"], alpha=alpha, **{**inks[name], "markersize": size})
        if square:
            plot.plot(square, square, color=style.GREY, lw=0.8, zorder=1)
            plot.set(xlim=square, ylim=square, box_aspect=1)
        plot.grid(color="#dddddd", lw=0.5)
        plot.set_title(style.wrap(look, look.label(facet), 0.85 * look.width / across))
    style.legend(figure, look, keys)
    lacking = f"; {absent} without data" if (absent := len(points) - len(known)) else ""
    figure.supxlabel(style.wrap(look, axes[0] + lacking, look.width))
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
    height = len(rows) * lines + 6 + 1.4 * style.legend_rows(look, list(keys))[0]
    figure = style.canvas(look, height * style.line_inches(look))
    axes = figure.subplots()
    style.banded_rows(axes, [style.wrap(look, look.label(n), look.width / 3.5, 2) for n in rows])
    axes.set_xlim(*limits)
    style.legend(figure, look, keys)
    figure.supxlabel(style.wrap(look, axis, look.width))
    return figure, axes
