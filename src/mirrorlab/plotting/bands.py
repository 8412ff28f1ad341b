"""Estimates along a numeric axis, as lines within their bands."""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator
from numpy.typing import NDArray

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import style

_MOST_KEYS = 24
_DASHES = ["-", "--", "-.", (0, (5, 1, 1, 1, 1, 1))]
_SUFFIXES = {"T": 1e12, "B": 1e9, "M": 1e6, "k": 1e3}


def bands(points: pd.DataFrame, look: FigureLook) -> Figure:
    """Return `estimate`, `ci_low` and `ci_high` against `x`, in a panel for each `panel`.

    A line is a `group` at a `level`, either of which may be empty. Without an `x` it is a dotted
    reference. A panel's rows also have its `title`, `x_axis`, `y_axis`, and any `least` and `most`.
    """
    if points.empty:
        return style.notice(look, "No data")
    inks = _inks(points, look)
    keys = {
        ", ".join(look.label(name) for name in line if name): Line2D([], [], **ink)
        for line, ink in inks.items()
        if any(line)
    }
    note = ""
    if len(keys) > _MOST_KEYS:
        keys, note = {}, f"These {len(keys)} lines are too many to name."
    facets = points.groupby("panel", sort=False)
    across = style.panels_across(len(facets), look.width, 2.8)
    spare = style.page_inches(look) - style.legend_lines(look, keys) * style.line_inches(look)
    height = min(spare, 3.2 if len(facets) == 1 else 2.5 * math.ceil(len(facets) / across))
    figure, plots = style.subplots(
        look, height, count=len(facets), across=across, keys=keys, axis=note
    )
    width = 0.8 * look.width / across
    for plot, (_, here) in zip(plots, facets, strict=True):
        about = here.iloc[0]
        _scale(plot, np.unique(here["x"].dropna()), width, look)
        for line, own in here.groupby(["group", "level"], sort=False):
            _draw(plot, own.sort_values("x"), inks[line])
        if pd.notna(about["least"]):
            plot.set_ylim(about["least"], about["most"])
        if here["estimate"].isna().all():
            plot.text(0.5, 0.5, "no data", transform=plot.transAxes, c=style.GREY, ha="center")
        plot.grid(axis="y", color=style.GRID, lw=0.5)
        plot.set_axisbelow(True)
        scale = "" if plot.get_xscale() == "linear" else " (log scale)"
        plot.set_xlabel(style.wrap(look, about["x_axis"] + scale, width))
        plot.set_ylabel(style.wrap(look, about["y_axis"], 1.6))
        style.title(plot, look, about["title"], width)
    return figure


def _inks(points: pd.DataFrame, look: FigureLook) -> dict[Any, dict[str, Any]]:
    """Groups differ in colour and levels in dashes. With one group, levels differ in colour."""
    lines = points.groupby(["group", "level"], sort=False)["x"].count()
    curved = list(dict.fromkeys(group for (group, _), count in lines.items() if count))
    levels = list(points["level"].unique())
    by_level = len(curved) == 1 and len(levels) > 1
    colour = style.colours(look, levels if by_level else dict.fromkeys([*curved, *points["group"]]))
    dash, marker = dict(zip(levels, cycle(_DASHES))), style.markers(levels if levels[0] else curved)
    references = points.loc[points["x"].isna(), "group"].nunique()
    inks = {}
    for (group, level), count in lines.items():
        ink: dict[str, Any] = {"color": colour[level if by_level else group], "lw": 1.2}
        if count:
            ink |= {"ls": "-" if by_level else dash[level], "marker": marker[level or group]}
            ink["ms"] = 3.5
        elif references == 1 and not by_level:
            ink |= {"color": style.GREY, "ls": dash[level] if levels.index(level) else ":"}
        else:
            ink["ls"] = ":"
        inks[group, level] = ink
    return inks


def _draw(plot: Axes, own: pd.DataFrame, ink: dict[str, Any]) -> None:
    """A missing estimate breaks the line, and a point with no neighbour has a bar for its band."""
    shade: dict[str, Any] = {"color": ink["color"], "lw": 0}
    is_known = own["estimate"].notna()
    if own["x"].isna().all():
        for row in own[is_known].to_dict("records"):
            plot.axhspan(row["ci_low"], row["ci_high"], alpha=0.08, **shade)
            plot.axhline(row["estimate"], **ink)
    elif is_known.any():
        plot.fill_between(own["x"], own["ci_low"], own["ci_high"], alpha=0.16, **shade)
        plot.plot(own["x"], own["estimate"], **ink, **style.UNCLIPPED)
        has_neighbour = is_known.shift(1, fill_value=False) | is_known.shift(-1, fill_value=False)
        alone = own[is_known & ~has_neighbour]
        plot.vlines(alone["x"], alone["ci_low"], alone["ci_high"], ink["color"], lw=0.8)


def _scale(plot: Axes, values: NDArray[Any], inches: float, look: FigureLook) -> None:
    """Use logarithms where the values span a factor of ten, and that spaces them more evenly."""
    if not len(values):
        return
    positive, places = values[values > 0], values
    if values[0] >= 0 and len(positive) > 1 and positive[-1] >= 10 * positive[0]:
        logarithms = np.log10(np.maximum(values, positive[0] / 3))
        if _widest_gap(logarithms) < _widest_gap(values) - 1e-9:
            places = logarithms
            if values[0]:
                plot.set_xscale("log")
            else:
                plot.set_xscale("symlog", linthresh=positive[0], linscale=0.45)
    if places is values and len(values) > 6:
        plot.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5]))
    else:
        least = 1.3 * style.inches(look, map(_number, values)) / inches * np.ptp(places)
        plot.set_xticks(values[_spaced(list(places), least)])
    plot.xaxis.set_minor_locator(NullLocator())
    plot.xaxis.set_major_formatter(FuncFormatter(lambda value, _: _number(value)))
    plot.update_datalim([(value, 0) for value in values], updatey=False)
    plot.autoscale_view(scaley=False)


def _widest_gap(places: NDArray[Any]) -> float:
    return float(np.diff(places).max() / np.ptp(places))


def _spaced(places: Sequence[float], least: float) -> list[int]:
    """Return the places to label, from the last one back, so that none is too near another."""
    kept = [len(places) - 1]
    for index in reversed(range(len(places) - 1)):
        if places[kept[-1]] - places[index] >= least:
            kept.append(index)
    return kept[::-1]


def _number(value: float) -> str:
    for suffix, size in _SUFFIXES.items():
        if max(size, 1e4) <= abs(value) < 1e15:
            return f"{value / size:.4g}{suffix}"
    return f"{value:,g}".replace("-", "−")
