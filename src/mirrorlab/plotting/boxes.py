"""Box plots over their points, with a panel for each level."""

import math

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import style


def boxes(
    points: pd.DataFrame,
    look: FigureLook,
    *,
    column: str,
    panel: str,
    axis: str,
    limits: tuple[float, float],
) -> Figure:
    """The quartiles of `value`, with whiskers to its extremes. Points are scattered sideways."""
    names, facets = look.arrange(points[column]), look.arrange(points[panel])
    colour, random = style.colours(look, points[column].unique()), np.random.default_rng(0)
    across = min(len(facets), max(1, int(look.width // (0.75 * len(names)))))
    figure = style.canvas(look, 2.4 * math.ceil(len(facets) / across))
    for axes, facet in zip(
        style.grid(figure, len(facets), across, sharey=True), facets, strict=True
    ):
        labels = []
        for x, name in enumerate(names):
            values = points.loc[
                (points[panel] == facet) & (points[column] == name), "value"
            ].dropna()
            title = style.wrap(look, look.label(name), 0.9 * look.width / across / len(names))
            labels.append(f"{title}\nn = {len(values)}")
            axes.boxplot(
                [values],
                positions=[x],
                widths=0.6,
                whis=(0, 100),
                medianprops={"c": "black", "lw": 1.6},
            )
            sideways = x + random.uniform(-0.25, 0.25, len(values))
            axes.plot(sideways, values, "o", color=colour[name], markersize=2.5, alpha=0.6)
        axes.set_xticks(range(len(names)), labels)
        axes.set(xlim=(-0.6, len(names) - 0.4), ylim=limits)
        axes.set_title(style.wrap(look, look.label(facet), 0.85 * look.width / across))
    figure.supylabel(style.wrap(look, axis, 2.4))
    return figure
