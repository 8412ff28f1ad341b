"""Panels of rows that share one page. Each has its own rows and axis."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import distributions, style

_AROUND_LINES = 4
"""What a panel's ticks and padding take, in lines of text."""


@dataclass(frozen=True)
class Panel:
    """`rows` has a `row`, and either an `estimate` with its interval and n, or a `value`.

    The values of one row are drawn as a distribution. These columns are optional: `series` for
    the colour, `label` for the row, `bold`, and a `remark` that stands in for an estimate.
    """

    title: str
    axis: str
    rows: pd.DataFrame
    limits: tuple[float, float] | None = None
    reference: float | None = None
    shares: str = ""
    """Panels with the same name here have the same horizontal scale."""

    @cached_property
    def names(self) -> list[str]:
        return list(self.rows["row"].unique())

    @cached_property
    def cells(self) -> pd.DataFrame:
        """The rows, with every optional column and with the row's place `y`."""
        usual = {"series": "", "label": None, "bold": False, "remark": "no data"}
        cells = self.rows.assign(**{k: v for k, v in usual.items() if k not in self.rows})
        return cells.assign(y=pd.factorize(cells["row"])[0]).reset_index(drop=True)

    @cached_property
    def series(self) -> list[str]:
        return list(self.cells["series"].dropna().unique())

    @cached_property
    def lanes(self) -> int:
        """The most series that one row has."""
        return max(1, int(self.cells.groupby("y")["series"].nunique().max()))

    @property
    def is_distribution(self) -> bool:
        return "value" in self.rows


def panels(
    parts: Sequence[Panel],
    look: FigureLook,
    note: str = "",
    kinds: Sequence[str] = (),
    axis_inches: float = 1.15,
) -> Figure:
    """Return the panels on a page. Neighbours that have rows in common stand side by side.

    `kinds` are series that keep their colours, whichever of them occur. `axis_inches` is the least
    width of a panel.
    """
    parts = [part for part in parts if len(part.rows)]
    if not parts:
        return style.notice(look, "No data")
    series = list(dict.fromkeys(name for part in parts for name in part.series if name))
    colour = {"": "black" if series else style.PALETTE[0]} | style.colours(look, kinds or series)
    marker = {"": "o"} | style.markers(kinds or series)
    keys = {
        look.label(name): Line2D([], [], color=colour[name], marker=marker[name], ms=4)
        for name in series
    }
    margin = max(style.inches(look, _labels(part, look, 2)) for part in parts) + 0.15
    beside = 0.2 + 0.85 * max(_size_inches(part, look) for part in parts)
    most = max(2, int((look.width - margin) // (axis_inches + beside)))
    bands = _bands(parts, most if look.width > 4 else 1)
    across = max(map(len, bands))

    def is_wide(band: list[Panel]) -> bool:
        return len(band) == 1 and sum(part.names == band[0].names for part in parts) == 1

    def room(band: list[Panel]) -> float:
        count = 1 if is_wide(band) else across
        return (look.width - margin * _margins(band)) / count - 0.6 * beside

    around = 1 + style.legend_lines(look, keys)
    around += style.most_lines([_explained(parts, look, note, True)])
    for band in bands:
        titles = (style.wrap(look, part.title, 0.88 * room(band), 4) for part in band)
        axes = (style.wrap(look, part.axis, room(band)) for part in band)
        around += _AROUND_LINES + style.most_lines(titles) + style.most_lines(axes)
    heights = _heights(bands, look, style.page_inches(look) / style.line_inches(look) - around)
    figure = style.canvas(look, (sum(heights) + around) * style.line_inches(look))
    grid = figure.add_gridspec(len(bands), across, height_ratios=heights, hspace=0.03, wspace=0.03)
    scales: dict[str, Axes] = {}
    is_summed = False
    for down, (band, height) in enumerate(zip(bands, heights, strict=True)):
        for index, part in enumerate(band):
            place = grid[down, :] if is_wide(band) else grid[down, index]
            plot = figure.add_subplot(place, sharex=scales.get(part.shares))
            if part.shares:
                scales.setdefault(part.shares, plot)
            pitch = height / len(part.names)
            _name_rows(plot, part, look, pitch, not index or part.names != band[index - 1].names)
            _draw(plot, part, look, pitch, colour, marker)
            is_summed |= part.lanes > 1 and _each_has_n(part) and not _is_roomy(part, pitch)
            style.title(plot, look, part.title, 0.88 * room(band), 4)
            plot.set_xlabel(style.wrap(look, part.axis, room(band)))
            plot.xaxis.set_major_locator(MaxNLocator(5 if across < 3 else 4, steps=[1, 2, 2.5, 5]))
    if keys:
        style.legend(figure, look, keys)
    figure.supxlabel(_explained(parts, look, note, is_summed), color=style.GREY)
    return figure


def _bands(parts: Sequence[Panel], most: int) -> list[list[Panel]]:
    """Return the panels of each line of the page. Four are two by two, not three and one."""
    runs: list[list[Panel]] = []
    for part in parts:
        if runs and set(part.names) & set(runs[-1][-1].names):
            runs[-1].append(part)
        else:
            runs.append([part])
    bands = []
    for run in runs:
        down = math.ceil(len(run) / (most if _margins(run) == 1 else min(most, 2)))
        across = math.ceil(len(run) / down)
        bands += [run[start : start + across] for start in range(0, len(run), across)]
    return bands


def _margins(band: list[Panel]) -> int:
    return len({tuple(part.names) for part in band})


def _heights(bands: list[list[Panel]], look: FigureLook, lines: float) -> list[float]:
    """Return each band's height in lines. Rows close up to fit, but never to under a line each."""

    def roomy(part: Panel) -> float:
        lanes = part.lanes * 1.4 + 0.8 if part.is_distribution else part.lanes
        return len(part.names) * (max(lanes, style.most_lines(_labels(part, look, 2))) + 0.7)

    least = [max(len(part.names) for part in band) for band in bands]
    spare = [max(map(roomy, band)) - rows for band, rows in zip(bands, least, strict=True)]
    share = min(1, max(0, (lines - sum(least)) / sum(spare)))
    return [rows + share * more for rows, more in zip(least, spare, strict=True)]


def _labels(part: Panel, look: FigureLook, lines: int) -> list[str]:
    first = part.cells.drop_duplicates("y")
    return [
        _abridged(label if pd.notna(label) else look.label(row), look, lines)
        for row, label in zip(first["row"], first["label"], strict=True)
    ]


def _abridged(label: str, look: FigureLook, lines: int) -> str:
    """A difference keeps something of both its arms."""
    inches, arms = look.width / 3.2, label.split(" − ")
    if len(arms) != 2 or style.inches(look, [label]) <= inches:
        return style.abridge(look, label, inches, lines)
    each = inches if lines > 1 else inches / 2
    return (" −\n" if lines > 1 else " − ").join(style.abridge(look, arm, each, 1) for arm in arms)


def _name_rows(plot: Axes, part: Panel, look: FigureLook, pitch: float, named: bool) -> None:
    style.banded_rows(plot, _labels(part, look, 2 if pitch > 2.1 else 1), named)
    bold = part.cells.drop_duplicates("y")["bold"].eq(True)
    for label, is_bold in zip(plot.get_yticklabels(), bold, strict=False):
        label.set_fontweight("bold" if is_bold else "normal")


def _draw(
    plot: Axes,
    part: Panel,
    look: FigureLook,
    pitch: float,
    colour: dict[str, str],
    marker: dict[str, str],
) -> None:
    cells = part.cells.dropna(subset="series")
    lane = 1 / (part.lanes + 0.5)
    order = cells["series"].map({name: index for index, name in enumerate(part.series)})
    rank = order.groupby(cells["y"]).rank(method="dense")
    middle = (rank.groupby(cells["y"]).transform("max") + 1) / 2
    cells = cells.assign(at=cells["y"] + (rank - middle) * lane)
    size = min(4, max(2, 0.9 * look.font_size * lane * pitch))
    if part.is_distribution:
        height = lane if part.lanes > 1 else 0.85
        distributions.draw(plot, cells, height, part.limits, colour, marker, size)
    else:
        for name, own in cells.dropna(subset="estimate").groupby("series", sort=False):
            ink: dict[str, Any] = {"color": colour[str(name)]}
            plot.hlines(own["at"], own["ci_low"], own["ci_high"], lw=0.3 * size, **ink)
            ink |= {"marker": marker[str(name)], "ms": size, "lw": 0, **style.UNCLIPPED}
            plot.plot(own["estimate"], own["at"], **ink)
    by = "at" if _is_roomy(part, pitch) and _each_has_n(part) else "y"
    _annotate(plot, _summary(part, cells, by))
    if part.reference is not None:
        plot.axvline(part.reference, color=style.GREY, lw=0.8, zorder=1.8)
    if part.limits:
        overhang = 0.04 * (part.limits[1] - part.limits[0]) * part.is_distribution
        plot.set_xlim(part.limits[0] - overhang, part.limits[1] + overhang)
    elif cells["value" if part.is_distribution else "estimate"].isna().all():
        plot.tick_params(axis="x", bottom=False, labelbottom=False)


def _is_roomy(part: Panel, pitch: float) -> bool:
    """Return whether a row of so many lines can hold a text for each series."""
    return pitch / (part.lanes + 0.5) > 0.8


def _each_has_n(part: Panel) -> bool:
    return part.is_distribution or bool(part.cells.dropna(subset="series")["n"].notna().all())


def _summary(part: Panel, cells: pd.DataFrame, by: str) -> pd.DataFrame:
    """Return the text for each height in `by`: its `size`, and a `remark` if nothing is drawn."""
    if part.is_distribution:
        cells = cells.assign(n=cells["value"].notna(), n_missing=cells["value"].isna())
        cells = cells.assign(estimate=cells["value"])
    found = cells.groupby(by).agg(
        n=("n", "sum"),
        missing=("n_missing", "sum"),
        drawn=("estimate", "count"),
        remark=("remark", "first"),
    )
    sizes = [
        f"{n:,.0f}" + (f" (+{missing:,.0f})" if missing else "")
        for n, missing in zip(found["n"], found["missing"], strict=True)
    ]
    return found.assign(size=sizes, remark=found["remark"].where(found["drawn"] == 0))


def _size_inches(part: Panel, look: FigureLook) -> float:
    return style.inches(look, _summary(part, part.cells, "y")["size"])


def _annotate(plot: Axes, summary: pd.DataFrame) -> None:
    small: dict[str, Any] = {"c": style.GREY, "va": "center", "size": "small"}
    small["transform"] = plot.get_yaxis_transform()
    widest = max(summary["size"], key=len, default="")
    for y, size, remark in zip(summary.index, summary["size"], summary["remark"], strict=True):
        text = plot.annotate(size, (1, y), (5, 0), small["transform"], "offset points", **small)
        text.set_in_layout(size == widest)
        if pd.notna(remark):
            behind = {"color": "white" if round(y) % 2 else style.BAND, "pad": 0.5, "lw": 0}
            plot.text(0.5, y, remark, ha="center", bbox=behind, in_layout=False, **small)


def _explained(parts: Sequence[Panel], look: FigureLook, note: str, is_summed: bool) -> str:
    lacks = any(_summary(part, part.cells, "y")["missing"].any() for part in parts)
    sizes = "n (+ missing)" if lacks else "n"
    if is_summed:
        sizes += " of the whole row"
    if any(part.is_distribution for part in parts):
        sizes += ", which for a distribution counts its values"
    return style.wrap(look, f"{note} At the right: {sizes}.".strip(), look.width)
