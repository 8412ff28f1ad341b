"""Estimates with their intervals, a row for each level and a panel for each model."""

import math

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting.style import GREY, MARKERS, canvas, colours, wrap

_LEAST_PANEL_INCHES = 2.4


def forest(
    estimates: pd.DataFrame,
    look: FigureLook,
    *,
    row: str,
    series: str,
    axis: str,
    pooled: str = "All",
    limits: tuple[float, float] | None = None,
    reference: float | None = None,
) -> Figure:
    """Draws `estimate`, `ci_low` and `ci_high` times 100. A null `row` is the `pooled` one."""
    models, names = look.arrange(estimates["model"]), look.arrange(estimates[series])
    rows: list[str | None] = [*look.arrange(estimates[row].dropna())]
    rows += [None] if estimates[row].isna().any() else []
    colour = colours(look, estimates[series].unique())
    marker = {name: MARKERS[index % len(MARKERS)] for index, name in enumerate(colour)}
    labels = [pooled if r is None else wrap(look, look.label(r), look.width / 4) for r in rows]

    across = min(len(models), max(1, int((look.width - 1) // _LEAST_PANEL_INCHES)))
    down = math.ceil(len(models) / across)
    lines = max(len(names), *(label.count("\n") + 1 for label in labels)) + 0.9
    longest = max(len(look.label(name)) for name in names) * look.font_size * 0.58 / 72
    columns = max(1, min(len(names), int(look.width // (longest + 0.7))))
    text_lines = down * (len(rows) * lines + 5) + 1.4 * math.ceil(len(names) / columns) + 3
    figure = canvas(look, text_lines * look.font_size * 1.15 / 72)
    panels = figure.subplots(down, across, sharey=True, sharex=True, squeeze=False).ravel()

    for panel, model in zip(panels, models, strict=False):
        for cell in estimates[estimates["model"] == model].to_dict("records"):
            name = cell[series]
            offset = (names.index(name) - (len(names) - 1) / 2) / lines
            y = rows.index(None if pd.isna(cell[row]) else cell[row]) + offset
            _mark(panel, cell, y, colour[name], marker[name])
        _frame(panel, labels, limits, reference)
        panel.set_title(wrap(look, look.label(model), 0.6 * look.width / across))
    for panel in panels[len(models) :]:
        panel.remove()

    keys = [Line2D([], [], color=colour[n], marker=marker[n], markersize=4) for n in names]
    texts = [wrap(look, look.label(name), look.width - 0.8) for name in names]
    figure.legend(keys, texts, loc="outside upper center", ncols=columns)
    figure.supxlabel(wrap(look, axis, look.width))
    return figure


def _mark(panel: Axes, cell: dict[str, float], y: float, colour: str, marker: str) -> None:
    margin = panel.get_yaxis_transform()
    if pd.isna(cell["estimate"]):
        panel.text(0.5, y, "no data", transform=margin, color=colour, ha="center", va="center")
    else:
        panel.plot([100 * cell["ci_low"], 100 * cell["ci_high"]], [y, y], color=colour, lw=1.2)
        panel.plot(100 * cell["estimate"], y, marker, color=colour, markersize=4, clip_on=False)
    missing = f" (+{cell['n_missing']:.0f} missing)" if cell["n_missing"] else ""
    size = f"n={cell['n']:.0f}{missing}"
    panel.text(1.03, y, size, transform=margin, color=GREY, va="center", fontsize="small")


def _frame(
    panel: Axes, labels: list[str], limits: tuple[float, float] | None, reference: float | None
) -> None:
    panel.set_yticks(range(len(labels)), labels)
    panel.set_ylim(len(labels) - 0.5, -0.5)
    panel.tick_params(axis="y", length=0)
    panel.tick_params(axis="x", labelbottom=True)
    panel.spines["left"].set_visible(False)
    panel.grid(axis="x", color="#dddddd", lw=0.5)
    for index in range(0, len(labels), 2):
        panel.axhspan(index - 0.5, index + 0.5, color="#f3f3f3", lw=0, zorder=0)
    if limits:
        panel.set_xlim(*limits)
    if reference is not None:
        panel.axvline(reference, color=GREY, lw=0.8, zorder=1.8)
