"""A directed graph, with its nodes on a circle."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import style

_LEAST = 0.05
_WIDEST = 6


def graph(edges: pd.DataFrame, look: FigureLook, *, start: str, end: str, axis: str) -> Figure:
    """Return a graph whose arrows are as wide as their `estimate`s, which are shares.

    The share that leads from a node to itself is written in the node.
    """
    if edges["estimate"].isna().all():
        return style.notice(look, f"No data: {axis}")
    names = look.arrange(edges[start])
    angles = np.pi / 2 - 2 * np.pi * np.arange(len(names)) / len(names)
    place = {name: (np.cos(a), np.sin(a)) for name, a in zip(names, angles, strict=True)}
    colour = style.colours(look, edges[start].unique())
    note = f"{axis}. Arrows under {_LEAST:.0%} are left out"
    figure, [axes] = style.subplots(look, 4.4, axis=note)
    for edge in edges.to_dict("records"):
        name, share = edge[start], edge["estimate"]
        if name == edge[end]:
            x, y = place[name]
            axes.plot(x, y, "o", color=colour[name], markersize=22)
            ink = style.ink_on(colour[name])
            axes.text(x, y, f"{100 * share:.0f}", ha="center", va="center", c=ink)
            side = "left" if x > 0 else "right"
            if abs(x) < 0.1:
                side = "center"
            label = style.wrap(look, look.label(name), look.width / 5)
            axes.text(1.15 * x, 1.2 * y, label, ha=side, va="center")
        elif share >= _LEAST:
            arrow = FancyArrowPatch(
                place[name],
                place[edge[end]],
                arrowstyle="-|>",
                connectionstyle="arc3,rad=0.12",
                mutation_scale=7 + 10 * share,
                shrinkA=13,
                shrinkB=13,
                lw=_WIDEST * share,
                color=colour[name],
                joinstyle="miter",
            )
            axes.add_patch(arrow)
    axes.set(xlim=(-1.3, 1.3), ylim=(-1.3, 1.3), aspect=1)
    axes.set_axis_off()
    widths = {f"{p}%": Line2D([], [], color=style.GREY, lw=_WIDEST * p / 100) for p in (10, 30, 60)}
    style.legend(figure, look, widths)
    return figure
