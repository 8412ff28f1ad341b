"""Estimates along an ordered axis, joined by lines."""

import math
from collections.abc import Mapping
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import style


def curves(
    points: pd.DataFrame,
    look: FigureLook,
    *,
    series: str,
    panel: str,
    ticks: Mapping[float, str],
    axes: tuple[str, str],
    scale: float = 100,
    limits: tuple[float | None, float | None] = (None, None),
) -> Figure:
    """Return curves of `estimate`, `ci_low` and `ci_high`, each times `scale`, against `x`.

    A missing estimate breaks its line, and a point whose `apart` is true stands alone, hollow.
    """
    if points.empty:
        return style.notice(look, f"No data: {axes[1]}")
    names, facets = look.arrange(points[series]), look.arrange(points[panel])
    colour, marker = style.colours(look, points[series].unique()), style.markers(names)
    keys = {
        look.label(name): Line2D([], [], color=colour[name], marker=marker[name], markersize=4)
        for name in names
    }
    across = style.panels_across(len(facets), look.width, 2.1)
    height = 2.3 * math.ceil(len(facets) / across) + 0.5
    figure, panels = style.subplots(
        look, height, count=len(facets), across=across, keys=keys, axis=axes[0], sharey=True
    )
    width = look.width / across
    labels = [style.wrap(look, text, 0.8 * width / len(ticks)) for text in ticks.values()]
    span = max(ticks) - min(ticks) or 1
    step = span * min(0.02, 0.12 / len(names))  # between series, so that no interval hides another
    for plot, facet in zip(panels, facets, strict=True):
        here = points[points[panel] == facet]
        for index, name in enumerate(names):
            own = here[here[series] == name].sort_values("x")
            x = own["x"] + (index - (len(names) - 1) / 2) * step
            apart = own["apart"] if "apart" in own else own["x"].isna()
            y = scale * own["estimate"]
            ink: dict[str, Any] = {"color": colour[name], "marker": marker[name]}
            plot.vlines(x, scale * own["ci_low"], scale * own["ci_high"], colour[name], lw=0.8)
            plot.plot(x[~apart], y[~apart], markersize=4, lw=1.2, **style.UNCLIPPED, **ink)
            plot.plot(x[apart], y[apart], markersize=4, lw=0, mfc="white", **style.UNCLIPPED, **ink)
        for x in set(here["x"]) - set(here.dropna(subset="estimate")["x"]):
            along = plot.get_xaxis_transform()
            plot.text(
                x, 0.5, "no data", transform=along, color=style.GREY, rotation=90, ha="center"
            )
        plot.set_xticks(list(ticks), labels)
        plot.set_xlim(min(ticks) - 0.12 * span, max(ticks) + 0.12 * span)
        plot.grid(axis="y", color=style.GRID, lw=0.5)
        style.title(plot, look, look.label(facet), 0.85 * width)
    panels[-1].set_ylim(*limits)
    figure.supylabel(style.wrap(look, axes[1], 2.3))
    return figure
