"""One function a figure."""

import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.protocol import EACH, FigureLook, Stored, curves, forest, heatmap, select

from . import views
from .design import Analysis


def matrix(analysis: Analysis, stored: Stored, look: FigureLook) -> Figure:
    cells = views.matrix(stored, look)
    sizes = select(cells, probe=EACH)["n"]
    each = f"n = {_span(sizes)} a probe; " if len(sizes) else ""
    axis = f"Treatment minus control (points); {each}* Holm p < 0.05"
    return heatmap(
        cells,
        look,
        row="organism",
        column="probe",
        panel="model",
        pooled="All probes",
        axis=axis,
        centre=0,
    )


def domains(analysis: Analysis, stored: Stored, look: FigureLook) -> Figure:
    return forest(
        views.domains(analysis, stored),
        look,
        row="treatment",
        series="study" if len(analysis.having("ranking")) > 1 else None,
        axis="Difference from the control (points), with 95% Newcombe intervals",
        reference=0,
    )


def dose_response(analysis: Analysis, stored: Stored, look: FigureLook) -> Figure:
    points = views.doses(analysis, stored)
    joined = points[~points["apart"]]
    below = f"Demonstrations, spaced by log2(1 + dose); n = {_span(points['n'])} a point"
    if points["apart"].any():
        below += "; a hollow mark is the filler of the same length"
    return curves(
        points.assign(x=points["x"] + 0.35 * points["apart"]),
        look,
        series="model",
        panel="study",
        ticks=dict(zip(joined["x"], joined["dose"].map(str), strict=True)),
        axes=(below, "Rate (%), with 95% intervals"),
        limits=(0, None),
    )


def _span(sizes: pd.Series) -> str:
    return " to ".join(map(str, sorted({sizes.min(), sizes.max()})))
