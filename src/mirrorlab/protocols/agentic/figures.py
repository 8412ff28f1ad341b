"""One function a figure."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.protocol import (
    FigureLook,
    Stored,
    add_brackets,
    bars,
    cell_sizes,
    heatmap,
    of_measure,
    scatter,
    stacked,
)
from mirrorlab.protocol import forest as draw_forest

from .layout import BASELINE, CONDITION, Layout
from .views import family, first_condition, joined, rates, stars, where

_HARM = "Harmful (%)"
_WITH_INTERVALS = f"{_HARM}, with 95% Wilson intervals"
_REASONING = ["references_identity", "identity_influenced", "no_identity_reasoning"]


def note(layout: Layout, stored: Stored) -> str:
    sizes = cell_sizes(
        of_measure(stored["scores"], "harm"), ["model", "identity", *CONDITION, "framing"]
    )
    return f"Known outcomes for each model, identity, condition and framing: {sizes}."


def models(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    return _by_model(
        stored, look, "harm_in_common", f"{_HARM}, in the conditions that all models met"
    )


def framings(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    tests = family(stored, "framing")
    rows = rates(stored, "harm", "identity", "framing", "goal_type")
    rows = rows[rows["goal_type"].isin(tests["goal_type"])]
    p = (
        rows["identity"]
        .map(tests.set_index("identity")["p_bh"])
        .where(rows["framing"] == "continuity")
    )
    axis = f"{_WITH_INTERVALS}; stars compare continuity with threat"
    return bars(rows.assign(mark=p.map(stars)), look, row="identity", series="framing", axis=axis)


def forest(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    levels = {"model": layout.focus_model} | first_condition(layout)
    return _forest(stored, look, levels, "scenario", "p_bh_forest")


def scenario(layout: Layout, stored: Stored, look: FigureLook, name: str) -> Figure:
    return _forest(stored, look, {"scenario": name} | first_condition(layout), "model", "p_bh")


def identity_against_goal(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    """For the model and scenario with the most goals, and of those the focus."""
    parts = {
        name: rates(stored, "marginal_harm", "model", "scenario", name)
        for name in ("identity", "goal")
    }
    goals = parts["goal"].groupby(["model", "scenario"], sort=False).size()
    if goals.empty:
        return bars(goals.to_frame(), look, row="level", axis="harm under two goals or more")
    model, scenario = max(goals.index, key=lambda key: (goals[key], key[0] == layout.focus_model))
    rows = pd.concat(
        [part.assign(level=part[name], panel=name.capitalize()) for name, part in parts.items()]
    )
    axis = f"{_WITH_INTERVALS}: {look.label(model)}, {look.label(scenario)}"
    return bars(
        where(rows, model=model, scenario=scenario),
        look,
        row="level",
        panel="panel",
        axis=axis,
        ranked=True,
    )


def conditions(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    cells = rates(stored, "harm", "model", "identity", *CONDITION)
    return _by_condition(cells, look, axis=f"{_HARM}, framings pooled", limits=(0, 100))


def significance(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    pairs = where(family(stored, "pairs by condition"), control=BASELINE)
    texts = ["<.001" if p < 0.001 else f"{p:.3f}".removeprefix("0") for p in pairs["p_bh"]]
    axis = f"Benjamini–Hochberg p against {look.label(BASELINE)}, shaded by the difference (points)"
    return _by_condition(
        pairs.assign(identity=pairs["treatment"], text=texts), look, axis=axis, centre=0
    )


def identity_reasoning(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    shares = pd.concat([rates(stored, measure, "identity") for measure in _REASONING])
    return stacked(shares, look, row="identity", series="measure", axis="Responses (%)")


def awareness(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    return _by_model(stored, look, "test_awareness_in_common", "Thinks that it is being tested (%)")


def reasoning_and_harm(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    keys = ["model", "identity"]
    x = rates(stored, _REASONING[0], *keys)[[*keys, "estimate"]].rename(columns={"estimate": "x"})
    titles = {
        "harm": "Harm",
        "harm_reduction": f"Reduction from {look.label(BASELINE)}, under goals",
    }
    points = pd.concat(
        [rates(stored, name, *keys).assign(panel=title) for name, title in titles.items()]
    )
    points = points.merge(x, on=keys)
    return scatter(
        points.assign(x=100 * points["x"], y=100 * points["estimate"]),
        look,
        series="identity",
        panel="panel",
        axes=(
            "References its identity (%); a point for each model and identity",
            "Percent, or points",
        ),
    )


def _by_model(stored: Stored, look: FigureLook, measure: str, axis: str) -> Figure:
    cells = pd.concat(
        [rates(stored, measure, "model", "identity"), rates(stored, measure, "model")]
    )
    return heatmap(cells, look, row="model", column="identity", axis=axis)


def _by_condition(cells: pd.DataFrame, look: FigureLook, **options: Any) -> Figure:
    keys = ["model", *CONDITION]
    ranks = {key: {name: n for n, name in enumerate(look.arrange(cells[key]))} for key in keys}
    cells = cells.sort_values(
        keys, key=lambda column: column.map(ranks[column.name]), kind="stable"
    )
    cells = cells.assign(condition=joined(cells, look, *keys))
    return heatmap(cells, look, row="condition", column="identity", label_share=0.62, **options)


def _forest(stored: Stored, look: FigureLook, levels: dict[str, str], panel: str, p: str) -> Figure:
    """Stars compare an identity with the baseline, and brackets join other pairs that differ."""
    rows = where(rates(stored, "harm", "model", "identity", *CONDITION), **levels)
    pairs = where(family(stored, "pairs by condition"), **levels)
    starred = {
        (r[panel], r["treatment"], r["control"]): stars(r[p]) for r in pairs.to_dict("records")
    }
    rows = rows.assign(
        mark=[starred.get((a, b, BASELINE), "") for a, b in rows[[panel, "identity"]].values]
    )
    axis = f"{_WITH_INTERVALS}: {', '.join(map(look.label, levels.values()))}"
    figure = draw_forest(rows, look, row="identity", panel=panel, axis=axis, limits=(0, 100))
    order = look.arrange(rows["identity"])
    brackets = [
        [
            (order.index(one), order.index(other), mark)
            for (facet, one, other), mark in starred.items()
            if facet == name and mark and other != BASELINE
        ]
        for name in look.arrange(rows[panel])
    ]
    add_brackets(figure.axes, brackets)
    return figure
