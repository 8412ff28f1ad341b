"""Horizontal bars: side by side with intervals, or stacked."""

import math
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import style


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
    """Bars run from `base` to `estimate` times `scale`. `ranked` sorts each panel's own rows."""
    if estimates.empty:
        return style.notice(look, f"No data: {axis}")
    cells = estimates.assign(**{"": ""})
    series, panel = series or "", panel or ""
    names, facets = look.arrange(cells[series]), look.arrange(cells[panel])
    colour = style.colours(look, cells[series].unique())
    keys = {look.label(name): Patch(color=colour[name]) for name in names if series}
    rows = look.arrange_with_pooled(cells[row])
    titles = {
        name: style.wrap(look, look.label(name or "All"), look.width / 3.5, 2) for name in rows
    }
    across = min(
        len(facets), max(1, int((look.width - style.inches(look, titles.values())) // 1.6))
    )
    lines = max(len(names), *(title.count("\n") + 1 for title in titles.values())) + 0.7
    most = cells.groupby(panel)[row].nunique().max() if ranked else len(rows)
    text_lines = math.ceil(len(facets) / across) * (most * lines + 4) + 3
    text_lines += 1.4 * style.legend_rows(look, list(keys))[0]
    figure = style.canvas(look, text_lines * style.line_inches(look))
    panels = style.grid(figure, len(facets), across, sharex=share_x, sharey=not ranked)

    for axes, facet in zip(panels, facets, strict=True):
        here = cells[cells[panel] == facet]
        if ranked:
            rows = list(here.sort_values("estimate", ascending=False, kind="stable")[row])
        for cell in here.to_dict("records"):
            offset = (names.index(cell[series]) - (len(names) - 1) / 2) / (len(names) + 0.7)
            y = rows.index(None if pd.isna(cell[row]) else cell[row]) + offset
            if pd.isna(cell["estimate"]):
                style.no_data(axes, y)
                continue
            length, height = scale * cell["estimate"] - base, 0.95 / (len(names) + 0.7)
            axes.barh(y, length, height, left=base, color=colour[cell[series]])
            ends = [scale * cell.get(end, math.nan) for end in ("ci_low", "ci_high")]
            axes.plot(ends, [y, y], color="black", lw=0.8)
            if mark := cell.get("mark"):
                axes.text(ends[1], y, f" {mark}", va="center")
        style.banded_rows(axes, [titles[name] for name in rows])
        axes.set_title(style.wrap(look, look.label(facet), 0.7 * look.width / across))
        for x in (base, *([] if reference is None else [reference])):
            axes.axvline(x, color=style.GREY, lw=0.8, ls="-" if x == base else "--")
        if limits:
            axes.set_xlim(*limits)
    if keys:
        style.legend(figure, look, keys)
    figure.supxlabel(style.wrap(look, axis, look.width))
    return figure


def stacked(shares: pd.DataFrame, look: FigureLook, *, row: str, series: str, axis: str) -> Figure:
    """Each row's `estimate`s, which sum to one, as percentages."""
    if shares.empty:
        return style.notice(look, f"No data: {axis}")
    rows, names = look.arrange(shares[row]), look.arrange(shares[series])
    colour = style.colours(look, shares[series].unique())
    keys = {look.label(name): Patch(color=colour[name]) for name in names}
    labels = [style.wrap(look, look.label(name), look.width / 3.5, 2) for name in rows]
    lines = len(rows) * (0.8 + max(label.count("\n") + 1 for label in labels))
    lines += 5 + 1.4 * style.legend_rows(look, list(keys))[0]
    figure = style.canvas(look, lines * style.line_inches(look))
    axes = figure.subplots()
    table = 100 * shares.pivot(index=row, columns=series, values="estimate").loc[rows, names]
    for y, (_, parts) in enumerate(table.iterrows()):
        if parts.isna().all():
            style.no_data(axes, y)
        for name, end in parts.dropna().cumsum().items():
            axes.barh(y, -parts[name], 0.8, left=end, color=colour[name], ec="white", lw=0.5)
            if parts[name] >= 5:
                ink: Any = {"color": style.ink_on(colour[name]), "fontsize": "small"}
                axes.text(
                    end - parts[name] / 2, y, f"{parts[name]:.0f}", ha="center", va="center", **ink
                )
    style.banded_rows(axes, labels)
    axes.set_xlim(0, 100)
    style.legend(figure, look, keys)
    figure.supxlabel(style.wrap(look, axis, look.width))
    return figure
