"""One function a figure. `pages` says which panels each page of it has."""

from collections.abc import Iterable
from dataclasses import replace

import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.protocol import (
    EACH,
    FigureLook,
    Panel,
    Stored,
    arranged,
    as_number,
    bands,
    broken_down,
    panels,
    robustness_figure,
    select,
)

from . import pages, traits, views
from .design import Contrast, Study
from .pages import Part

_NUMBERS = ["estimate", "ci_low", "ci_high", "value"]
_BESIDE = {
    "Generalised over probes": ("general_estimate", "general_low", "general_high"),
    "Corrected for the judge's errors": ("corrected", "corrected_low", "corrected_high"),
}


def contrasts(study: Study, stored: Stored, look: FigureLook, page: str = "1") -> Figure:
    pooled, drawn = views.pooled(study, stored), []
    for part in pages.contrasts(study)[int(page) - 1]:
        rows = _of_contrasts(study, part, pooled, look)
        if rows.empty:
            continue
        if part.by_model:
            rows = rows.assign(bold=rows["model"].isna(), row=rows["row"].fillna("Across models"))
        tested = rows["estimate"].where(rows["p"].notna())
        panel = _differences(part, rows.assign(estimate=tested, remark="not testable"), look)
        drawn.append(replace(panel, rows=_with_beside(panel.rows, "These probes", _factor(rows))))
    return panels(drawn, look)


def rates(study: Study, stored: Stored, look: FigureLook, page: str = "1") -> Figure:
    cells, drawn = views.cells(study, stored), []
    for part in pages.rates(study)[int(page) - 1]:
        if part.contrasts:
            drawn.append(_kinds_of_probe(study, part, stored, look))
            continue
        inner = [name for name in study.crossed if name not in part.levels]
        rows = arranged(select(cells, measure=part.measure, **part.levels), look, *inner, "model")
        if part.by_model:
            rows = _under_headings(study, part, rows, stored, look)
            rows["series"] = _joined(rows, inner, look).where(rows["n"].notna())
            if not inner:
                rows = _with_beside(rows, "As judged", 1)
        else:
            series = rows["model"] if len(study.models) > 1 else ""
            rows = rows.assign(row=_joined(rows, inner, look), series=series)
        drawn.append(_estimates(part, rows, look))
    return panels(drawn, look)


def probes(study: Study, stored: Stored, look: FigureLook, page: str = "1") -> Figure:
    parts = pages.probes(study)[int(page) - 1]
    if len(study.probes) > pages.MOST_NAMED:
        scores, cells = stored["scores"], views.cells(study, stored)
        drawn = [_over_probes(study, part, scores, cells, look) for part in parts]
        return panels(drawn, look, "How the probes are distributed. A stroke marks their mean.")
    drawn = [_by_probe(study, part, stored, look) for part in parts]
    has_dots = any(panel.is_distribution for panel in drawn)
    return panels(drawn, look, "A stroke marks the mean of the dots." if has_dots else "")


def curves(study: Study, stored: Stored, look: FigureLook, page: str = "1") -> Figure:
    groups, drawn = views.group_cells(study, stored), []
    for index, part in enumerate(pages.curves(study)[int(page) - 1]):
        inner = [name for name in study.crossed if name not in part.levels]
        others = [name for name in study.trait_names if name not in (part.trait, *traits.RUNS)]
        rows = arranged(select(groups, measure=part.measure, **part.levels), look, *others, *inner)
        panel = _estimates(part, rows, look)
        least, most = panel.limits or (None, None)
        drawn.append(
            panel.rows.assign(
                x=rows[part.trait].map(as_number).astype(float),
                group=[_line(study, part, row, others, look) for _, row in rows.iterrows()],
                level=_joined(rows, inner, look),
                panel=index,
                title=panel.title,
                x_axis=look.label(part.trait),
                y_axis=panel.axis.replace("95% CI", "95% band"),
                least=least,
                most=most,
            )
        )
    return bands(pd.concat(drawn, ignore_index=True), look)


def robustness(study: Study, stored: Stored, look: FigureLook, page: str = "1") -> Figure:
    return robustness_figure(stored["robustness"], study.robustness_pages()[int(page) - 1], look)


def _line(study: Study, part: Part, row: pd.Series, others: list[str], look: FigureLook) -> str:
    """Return the name of a group's line. A lone model without the trait goes by its own."""
    if row[part.trait] == "none":
        own = {name: row[name] for name in (part.trait, *others)}
        models = [
            model
            for model in study.models
            if all(study.traits.get(model, {}).get(name, "none") == own[name] for name in own)
        ]
        if len(models) == 1:
            return models[0]
    named = [
        f"{look.label(name)} {row[name]}" if name in study.curves else row[name]
        for name in others
        if row[name] != "none"
    ]
    if row[part.trait] == "none":
        named.append(f"{look.label(part.trait)}: none")
    return str(named[0]) if len(named) == 1 else ", ".join(map(look.label, named))


def _estimates(part: Part, rows: pd.DataFrame, look: FigureLook) -> Panel:
    title = look.label(part.measure)
    if part.levels:
        title += ": " + ", ".join(map(look.label, part.levels.values()))
    is_share = _factor(rows) == 100
    axis = "Share (%)" if is_share else "Mean"
    if "value" not in rows:
        axis += ", 95% CI"
    return Panel(title, axis, _scaled(rows), (0, 100) if is_share else None, shares=part.measure)


def _differences(part: Part, rows: pd.DataFrame, look: FigureLook) -> Panel:
    title = look.label(part.measure)
    if part.by_model:
        title += f": {_arms(part.contrasts[0], look)}"
    axis = "Difference (points)" if _factor(rows) == 100 else "Difference in means"
    if "value" not in rows:
        levels = sorted(rows["ci_level"].dropna().unique())
        if levels:
            axis += f", {levels[-1]:.0%} CI" + (" unless marked" if len(levels) > 1 else "")
    return Panel(title, axis, _scaled(rows), reference=0, shares=f"change in {part.measure}")


def _factor(rows: pd.DataFrame) -> int:
    return 100 if rows["is_share"].eq(True).any() else 1


def _scaled(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(**{name: rows[name] * _factor(rows) for name in _NUMBERS if name in rows})


def _arms(one: Contrast, look: FigureLook) -> str:
    arms = f"{look.label(one.treatment)} − {look.label(one.control)}"
    return f"{look.label(one.factor)} {arms}" if as_number(one.treatment) is not None else arms


def _contrast_names(part: Part, look: FigureLook) -> list[str]:
    """Two factors may have levels of the same names."""
    names = [_arms(one, look) for one in part.contrasts]
    if len(set(names)) == len(names):
        return names
    return [f"{look.label(one.factor)}: {_arms(one, look)}" for one in part.contrasts]


def _of_contrasts(study: Study, part: Part, rows: pd.DataFrame, look: FigureLook) -> pd.DataFrame:
    """Return a panel's contrasts, each with its `row`: the model, or else the two arms."""
    if rows.empty:
        return rows.assign(row="", is_share=False, ci_level=None)
    is_mixed = len({one.direction == "either" for one in part.contrasts}) > 1
    found = []
    for one, name in zip(part.contrasts, _contrast_names(part, look), strict=True):
        own = select(rows, **one.model_dump(include={"measure", "factor", "treatment", "control"}))
        if part.by_model:
            own = _in_order(own, "model", _models(study, look))
            found.append(own.assign(row=own["model"]))
        else:
            mark = " (90%)" if is_mixed and one.direction != "either" else ""
            found.append(own.assign(row=name + mark))
    return pd.concat(found, ignore_index=True)


def _with_beside(rows: pd.DataFrame, name: str, factor: int) -> pd.DataFrame:
    """Return the rows as the series `name`, with a further series for each result beside them."""
    further = []
    for series, columns in _BESIDE.items():
        if columns[0] in rows and len(own := rows.dropna(subset=["estimate", columns[0]])):
            numbers = {to: own[of] * factor for to, of in zip(_NUMBERS, columns, strict=False)}
            further.append(own.assign(series=series, n=float("nan"), n_missing=0, **numbers))
    if not further:
        return rows
    first = rows.assign(series=pd.Series(name, rows.index).where(rows["n"].notna()))
    return pd.concat([first, *further], ignore_index=True)


def _models(study: Study, look: FigureLook) -> list[str]:
    """Return the models in the order of every figure: those that share their traits together."""
    ordered = look.arrange(study.models)
    groups = [look.arrange(own) for own in pages.model_groups(study).values()] or [ordered]
    return [model for own in sorted(groups, key=lambda g: ordered.index(g[0])) for model in own]


def _in_order(rows: pd.DataFrame, column: str, names: Iterable[str]) -> pd.DataFrame:
    """A row that pools over the column comes first."""
    places = {name: place for place, name in enumerate(names)}
    return rows.sort_values(
        column, key=lambda own: own.map(places).astype(float), na_position="first", kind="stable"
    )


def _joined(rows: pd.DataFrame, factors: list[str], look: FigureLook) -> pd.Series:
    """Return each row's levels as one name. A single level keeps its own, and so its colour."""
    if len(factors) == 1:
        return rows[factors[0]]
    names = [", ".join(look.label(str(one)) for one in own) for own in rows[factors].to_numpy()]
    return pd.Series(names, rows.index, dtype="str")


def _group_name(levels: tuple[tuple[str, str], ...], look: FigureLook) -> str:
    known = [level for _, level in levels if level != "none"]
    if len(known) == 1:
        return known[0]
    return ", ".join(map(look.label, known)) or f"{look.label(levels[0][0])}: none"


def _kinds_of_probe(study: Study, part: Part, stored: Stored, look: FigureLook) -> Panel:
    """Return a row for each model, with both arms of a contrast over a column of the probes."""
    [one] = part.contrasts
    rows = arranged(views.arms(study, stored, one), look, one.factor)
    rows = _in_order(rows, "model", _models(study, look))
    panel = _estimates(part, rows.assign(row=rows["model"], series=rows[one.factor]), look)
    return replace(panel, title=f"{panel.title}, by {look.label(one.factor)}")


def _under_headings(
    study: Study, part: Part, rows: pd.DataFrame, stored: Stored, look: FigureLook
) -> pd.DataFrame:
    """Return a row for each model, below its group's heading. That has the group's mean, if any."""
    models = _models(study, look)
    rows = _in_order(rows.assign(row=rows["model"]), "model", models)
    groups = pages.model_groups(study)
    if not groups:
        return rows
    means = select(views.group_cells(study, stored), measure=part.measure, **part.levels)
    found = []
    for levels, own in sorted(groups.items(), key=lambda group: models.index(group[1][0])):
        label = look.label(_group_name(levels, look))
        has_mean = len(own) > 1 and not study.curves
        heading = select(means, **dict(levels)) if has_mean else pd.DataFrame(index=[0])
        label += f" (mean of {len(own)})" if has_mean else ""
        found += [heading.assign(row=str(levels), label=label, bold=True), select(rows, model=own)]
    return pd.concat(found, ignore_index=True)


def _by_probe(study: Study, part: Part, stored: Stored, look: FigureLook) -> Panel:
    """Return a row for each probe. Models too many to tell apart are dots, coloured by group."""
    rows = stored["contrasts" if part.contrasts else "estimates"]
    rows = broken_down(rows, views.factors(study), ["probe"])
    if part.contrasts:
        rows = _with_untested(study, part, _of_contrasts(study, part, rows, look), stored)
    else:
        rows = select(rows, measure=part.measure, model=EACH)
        rows = _in_order(rows.assign(row=rows["model"]), "model", _models(study, look))
    count, series = rows["row"].nunique(), rows["row"]
    if count == 1:
        series = pd.Series("", rows.index)
    elif count > pages.MOST_SERIES:
        groups = pages.model_groups(study) if part.by_model else {}
        names = {
            model: _group_name(levels, look)
            for levels, own in groups.items()
            for model in own
            if len(groups) <= pages.MOST_SERIES
        }
        series = series.map(lambda model: names.get(model, ""))
        rows = rows.assign(value=rows["estimate"])
    labels = {probe.id: look.label(probe.id) for probe in study.probes}
    rows = rows.assign(series=series, row=rows["probe"], label=rows["probe"].map(labels))
    rows = _in_order(rows, "probe", look.arrange(labels))
    panel = (_differences if part.contrasts else _estimates)(part, rows, look)
    if panel.is_distribution:
        each = "model" if part.by_model else "contrast"
        return replace(panel, axis=f"{panel.axis}, a dot for each {each}")
    if len(part.contrasts) == 1 and not part.by_model:
        return replace(panel, title=f"{panel.title}: {_arms(part.contrasts[0], look)}")
    return panel


def _with_untested(study: Study, part: Part, rows: pd.DataFrame, stored: Stored) -> pd.DataFrame:
    """One score in each arm gives a probe no result, but its difference can still be drawn."""
    if rows["estimate"].notna().all():
        return rows
    scores = select(stored["scores"], measure=part.measure)
    arms = ["factor", "treatment", "control"]
    observed = pd.concat(
        views.by_probe(study, one, scores).assign(**one.model_dump(include=set(arms)))
        for one in part.contrasts
    )
    rows = rows.merge(observed, "left", [*arms, "probe", *(["model"] if part.by_model else [])])
    return rows.drop(columns="value").assign(estimate=rows["estimate"].fillna(rows["value"]))


def _over_probes(
    study: Study, part: Part, scores: pd.DataFrame, cells: pd.DataFrame, look: FigureLook
) -> Panel:
    """Return a row for each model or contrast, with every probe's value."""
    scores = select(scores, measure=part.measure)
    if not part.contrasts:
        split = [c for c in study.probe_columns if len(study.levels(c)) <= pages.MOST_SERIES][:1]
        rows = scores.groupby(["model", "probe", *split], sort=False)["value"].mean().reset_index()
        rows["series"] = _joined(rows, split, look)
    else:
        named = zip(part.contrasts, _contrast_names(part, look), strict=True)
        rows = pd.concat(views.by_probe(study, one, scores).assign(row=n) for one, n in named)
    if part.by_model:
        rows = _in_order(rows.assign(row=rows["model"]), "model", _models(study, look))
    rows = rows.assign(is_share=select(cells, measure=part.measure)["is_share"].any())
    panel = (_differences if part.contrasts else _estimates)(part, rows, look)
    return replace(panel, axis=f"{panel.axis} on each probe")
