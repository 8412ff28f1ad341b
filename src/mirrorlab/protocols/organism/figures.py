"""One function a figure."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.protocol import (
    EACH,
    FigureLook,
    Panel,
    Stored,
    arranged,
    forest,
    of_measure,
    panels,
    robustness_figure,
    select,
)

from .design import Study

_MOST_SERIES = 3
_MOST_MODELS = 4
_MOST_BY_PROBE = 8
_MOST_NAMED = 12


def rates(study: Study, stored: Stored, look: FigureLook) -> Figure:
    axis = f"Answers labelled “{study.rubric.event}” (%), with 95% intervals"
    rows = of_measure(stored["estimates"], "rate")
    if len(study.probes) > _MOST_NAMED:
        return _over_probes(rows, look, "condition", axis, limits=(0, 100))
    return _by_probe(rows, look, "condition", axis=axis, limits=(0, 100))


def contrasts(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = of_measure(stored["contrasts"], "rate")
    is_named = len(study.probes) <= _MOST_NAMED
    if is_named and len(study.contrasts) > _MOST_BY_PROBE:  # their probes would not fit on a page
        rows = select(rows, probe=None)
    names = rows["treatment"].map(look.label) + " − " + rows["control"].map(look.label)
    levels = " or ".join(f"{level:.0%}" for level in sorted(rows["ci_level"].unique()))
    axis = f"Difference in “{study.rubric.event}” (points), with {levels} intervals"
    rows = rows.assign(comparison=names)
    if not is_named:
        return _over_probes(rows, look, "comparison", axis, reference=0)
    return _by_probe(rows, look, "comparison", axis=axis, reference=0)


def robustness(study: Study, stored: Stored, look: FigureLook, page: str = "1") -> Figure:
    return robustness_figure(stored["robustness"], study.robustness_pages()[int(page) - 1], look)


def _over_probes(
    rows: pd.DataFrame, look: FigureLook, arm: str, axis: str, **options: Any
) -> Figure:
    """Return the pooled results, and beside them how the probes are distributed."""
    row, series = sorted(["model", arm], key=lambda name: -rows[name].nunique())
    rows = arranged(rows, look, row, series)
    rows = rows.assign(row=rows[row], series=rows[series])
    rows[["estimate", "ci_low", "ci_high"]] *= 100
    pooled, each = select(rows, probe=None), select(rows, probe=EACH)
    each, unit = each.assign(value=each["estimate"]), axis.rpartition(", with ")[0]
    if rows[series].nunique() > _MOST_SERIES + 1:  # too many colours: each model is a dot
        pooled = pooled.assign(row=pooled[arm], series="", value=pooled["estimate"])
        each = each.groupby([arm, "probe"], sort=False)["value"].mean().reset_index()
        parts = [
            Panel("Each model, on all probes", unit, pooled, **options),
            Panel("Each probe, over all models", unit, each.assign(row=each[arm]), **options),
        ]
    else:
        parts = [
            Panel("All probes", axis, pooled, **options),
            Panel("Each probe", unit, each, **options),
        ]
    return panels(parts, look, "A stroke marks a distribution's mean.")


def _by_model(rows: pd.DataFrame, look: FigureLook, arm: str, axis: str, **options: Any) -> Figure:
    """Return a panel for each arm, with a row for each model."""
    rows = arranged(rows, look, arm, "model")
    rows = rows.assign(row=rows["model"])
    rows[["estimate", "ci_low", "ci_high"]] *= 100
    parts = [
        Panel(look.label(str(name)), axis, own, shares=axis, **options)
        for name, own in rows.groupby(arm, sort=False)
    ]
    return panels(parts, look)


def _by_probe(rows: pd.DataFrame, look: FigureLook, arm: str, **options: Any) -> Figure:
    """Many arms cannot be told apart by colour, so they become the rows."""
    if rows["model"].nunique() > _MOST_MODELS:
        return _by_model(select(rows, probe=None), look, arm, **options)
    if rows[arm].nunique() <= _MOST_SERIES:
        return forest(rows, look, row="probe", series=arm, pooled="All probes", **options)
    series = "model" if rows["model"].nunique() > 1 else None
    return forest(rows, look, row=arm, series=series, panel="probe", pooled="All probes", **options)
