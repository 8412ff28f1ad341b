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
    """Return the quartiles of `value`, with whiskers to its extremes, over jittered points."""
    names, facets = look.arrange(points[column]), look.arrange(points[panel])
    colour = style.colours(look, points[column].unique())
    random = np.random.default_rng(0)
    across = style.panels_across(len(facets), look.width, 0.75 * len(names))
    height = 2.4 * math.ceil(len(facets) / across)
    figure, panels = style.subplots(look, height, count=len(facets), across=across, sharey=True)
    for axes, facet in zip(panels, facets, strict=True):
        here = points[points[panel] == facet]
        labels = []
        for x, name in enumerate(names):
            values = here.loc[here[column] == name, "value"].dropna()
            title = style.wrap(look, look.label(name), 0.9 * look.width / across / len(names))
            labels.append(f"{title}\nn = {len(values)}")
            median = {"c": "black", "lw": 1.6}
            axes.boxplot([values], positions=[x], widths=0.6, whis=(0, 100), medianprops=median)
            jittered = x + random.uniform(-0.25, 0.25, len(values))
            axes.plot(jittered, values, "o", color=colour[name], markersize=2.5, alpha=0.6)
        axes.set_xticks(range(len(names)), labels)
        axes.set(xlim=(-0.6, len(names) - 0.4), ylim=limits)
        style.title(axes, look, look.label(facet), 0.85 * look.width / across)
    figure.supylabel(style.wrap(look, axis, 2.4))
    return figure
