"""Distributions as outlines, a panel for each measure."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import style

_LINES = ["-", "--", "-.", ":"]


def histograms(
    values: pd.DataFrame,
    look: FigureLook,
    *,
    series: str,
    limits: Mapping[str, tuple[float, float]],
    axis: str,
) -> Figure:
    """Each series's `value`s as shares, in a panel for each `measure` in `limits`."""
    if values["value"].isna().all():
        return style.notice(look, f"No data: {axis}")
    colour = style.colours(look, values[series].unique())
    inks = {name: Line2D([], [], c=colour[name], ls=_LINES[i % 4]) for i, name in enumerate(colour)}
    keys = {look.label(name): inks[name] for name in look.arrange(values[series])}
    across = min(2, len(limits))
    top = 1.4 * style.legend_rows(look, list(keys))[0] * style.line_inches(look)
    figure = style.canvas(look, 1.7 * math.ceil(len(limits) / across) + top + 0.4)
    for panel, (measure, ends) in zip(
        style.grid(figure, len(limits), across), limits.items(), strict=True
    ):
        here = values[values["measure"] == measure].dropna(subset="value")
        edges = np.linspace(*ends, 22)  # an odd number of bins, so that one is centred on chance
        for name, own in here.groupby(series, sort=False):
            shares = 100 * np.histogram(own["value"].clip(*ends), edges)[0] / len(own)
            panel.stairs(shares, edges, color=colour[name], ls=inks[name].get_linestyle(), lw=1.1)
        panel.axvline(sum(ends) / 2, color=style.GREY, lw=0.6, zorder=0)
        panel.set(title=f"{look.label(measure)} (n = {len(here):,})", xlim=ends)
        if here.empty:
            style.no_data(panel, 0.5)
    style.legend(figure, look, keys)
    figure.supxlabel(style.wrap(look, axis, look.width))
    figure.supylabel("Share (%)")
    return figure
