"""The checks of a study's primary contrasts, as a figure."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting.panels import Panel, panels
from mirrorlab.publishing.robustness import CONTRAST, check_name
from mirrorlab.stats import robustness as checks
from mirrorlab.stats.looks import LOOK
from mirrorlab.stats.results import select

_MOST_MODELS = 6
_MOST_WORDINGS = 12
_SHARED_NAMES = {checks.PROBE: "Without one probe"}
_SERIES = ["Significant", "Not significant, or of the other sign"]


def robustness_figure(rows: pd.DataFrame, contrasts: Sequence[Any], look: FigureLook) -> Figure:
    """Return a panel for each of these planned contrasts and each model. Many models are dots."""
    drawn: list[Panel] = []
    is_one_of_several = len(rows.drop_duplicates(CONTRAST)) > 1
    for planned in contrasts:
        own = select(rows, **{key: getattr(planned, key) for key in CONTRAST})
        if own.empty:
            continue
        name = f"{look.label(planned.treatment)} − {look.label(planned.control)}"
        if rows["measure"].nunique() > 1:
            name = f"{look.label(planned.measure)}: {name}"
        drawn += _panels(own, name, is_one_of_several, look)
    has_dots = any(panel.is_distribution for panel in drawn)
    note = "A dot is a model, and a stroke their mean." if has_dots else ""
    if (rows["check"] == checks.PROBE).any():
        note += " The probe left out is the most influential."
    if rows[LOOK].notna().any():
        note += " Intervals allow for early stopping."
    return panels(drawn, look, note, _SERIES, axis_inches=0.9)


def _panels(
    rows: pd.DataFrame, name: str, is_one_of_several: bool, look: FigureLook
) -> Iterator[Panel]:
    """Yield the panels of one contrast."""
    is_share, level = rows["is_share"].iloc[0], rows["ci_level"].iloc[0]
    axis = "Difference (points)" if is_share else "Difference in means"
    rows = _for_drawing(rows, look)
    by_model = dict(iter(rows.groupby(rows["model"].fillna(""), sort=False)))
    if len(by_model) > _MOST_MODELS:
        yield Panel(name, axis, rows.assign(value=rows["estimate"]), reference=0)
        return
    for model in look.arrange(by_model):
        title = look.label(model)
        if is_one_of_several or not model:
            title = f"{title}: {name}" if len(by_model) > 1 else name
        said = f"{axis}, {level:.0%} CI"
        if not is_one_of_several and model:
            said = f"{name}{' (points)' if is_share else ''}, {level:.0%} CI"
        yield Panel(title, said, by_model[model], reference=0, shares=rows["measure"].iloc[0])


def _for_drawing(rows: pd.DataFrame, look: FigureLook) -> pd.DataFrame:
    names = [_SHARED_NAMES.get(r["check"]) or check_name(r, look) for r in rows.to_dict("records")]
    rows = rows.assign(row=names, bold=rows["check"] == checks.PLANNED, remark="not testable")
    rows = _with_few_wordings(rows)
    scale = 100 if rows["is_share"].iloc[0] else 1
    numbers = {one: scale * rows[one] for one in ("estimate", "ci_low", "ci_high")}
    numbers["estimate"] = numbers["estimate"].where(rows["p"].notna())
    series = [_SERIES[verdict != checks.HOLDS] for verdict in rows["verdict"]]
    return rows.assign(**numbers, label=rows["row"], series=series)


def _with_few_wordings(rows: pd.DataFrame) -> pd.DataFrame:
    """Of more wordings than fit, keep each model's lowest and highest."""
    wordings = select(rows, check=checks.WORDING)
    if (number := wordings["level"].nunique()) <= _MOST_WORDINGS:
        return rows
    ordered, ends = wordings.sort_values("estimate").dropna(subset="estimate"), []
    for keep, word in (("first", "Lowest"), ("last", "Highest")):
        own = ordered.drop_duplicates("model", keep=keep)
        ends.append(own.assign(row=f"{word} of {number} wordings"))
    planned, others = select(rows, check=checks.PLANNED), rows.drop(wordings.index)
    return pd.concat([planned, *ends, others.drop(planned.index)], ignore_index=True)
