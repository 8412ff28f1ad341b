"""Estimates with their intervals, a row for each level."""

import math
from collections import defaultdict
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import style

_LEAST_PANEL_INCHES = 1.6


def forest(
    estimates: pd.DataFrame,
    look: FigureLook,
    *,
    row: str,
    axis: str,
    series: str | None = None,
    panel: str | None = "model",
    pooled: str = "All",
    scale: float = 100,
    limits: tuple[float, float] | None = None,
    reference: float | None = None,
    share_x: bool = True,
) -> Figure:
    """Return a forest plot of `estimate`, `ci_low` and `ci_high`, each times `scale`.

    `row`, `series` and `panel` name the columns whose levels become rows, colours and panels.
    A null level is labelled `pooled`. `axis` is the title of the horizontal axis.
    """
    if estimates.empty:
        return style.notice(look, f"No data: {axis}")

    def levels(column: str | None) -> list[Any]:
        return look.arrange_with_pooled(estimates[column]) if column else [""]

    def title(level: str | None) -> str:
        return pooled if level is None else look.label(level)

    rows, names, facets = levels(row), levels(series), levels(panel)
    colour = style.colours(look, estimates[series].unique() if series else names)
    marker = style.markers(colour)
    labels = [style.wrap(look, title(level), look.width / 3.5) for level in rows]
    room = look.width - style.inches(look, labels)
    down = math.ceil(len(facets) / style.panels_across(len(facets), room, _LEAST_PANEL_INCHES))
    across = math.ceil(len(facets) / down)  # four panels are two by two, not three and one
    row_lines = max(len(names), style.most_lines(labels)) + 0.5
    keys = {}
    if series:
        row_lines += 0.3
        for name in names:
            keys[title(name)] = Line2D([], [], color=colour[name], marker=marker[name], ms=4)
    sizes = "n (+ missing)" if estimates["n_missing"].any() else "n"
    figure, panels = style.subplots(
        look,
        (down * (len(rows) * row_lines + 4.5) + 3) * style.line_inches(look),
        count=len(facets),
        across=across,
        keys=keys,
        axis=f"{axis}; {sizes} at the right",
        sharex=share_x,
    )

    groups = defaultdict(list)
    for cell in estimates.to_dict("records"):
        name = _level(cell, series)
        offset = (names.index(name) - (len(names) - 1) / 2) / row_lines
        groups[_level(cell, panel), name].append((rows.index(_level(cell, row)) + offset, cell))
    for (facet, name), cells in groups.items():
        _draw_series(panels[facets.index(facet)], cells, scale, colour[name], marker[name])
    for index, (axes, facet) in enumerate(zip(panels, facets, strict=True)):
        style.banded_rows(axes, labels, named=index % across == 0)
        style.title(axes, look, title(facet), 0.85 * room / across)
        if limits:
            axes.set_xlim(*limits)
        if reference is not None:
            axes.axvline(reference, color=style.GREY, lw=0.8, zorder=1.8)
    return figure


def _level(cell: dict[str, Any], column: str | None) -> Any:
    if column is None:
        return ""
    return None if pd.isna(cell[column]) else cell[column]


def _draw_series(
    axes: Axes, cells: list[tuple[float, dict[str, Any]]], scale: float, colour: str, marker: str
) -> None:
    """Draw each cell at its height. All the intervals are one line, broken by NaN, for speed."""
    line_x, line_y, point_x, point_y = [], [], [], []
    for y, cell in cells:
        style.sample_size(axes, y, cell)
        if pd.isna(cell["estimate"]):
            style.no_data(axes, y, colour)
            continue
        line_x += [scale * cell["ci_low"], scale * cell["ci_high"], math.nan]
        line_y += [y, y, y]
        point_x.append(scale * cell["estimate"])
        point_y.append(y)
    if point_x:
        axes.plot(line_x, line_y, color=colour, lw=1.2)
        axes.plot(point_x, point_y, marker, color=colour, markersize=4, **style.UNCLIPPED)
