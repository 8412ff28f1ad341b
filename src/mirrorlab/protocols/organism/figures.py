"""One function a figure."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.protocol import FigureLook, Stored, forest, of_measure, select

from .design import Study

_MOST_SERIES = 3
_MOST_BY_PROBE = 8


def rates(study: Study, stored: Stored, look: FigureLook) -> Figure:
    axis = f"Answers labelled “{study.rubric.event}” (%), with 95% intervals"
    rows = of_measure(stored["estimates"], "rate")
    return _by_probe(rows, look, "condition", axis=axis, limits=(0, 100))


def contrasts(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = of_measure(stored["contrasts"], "rate")
    if len(study.contrasts) > _MOST_BY_PROBE:  # their probes would not fit on a page
        rows = select(rows, probe=None)
    names = rows["treatment"].map(look.label) + " − " + rows["control"].map(look.label)
    levels = " or ".join(f"{level:.0%}" for level in sorted(rows["ci_level"].unique()))
    axis = f"Difference in “{study.rubric.event}” (points), with {levels} intervals"
    return _by_probe(rows.assign(comparison=names), look, "comparison", axis=axis, reference=0)


def _by_probe(rows: pd.DataFrame, look: FigureLook, arm: str, **options: Any) -> Figure:
    """Many arms cannot be told apart by colour, so they become the rows."""
    if rows[arm].nunique() <= _MOST_SERIES:
        return forest(rows, look, row="probe", series=arm, pooled="All probes", **options)
    series = "model" if rows["model"].nunique() > 1 else None
    return forest(rows, look, row=arm, series=series, panel="probe", pooled="All probes", **options)
