"""Horizontal bars: side by side with intervals, or stacked."""

import math
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import style

_LEAST_LABELLED = 5
"""The narrowest part of a stacked bar, in percent, that has room for its number."""


def bars(
    estimates: pd.DataFrame,
    look: FigureLook,
    *,
    row: str,
    axis: str,
    series: str | None = None,
    panel: str | None = None,
    scale: float = 100,
    base: float = 0,
    limits: tuple[float, float] | None = None,
    reference: float | None = None,
    share_x: bool = True,
    ranked: bool = False,
) -> Figure:
    """Return bars that run from `base` to `estimate` times `scale`, with any intervals.

    With `ranked`, each panel has only its own rows, from the highest to the lowest.
    """
    if estimates.empty:
        return style.notice(look, f"No data: {axis}")
    # Without a series or a panel, every row has the one level "" of a column "".
    cells = estimates.assign(**{"": ""})
    series, panel = series or "", panel or ""
    names, facets = look.arrange(cells[series]), look.arrange(cells[panel])
    colour = style.colours(look, cells[series].unique())
    rows = look.arrange_with_pooled(cells[row])
    labels = {name: style.row_label(look, name or "All") for name in rows}
    across = style.panels_across(len(facets), look.width - style.inches(look, labels.values()), 1.6)
    row_lines = max(len(names), style.most_lines(labels.values())) + 0.7
    most_rows = cells.groupby(panel)[row].nunique().max() if ranked else len(rows)
    lines = math.ceil(len(facets) / across) * (most_rows * row_lines + 4) + 3
    figure, panels = style.subplots(
        look,
        lines * style.line_inches(look),
        count=len(facets),
        across=across,
        keys={look.label(name): Patch(color=colour[name]) for name in names} if series else None,
        axis=axis,
        sharex=share_x,
    )

    thickness = 1 / (len(names) + 0.7)
    for index, (axes, facet) in enumerate(zip(panels, facets, strict=True)):
        here = cells[cells[panel] == facet]
        if ranked:
            rows = list(here.sort_values("estimate", ascending=False, kind="stable")[row])
        for cell in here.to_dict("records"):
            offset = (names.index(cell[series]) - (len(names) - 1) / 2) * thickness
            y = rows.index(None if pd.isna(cell[row]) else cell[row]) + offset
            if pd.isna(cell["estimate"]):
                style.no_data(axes, y)
                continue
            length = scale * cell["estimate"] - base
            axes.barh(y, length, 0.95 * thickness, left=base, color=colour[cell[series]])
            ends = [scale * cell.get(end, math.nan) for end in ("ci_low", "ci_high")]
            axes.plot(ends, [y, y], color="black", lw=0.8)
            if mark := cell.get("mark"):
                axes.text(ends[1], y, f" {mark}", va="center")
        style.banded_rows(axes, [labels[name] for name in rows], ranked or index % across == 0)
        style.title(axes, look, look.label(facet), 0.7 * look.width / across)
        axes.axvline(base, color=style.GREY, lw=0.8)
        if reference is not None:
            axes.axvline(reference, color=style.GREY, lw=0.8, ls="--")
        if limits:
            axes.set_xlim(*limits)
    return figure


def stacked(shares: pd.DataFrame, look: FigureLook, *, row: str, series: str, axis: str) -> Figure:
    """Return a bar for each row, divided into its `estimate`s, which sum to one."""
    if shares.empty:
        return style.notice(look, f"No data: {axis}")
    rows, names = look.arrange(shares[row]), look.arrange(shares[series])
    colour = style.colours(look, shares[series].unique())
    keys = {look.label(name): Patch(color=colour[name]) for name in names}
    labels = [style.row_label(look, name) for name in rows]
    lines = len(rows) * (0.8 + style.most_lines(labels)) + 5
    figure, [axes] = style.subplots(look, lines * style.line_inches(look), keys=keys, axis=axis)
    table = 100 * shares.pivot(index=row, columns=series, values="estimate").loc[rows, names]
    for y, (_, parts) in enumerate(table.iterrows()):
        if parts.isna().all():
            style.no_data(axes, y)
        for name, end in parts.dropna().cumsum().items():
            share = parts[name]
            axes.barh(y, -share, 0.8, left=end, color=colour[name], ec="white", lw=0.5)
            if share >= _LEAST_LABELLED:
                ink: Any = {"color": style.ink_on(colour[name]), "fontsize": "small"}
                axes.text(end - share / 2, y, f"{share:.0f}", ha="center", va="center", **ink)
    style.banded_rows(axes, labels)
    axes.set_xlim(0, 100)
    return figure
