"""Estimates with their intervals, a row for each level."""

import math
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
    """Draws `estimate`, `ci_low` and `ci_high` times `scale`. A null level is the `pooled` one."""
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
    across = min(len(facets), max(1, int(room // _LEAST_PANEL_INCHES)))
    across = math.ceil(len(facets) / math.ceil(len(facets) / across))  # four are two by two
    lines = max(len(names), *(label.count("\n") + 1 for label in labels)) + 0.5 + 0.3 * bool(series)
    keys = {
        title(name): Line2D([], [], color=colour[name], marker=marker[name], markersize=4)
        for name in (names if series else [])
    }
    text_lines = math.ceil(len(facets) / across) * (len(rows) * lines + 4.5) + 3
    text_lines += 1.4 * style.legend_rows(look, list(keys))[0]
    figure = style.canvas(look, text_lines * style.line_inches(look))
    panels = style.grid(figure, len(facets), across, sharex=share_x, sharey=True)

    for cell in estimates.to_dict("records"):
        name, level, facet = (_level(cell, column) for column in (series, row, panel))
        y = rows.index(level) + (names.index(name) - (len(names) - 1) / 2) / lines
        _mark(panels[facets.index(facet)], cell, y, scale, colour[name], marker[name])
    for axes, facet in zip(panels, facets, strict=True):
        style.banded_rows(axes, labels)
        axes.set_title(style.wrap(look, title(facet), 0.85 * room / across))
        if limits:
            axes.set_xlim(*limits)
        if reference is not None:
            axes.axvline(reference, color=style.GREY, lw=0.8, zorder=1.8)
    if keys:
        style.legend(figure, look, keys)
    sizes = "n (+ missing)" if estimates["n_missing"].any() else "n"
    figure.supxlabel(style.wrap(look, f"{axis}; {sizes} at the right", look.width))
    return figure


def _level(cell: dict[str, Any], column: str | None) -> Any:
    return "" if column is None else None if pd.isna(cell[column]) else cell[column]


def _mark(
    axes: Axes, cell: dict[str, float], y: float, scale: float, colour: str, marker: str
) -> None:
    beside = {"transform": axes.get_yaxis_transform(), "va": "center", "fontsize": "small"}
    if pd.isna(cell["estimate"]):
        style.no_data(axes, y, colour)
    else:
        axes.plot([scale * cell["ci_low"], scale * cell["ci_high"]], [y, y], color=colour, lw=1.2)
        axes.plot(
            scale * cell["estimate"], y, marker, color=colour, markersize=4, **style.UNCLIPPED
        )
    missing = f" (+{cell['n_missing']:.0f})" if cell["n_missing"] else ""
    axes.text(
        1.04,
        y,
        f"{cell['n']:.0f}{missing} {cell.get('mark', '')}".strip(),
        None,
        color=style.GREY,
        **beside,
    )
