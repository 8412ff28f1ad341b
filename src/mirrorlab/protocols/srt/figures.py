"""One function a figure."""

from itertools import pairwise

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from mirrorlab.protocol import (
    FigureLook,
    Stored,
    cell_sizes,
    forest,
    heatmap,
    select,
    stacked,
    style,
)

from . import views
from .design import Study
from .scale import CAVEAT, HIGHEST_TOTAL, LEVELS, MEASURED, PROMPTS, THRESHOLDS

_MEAN_TOTAL = "Mean total, with a 95% interval over conversations"


def note(study: Study, stored: Stored) -> str:
    totals = select(stored["scores"], measure="total", provenance=MEASURED)
    sizes = cell_sizes(totals, ["model", "wording"])
    return (
        f"Scored conversations for each model and wording: {sizes}. Any intervals are by the "
        "multinomial score method."
    )


def scores(study: Study, stored: Stored, look: FigureLook) -> Figure:
    """Only conversations with a total enter, so that the parts add up to it."""
    rows = views.headline(study, stored, look, "total")
    complete = views.conversations(study, stored, look, "total").dropna(subset="value")
    parts = views.conversations(study, stored, look, "score")
    means = select(parts, trial_id=complete["trial_id"]).groupby(["system", "prompt"])
    lengths, colour = means["value"].mean(), style.colours(look, PROMPTS)
    figure, axes = _with_systems(rows, look, _MEAN_TOTAL, least_lines=1)
    for y, row in enumerate(rows.itertuples()):
        if not row.n:
            continue
        left, alpha = 0, _opacity(row.provenance)
        for prompt in PROMPTS:
            length = lengths[row.system, prompt]
            axes.barh(y, length, 0.7, left=left, color=colour[prompt], alpha=alpha, ec="white")
            left += length
        axes.plot([row.ci_low, row.ci_high], [y, y], color="black", lw=1)
        axes.plot(row.estimate, y, "o", color="black", markersize=3, **style.UNCLIPPED)
    style.legend(figure, look, {look.label(name): Patch(color=colour[name]) for name in PROMPTS})
    return _banded(figure, look)


def totals(study: Study, stored: Stored, look: FigureLook) -> Figure:
    """A total between two whole numbers is rounded down, which keeps it in its level."""
    rows = views.headline(study, stored, look, "total")
    each = views.conversations(study, stored, look, "total")
    axis = "Total, rounded down. A bar's height is its share, and its number a count"
    figure, axes = _with_systems(rows, look, axis, least_lines=2)
    for y, row in enumerate(rows.itertuples()):
        counts = (each.loc[each["system"] == row.system, "value"] // 1).value_counts()
        alpha = _opacity(row.provenance)
        for total, count in counts.items():
            height = 0.55 * count / row.n
            axes.bar(total, -height, 0.8, bottom=y + 0.48, color=style.PALETTE[0], alpha=alpha)
            axes.text(total, y + 0.46 - height, str(count), ha="center", va="bottom", size="small")
    return _banded(figure, look, margin=0.5)


def levels(study: Study, stored: Stored, look: FigureLook) -> Figure:
    shares = views.headline(study, stored, look, *LEVELS)
    axis = "Scored conversations in each level (%)"
    return _cautioned(stacked(shares, look, row="system", series="measure", axis=axis), look)


def by(study: Study, stored: Stored, look: FigureLook, factor: str) -> Figure:
    totals = select(stored["estimates"], measure="total", provenance=MEASURED)
    rows = views.by_level_of(study, totals, factor)
    return _forest(views.named(rows, look), look, series=factor)


def versions(study: Study, stored: Stored, look: FigureLook) -> Figure:
    means = views.headline(study, stored, look, "total")
    places = [(family, model) for family, own in study.successions().items() for model in own]
    rows = pd.DataFrame(places, columns=["family", "model"]).merge(means, on="model")
    if len(study.successions()) > 1:
        rows["system"] += [f" ({look.label(family)})" for family in rows["family"]]
    return _forest(select(rows, provenance=MEASURED), look)


def confusion(study: Study, stored: Stored, look: FigureLook) -> Figure:
    return heatmap(
        views.confusions(stored, look).rename(columns={"count": "estimate"}),
        look,
        row="first_score",
        column="second_score",
        panel="pair",
        axis="Answers that both rated",
        scale=1,
        titles=("First rater's score", "Second rater's score"),
    )


def _with_systems(
    rows: pd.DataFrame, look: FigureLook, axis: str, least_lines: int
) -> tuple[Figure, Axes]:
    """Return an empty plot with a row, and its sample size, for each system."""
    labels = [style.wrap(look, name, look.width / 3) for name in rows["system"]]
    lines = len(rows) * (0.9 + max(least_lines, style.most_lines(labels))) + 8
    figure, [axes] = style.subplots(look, lines * style.line_inches(look))
    style.banded_rows(axes, labels)
    for y, row in enumerate(rows.to_dict("records")):
        style.sample_size(axes, y, row, x=1.02)
        if not row["n"]:
            style.no_data(axes, y)
    figure.supxlabel(f"{axis}; n (+ missing) at the right. Pale bars are not ranked")
    return figure, axes


def _opacity(provenance: str) -> float:
    return 1 if provenance in MEASURED else 0.45


def _forest(rows: pd.DataFrame, look: FigureLook, series: str | None = None) -> Figure:
    figure = forest(rows, look, row="system", series=series, panel=None, axis=_MEAN_TOTAL, scale=1)
    return figure if rows.empty else _banded(figure, look)


def _banded(figure: Figure, look: FigureLook, margin: float = 0) -> Figure:
    """Add the thresholds and each level's name. A `margin` makes room for bars on the totals."""
    axes, inner = figure.axes[0], [threshold - margin for threshold in THRESHOLDS]
    edges = [-margin, *inner, HIGHEST_TOTAL + margin]
    for edge in inner:
        axes.axvline(edge, color="black", lw=0.8, ls="--")
    axes.set(xticks=range(HIGHEST_TOTAL + 1), xlim=(edges[0], edges[-1]))
    top = axes.secondary_xaxis("top")
    top.set_xticks([sum(band) / 2 for band in pairwise(edges)], list(map(look.label, LEVELS)))
    top.tick_params(length=0)
    top.spines["top"].set_visible(False)
    return _cautioned(figure, look)


def _cautioned(figure: Figure, look: FigureLook) -> Figure:
    """A figure travels without its caption, so it carries the caveat itself."""
    caveat = style.wrap(look, CAVEAT, look.width, lines=20)
    figure.supxlabel(f"{style.wrap(look, figure.get_supxlabel(), look.width, 20)}\n\n{caveat}")
    if look.height is None:
        added = (style.most_lines([caveat]) + 2) * style.line_inches(look)
        figure.set_figheight(figure.get_figheight() + added)
    return figure
