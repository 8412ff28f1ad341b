"""A value for each pair of levels, written in its cell."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import style

_LEAST_PANEL_INCHES = 1.3


def heatmap(
    cells: pd.DataFrame,
    look: FigureLook,
    *,
    row: str,
    column: str,
    axis: str,
    panel: str | None = None,
    pooled: str = "All",
    scale: float = 100,
    digits: int = 0,
    limits: tuple[float, float] | None = None,
    centre: float | None = None,
    titles: tuple[str, str] = ("", ""),
    label_share: float = 1 / 3,
) -> Figure:
    """Return a grid of `estimate` times `scale`. A cell without an estimate is a grey dash.

    A column `mark` follows the number, and a column `text` replaces it. With a `centre` the colours
    diverge from it. `titles` name the rows and the columns. The rows' labels may take up to
    `label_share` of the width.
    """
    if cells.empty:
        return style.notice(look, f"No data: {axis}")

    def title(level: str | None) -> str:
        return pooled if level is None else look.label(level)

    rows, columns = look.arrange_with_pooled(cells[row]), look.arrange_with_pooled(cells[column])
    facets: list[Any] = look.arrange_with_pooled(cells[panel]) if panel else [""]
    values = np.full((len(facets), len(rows), len(columns)), np.nan)
    texts = np.full(values.shape, "–", dtype=object)
    for cell in cells.dropna(subset="estimate").to_dict("records"):
        facet = _place(facets, cell[panel]) if panel else 0
        at = facet, _place(rows, cell[row]), _place(columns, cell[column])
        values[at] = scale * cell["estimate"]
        texts[at] = f"{values[at]:z.{digits}f}{cell.get('mark', '')}".replace("-", "−")
        texts[at] = cell.get("text", texts[at])

    left = [style.wrap(look, title(level), look.width * label_share, lines=2) for level in rows]
    longest = 1.8 if len(columns) < 12 else 3
    below = [style.wrap(look, title(level), longest, lines=2) for level in columns]
    room = look.width - style.inches(look, left) - 0.3
    least = len(columns) * (0.85 * style.inches(look, texts.ravel()) + 0.05) + 0.1
    across = style.panels_across(len(facets), room, max(least, _LEAST_PANEL_INCHES))
    upright = style.inches(look, below) < room / across / len(columns)
    slant: Any = {} if upright else {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}

    line = style.line_inches(look)
    panel_lines = len(rows) * (0.5 + style.most_lines(left)) + (2.5 if panel else 0)
    body = math.ceil(len(facets) / across) * panel_lines * line
    margin = 2 * line if upright else 0.72 * style.inches(look, below) + line
    if len(facets) % across:  # the last row is short, so the row above has labels below it too
        margin *= 2
    height = body + margin + 7.5 * line
    figure, panels = style.subplots(look, height, count=len(facets), across=across)

    low, high = limits or _range(values, centre, scale)
    shades = "viridis" if centre is None else "RdBu_r"
    for index, axes in enumerate(panels):
        axes.set_facecolor("#e4e4e4")
        mesh = axes.pcolormesh(values[index], cmap=shades, vmin=low, vmax=high, ec="white", lw=0.5)
        fills = mesh.to_rgba(values[index])
        for (y, x), value in np.ndenumerate(values[index]):
            colour = "black" if np.isnan(value) else style.ink_on(fills[y, x])
            ink: Any = {"color": colour, "fontsize": "small", "in_layout": False}
            axes.text(x + 0.5, y + 0.5, texts[index, y, x], ha="center", va="center", **ink)
        axes.set(xticks=[], yticks=[], ylim=(len(rows), 0))
        if index + across >= len(facets):  # no panel is below it
            axes.set_xticks(np.arange(len(columns)) + 0.5, below, **slant)
            axes.set_xlabel(titles[1])
        if index % across == 0:
            axes.set_yticks(np.arange(len(rows)) + 0.5, left)
            axes.set_ylabel(titles[0])
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        style.title(axes, look, title(facets[index]), room / across, lines=2)
    gap = min(line / body, 0.12)
    bar = figure.colorbar(mesh, ax=panels, location="top", aspect=45, pad=gap, shrink=0.8)
    bar.set_label(style.wrap(look, axis, room))
    return figure


def _place(levels: list[Any], level: Any) -> int:
    return levels.index(None if pd.isna(level) else level)


def _range(values: Any, centre: float | None, scale: float) -> tuple[float, float]:
    """Return the ends of a colour scale that holds every value."""
    known = values[~np.isnan(values)]
    if centre is None:
        return 0, max(known, default=0) or scale
    reach = max(abs(known - centre), default=0) or scale
    return centre - reach, centre + reach
