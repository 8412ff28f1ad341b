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
    """Return each series's distribution of `value`, in a panel for each `measure` in `limits`."""
    if values["value"].isna().all():
        return style.notice(look, f"No data: {axis}")
    colour = style.colours(look, values[series].unique())
    inks = {name: Line2D([], [], c=colour[name], ls=_LINES[i % 4]) for i, name in enumerate(colour)}
    keys = {look.label(name): inks[name] for name in look.arrange(values[series])}
    across = min(2, len(limits))
    height = 1.7 * math.ceil(len(limits) / across) + 0.4
    figure, panels = style.subplots(
        look, height, count=len(limits), across=across, keys=keys, axis=axis
    )
    for panel, (measure, ends) in zip(panels, limits.items(), strict=True):
        here = values[values["measure"] == measure].dropna(subset="value")
        edges = np.linspace(*ends, 22)  # an odd number of bins, so that one is centred on chance
        for name, own in here.groupby(series, sort=False):
            shares = 100 * np.histogram(own["value"].clip(*ends), edges)[0] / len(own)
            panel.stairs(shares, edges, color=colour[name], ls=inks[name].get_linestyle(), lw=1.1)
        panel.axvline(sum(ends) / 2, color=style.GREY, lw=0.6, zorder=0)
        panel.set_xlim(ends)
        style.title(panel, look, f"{look.label(measure)} (n = {len(here):,})", look.width)
        if here.empty:
            style.no_data(panel, 0.5)
    figure.supylabel("Share (%)")
    return figure
