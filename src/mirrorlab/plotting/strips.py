"""Results on different scales, a strip for each, with the models side by side."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import style

ROOMY = 8
"""With more models than this, the notes within a strip are shortened."""
_STRIP_INCHES = 0.44
_LABEL_SHARE = 0.36


def strips(rows: pd.DataFrame, look: FigureLook, note: str) -> Figure:
    """Return a strip for each `title`, with a point for each `model`.

    Besides its estimate and interval, a row has the strip's `least`, `most` and `reference`.
    """
    if rows.empty:
        return style.notice(look, "No study has a headline result.")
    models, room = look.arrange(rows["model"]), look.width * (1 - _LABEL_SHARE) - 0.5
    names = [look.label(model) for model in models]
    turned = style.inches(look, names) > room / len(models)
    groups = rows.groupby("title", sort=False)
    height = len(groups) * _STRIP_INCHES * look.font_size / 8 + 0.6
    if turned:
        height += style.inches(look, names)
    figure, panels = style.subplots(look, height, count=len(groups), axis=note)
    for panel, (title, own) in zip(panels, groups, strict=True):
        _strip(panel, own.set_index("model").reindex(models), len(models) <= ROOMY)
        label = style.wrap(look, str(title), look.width * _LABEL_SHARE, lines=3)
        panel.set_ylabel(label, rotation=0, ha="right", va="center")
    panels[0].set_xticks(range(len(models)), names)
    panels[0].tick_params(axis="x", labeltop=True, labelrotation=90 if turned else 0)
    figure.align_ylabels(panels)
    return figure


def _strip(panel: Axes, rows: pd.DataFrame, roomy: bool) -> None:
    least, most, reference = (rows[name].max() for name in ("least", "most", "reference"))
    for x, row in enumerate(rows.itertuples()):
        band = "#f3f3f3" if x % 2 else "#fafafa"
        panel.axvspan(x - 0.5, x + 0.5, color=band, lw=0, zorder=0)
        beside = {"transform": panel.get_xaxis_transform(), "color": style.GREY, "size": "x-small"}
        beside |= {"bbox": {"color": band, "pad": 0.5, "lw": 0}, "zorder": 1.5, "in_layout": False}
        if pd.isna(row.estimate):
            unknown = "no data" if roomy else "?"
            text = "–" if pd.isna(row.n) else unknown  # a dash: the study lacks this model
            panel.text(x, 0.5, text, None, ha="center", va="center", **beside)
            continue
        panel.plot([x, x], [row.ci_low, row.ci_high], color=style.PALETTE[0], lw=1.2)
        panel.plot(x, row.estimate, "o", color=style.PALETTE[0], markersize=3.5, **style.UNCLIPPED)
        size, angle = (f"n = {row.n:,.0f}", 0) if roomy else (f"{row.n:.0f}", 90)
        panel.text(x + 0.48, 0.5, size, None, ha="right", va="center", rotation=angle, **beside)
    if pd.notna(reference) and rows["estimate"].notna().any():
        panel.axhline(reference, color=style.GREY, lw=0.6, ls=(0, (3, 2)), zorder=1, alpha=0.6)
    panel.yaxis.set_major_locator(MaxNLocator(2, symmetric=False))
    if pd.notna(least):
        panel.set(ylim=(least, most), yticks=[least, most])
    if rows["estimate"].isna().all():
        panel.set_yticks([])
    panel.set(xlim=(-0.5, len(rows) - 0.5), xticks=[])
    panel.spines["bottom"].set_visible(False)
    panel.tick_params(axis="x", length=0, labelbottom=False)
    panel.tick_params(axis="y", labelsize="x-small", length=2)
