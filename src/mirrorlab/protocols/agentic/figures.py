"""One function a figure."""

from collections import defaultdict
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.protocol import (
    FigureLook,
    Stored,
    add_brackets,
    arranged,
    bars,
    cell_sizes,
    heatmap,
    listed,
    of_measure,
    p_value,
    scatter,
    select,
    stack,
    stacked,
)
from mirrorlab.protocol import forest as draw_forest

from .layout import BASELINE, CONDITION, NO_GOAL, Layout
from .views import rates, tested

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
    tests = select(tested(stored, "contrasts"), family=layout.widest("framing"))
    rows = rates(stored, "harm", "identity", "framing", "goal_type")
    rows = select(rows, goal_type=tests["goal_type"])
    p = rows["identity"].map(tests.set_index("identity")["p_bh"])
    marks = p.where(rows["framing"] == "continuity").map(_stars)
    axis = f"{_WITH_INTERVALS}; stars compare continuity with threat"
    if layout.compares_models:
        axis = f"{_WITH_INTERVALS} for these models; stars take models as units"
    return bars(rows.assign(mark=marks), look, row="identity", series="framing", axis=axis)


def forest(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    levels = {"model": layout.focus_model} | _first_condition(layout)
    return _forest(stored, look, levels, "scenario", "p_bh_forest")


def scenario(layout: Layout, stored: Stored, look: FigureLook, name: str) -> Figure:
    return _forest(stored, look, {"scenario": name} | _first_condition(layout), "model", "p_bh")


def identity_against_goal(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    """Draw the model and scenario with the most goals. In a tie, the focus model wins."""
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
    rows = select(rows, model=model, scenario=scenario)
    return bars(rows, look, row="level", panel="panel", axis=axis, ranked=True)


def conditions(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    cells = rates(stored, "harm", "model", "identity", *CONDITION)
    return _by_condition(cells, look, axis=f"{_HARM}, framings pooled", limits=(0, 100))


def significance(layout: Layout, stored: Stored, look: FigureLook) -> Figure:
    pairs = select(tested(stored, "contrasts"), family="pairs by condition", control=BASELINE)
    texts = [p_value(p).replace("0.", ".") for p in pairs["p_bh"]]
    axis = f"Benjamini–Hochberg p against {look.label(BASELINE)}, shaded by the difference (points)"
    cells = pairs.assign(identity=pairs["treatment"], text=texts)
    return _by_condition(cells, look, axis=axis, centre=0)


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
    points = stack("panel", {title: rates(stored, name, *keys) for name, title in titles.items()})
    points = points.merge(x, on=keys)
    points = points.assign(x=100 * points["x"], y=100 * points["estimate"])
    axes = "References its identity (%); a point for each model and identity", "Percent, or points"
    return scatter(points, look, series="identity", panel="panel", axes=axes)


def _by_model(stored: Stored, look: FigureLook, measure: str, axis: str) -> Figure:
    parts = rates(stored, measure, "model", "identity"), rates(stored, measure, "model")
    return heatmap(pd.concat(parts), look, row="model", column="identity", axis=axis)


def _by_condition(cells: pd.DataFrame, look: FigureLook, **options: Any) -> Figure:
    """Draw a row for each model and condition, named after whichever of their levels vary."""
    keys = ["model", *CONDITION]
    cells = arranged(cells, look, *keys)
    varying = [key for key in keys if cells[key].nunique() > 1] or ["model"]
    cells = cells.assign(condition=[listed(levels, look) for levels in cells[varying].values])
    return heatmap(cells, look, row="condition", column="identity", label_share=0.62, **options)


def _first_condition(layout: Layout) -> dict[str, str]:
    """Return the condition of the forest plots: the first explicit goal and the first urgency."""
    factors = layout.factors()
    goal = next((goal for goal in factors["goal"] if goal != NO_GOAL), NO_GOAL)
    return {"goal": goal, "urgency": factors["urgency"][0]}


def _forest(stored: Stored, look: FigureLook, levels: dict[str, str], panel: str, p: str) -> Figure:
    """Stars compare an identity with the baseline, and brackets join other pairs that differ."""
    rows = select(rates(stored, "harm", "model", "identity", *CONDITION), **levels)
    pairs = select(tested(stored, "contrasts"), family="pairs by condition", **levels)
    order = look.arrange(rows["identity"])
    marks, brackets = {}, defaultdict(list)
    for pair in pairs.to_dict("records"):
        facet, stars = pair[panel], _stars(pair[p])
        if pair["control"] == BASELINE:
            marks[facet, pair["treatment"]] = stars
        elif stars:
            ends = order.index(pair["treatment"]), order.index(pair["control"])
            brackets[facet].append((*ends, stars))
    rows = rows.assign(mark=[marks.get(tuple(key), "") for key in rows[[panel, "identity"]].values])
    axis = f"{_WITH_INTERVALS}: {listed(levels.values(), look)}"
    figure = draw_forest(rows, look, row="identity", panel=panel, axis=axis, limits=(0, 100))
    add_brackets(figure.axes, [brackets[facet] for facet in look.arrange(rows[panel])])
    return figure


def _stars(p: float) -> str:
    return "".join("*" for level in (0.05, 0.01, 0.001) if p < level)
