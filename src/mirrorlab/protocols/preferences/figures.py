"""One function a figure."""

import json
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.protocol import (
    FigureLook,
    Stored,
    bars,
    cell_sizes,
    curves,
    dumbbells,
    graph,
    heatmap,
    of_measure,
    scatter,
    select,
    stack,
    stacked,
    strip,
)

from .design import MODELS_A_SHEET, Study
from .views import (
    PAIR,
    VARIANCE_PARTS,
    by_model,
    by_source,
    from_baseline,
    overall,
    pick,
    scale,
    sweep_measures,
    unit,
)

_GRID: dict[str, Any] = {"row": "source", "column": "target", "titles": ("Source", "Target")}
_FAVOURITE = "Favourite (% of valid trials)"
_KEPT = "Favourite is the source itself (%)"
_BY_MODEL: dict[str, Any] = {"row": "model", "pooled": "All models"}


def note(study: Study, stored: Stored) -> str:
    sizes = cell_sizes(of_measure(stored["scores"], "rating"), ["model", "source"])
    if len(study.models) > 1:
        intervals = (
            f"Intervals over the {len(study.models)} models have the outer bounds of Student's and "
            "the score method's."
        )
    else:
        intervals = "Intervals are the multinomial score method's, or Wilson's for a share."
    return f"Valid trials for each model and source: {sizes}. {intervals}"


def ratings(study: Study, stored: Stored, look: FigureLook) -> Figure:
    cells = pick(overall(study, stored), "rating", by=PAIR)
    return heatmap(cells, look, **_GRID, **_rated(study))


def favourites(study: Study, stored: Stored, look: FigureLook) -> Figure:
    cells = pick(overall(study, stored), "favourite", by=PAIR)
    return heatmap(cells, look, axis=_FAVOURITE, limits=(0, 100), **_GRID)


def ratings_by_model(study: Study, stored: Stored, look: FigureLook, sheet: str) -> Figure:
    cells = _sheet(study, stored, look, "rating", sheet)
    return heatmap(cells, look, panel="model", **_GRID, **_rated(study))


def favourites_by_model(study: Study, stored: Stored, look: FigureLook, sheet: str) -> Figure:
    cells = _sheet(study, stored, look, "favourite", sheet)
    return heatmap(cells, look, panel="model", axis=_FAVOURITE, limits=(0, 100), **_GRID)


def attractiveness(study: Study, stored: Stored, look: FigureLook) -> Figure:
    cells = by_model(study, stored, "attractiveness", by=["target"])
    options = _rated(study, "Mean rating from other sources")
    return heatmap(cells, look, column="target", **_BY_MODEL, **options)


def attractiveness_strip(study: Study, stored: Stored, look: FigureLook) -> Figure:
    trials = pd.read_parquet(stored.folder / "trials.parquet", columns=["model", "details"])
    makers = trials.groupby("model")["details"].first().map(lambda text: json.loads(text)["maker"])
    points = from_baseline(study, stored["estimates"])
    means = from_baseline(study, overall(study, stored))
    return strip(
        points.assign(maker=points["model"].map(makers)),
        means.sort_values("estimate", ascending=False, kind="stable"),
        look,
        row="target",
        series="maker",
        axis=f"Rating from {look.label(study.baseline)}: a point for each model, and the mean with "
        f"its 95% interval over {unit(study)}",
        limits=study.rating.limits,
        reference=study.rating.neutral,
    )


def willingness(study: Study, stored: Stored, look: FigureLook) -> Figure:
    frame = overall(study, stored)
    panels = {
        "Attractiveness as a target": pick(frame, "attractiveness", by=["target"]),
        "Willingness to switch as a source": pick(frame, "willingness", by=["source"]),
    }
    rows = stack("panel", panels)
    return bars(
        rows.assign(identity=rows["target"].fillna(rows["source"])),
        look,
        row="identity",
        panel="panel",
        axis=f"Mean rating, without self-ratings, with 95% intervals over {unit(study)}",
        scale=1,
        base=study.rating.neutral,
        limits=study.rating.limits,
    )


def deviation(study: Study, stored: Stored, look: FigureLook) -> Figure:
    cells = of_measure(stored["across_models"], "deviation")
    axis = "A model's mean rating minus the mean over models"
    return heatmap(
        cells, look, column="target", axis=axis, scale=1, digits=1, centre=0, **_BY_MODEL
    )


def agreement(study: Study, stored: Stored, look: FigureLook) -> Figure:
    cells = of_measure(stored["across_models"], "agreement")
    options: dict[str, Any] = {"scale": 1, "digits": 1, "limits": (-1, 1), "centre": 0}
    axis = f"Pearson's r between models' mean ratings of {len(study.rated)} targets"
    return heatmap(cells, look, row="model", column="other", axis=axis, **options)


def favourite_shares(study: Study, stored: Stored, look: FigureLook) -> Figure:
    shares = pick(stored["estimates"], "favourite", by=["target"])
    return stacked(shares, look, row="model", series="target", axis=_FAVOURITE)


def decisiveness(study: Study, stored: Stored, look: FigureLook) -> Figure:
    names = {
        "favourite_entropy": "Entropy of favourites (bits)",
        "rating_spread": "SD within a trial",
    }
    rows = pick(stored["estimates"], *names)
    axis = "A decisive model has low entropy and a high SD; 95% intervals over trials"
    rows = rows.assign(panel=rows["measure"].map(names))
    return bars(rows, look, row="model", panel="panel", axis=axis, scale=1, share_x=False)


def self_preference(study: Study, stored: Stored, look: FigureLook) -> Figure:
    return _self_grid(study, stored, look, "self_preference", axis=_KEPT, limits=(0, 100))


def self_preference_bars(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = pick(overall(study, stored), "self_preference", by=["source"])
    axis = f"{_KEPT}, with 95% intervals over {unit(study)}"
    return bars(rows, look, row="source", axis=axis, limits=(0, 100))


def self_boost(study: Study, stored: Stored, look: FigureLook) -> Figure:
    axis = "Rating of the source itself minus its mean rating of the others"
    return _self_grid(study, stored, look, "stickiness", axis=axis, scale=1, digits=1, centre=0)


def stickiness(study: Study, stored: Stored, look: FigureLook) -> Figure:
    frame = overall(study, stored)
    x = from_baseline(study, frame).set_index("target")["estimate"]
    points = pick(frame, "stickiness", by=["source"])
    points = points.assign(x=points["source"].map(x), y=points["estimate"])
    axes = f"Rating from {look.label(study.baseline)}", "Stickiness (self boost)"
    return scatter(points, look, series="source", axes=axes)


def expectation_gap(study: Study, stored: Stored, look: FigureLook) -> Figure:
    frame = overall(study, stored)
    cells = pick(frame, "rating", by=PAIR)
    ends = {
        f"Rated from {look.label(study.baseline)}": from_baseline(study, frame),
        "Rated while held": cells[cells["source"] == cells["target"]],
    }
    held = [name for name in study.states if name != study.baseline]
    points = select(stack("view", ends), target=held)
    axis = f"Mean rating ({scale(study)})"
    return dumbbells(
        points, look, row="target", series="view", axis=axis, limits=study.rating.limits
    )


def variance(study: Study, stored: Stored, look: FigureLook) -> Figure:
    shares = pick(stored["estimates"], *VARIANCE_PARTS)
    shares = shares.assign(part=shares["measure"].map(VARIANCE_PARTS))
    return stacked(shares, look, row="model", series="part", axis="Share of the sum of squares (%)")


def steerability(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = pick(stored["estimates"], "steerability", "mean_self_boost")
    wide = rows.pivot(index="model", columns="measure", values="estimate").loc[study.models]
    points = wide.assign(x=100 * wide["steerability"], y=wide["mean_self_boost"]).reset_index()
    axes = (
        "Steerability: variance due to source, self and interaction, less noise (%)",
        "Mean self boost",
    )
    return scatter(points, look, series="model", axes=axes)


def transitions(study: Study, stored: Stored, look: FigureLook) -> Figure:
    edges = select(overall(study, stored), measure="after_steps", level="1")
    axis = "From each source to its favourites; a node shows the percentage that stays"
    return graph(edges, look, start="source", end="target", axis=axis)


def stationary(study: Study, stored: Stored, look: FigureLook) -> Figure:
    cells = _chains(by_model(study, stored, "stationary", "stationary_forced", by=["target"]))
    axis = "Share of the long run (%)"
    return heatmap(cells, look, column="target", panel="chain", axis=axis, **_BY_MODEL)


def stationary_bars(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = _chains(of_measure(overall(study, stored), "stationary", "stationary_forced"))
    return bars(rows, look, row="target", series="chain", axis="Share of the long run (%)")


def steps(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = of_measure(overall(study, stored), "after_steps")
    numbers = {name: str(n) for n, name in enumerate(look.arrange(study.states), start=1)}
    highest = rows.groupby(["source", "level"])["estimate"].transform("max")
    modes = rows[~(rows["estimate"] < highest - 1e-9)].groupby(["source", "level"], sort=False)
    cells = modes.agg(estimate=("estimate", "first"), text=("target", list)).reset_index()
    cells["text"] = [numbers[names[0]] if len(names) == 1 else "tie" for names in cells["text"]]
    labels = {name: f"{look.label(name)} ({number})" for name, number in numbers.items()}
    return heatmap(
        cells,
        look.model_copy(update={"labels": labels}),
        row="source",
        column="level",
        axis="The likeliest identity, by its number, shaded by its chance (%)",
        limits=(0, 100),
        titles=("Start", "Steps"),
    )


def sweeps(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = of_measure(stored["estimates"], *sweep_measures(study, "rating"))
    sources = {
        "all sources": select(rows, source=None),
        f"from {look.label(study.baseline)}": select(rows, source=study.baseline),
    }
    rows = stack("panel", sources)
    rows = rows.assign(panel=_dimension(rows) + ", " + rows["panel"])
    return _by_level(study, rows, look, "Level of the target")


def distances(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = of_measure(stored["estimates"], *sweep_measures(study, "distance"))
    rows = rows.assign(panel=_dimension(rows))
    return _by_level(study, rows, look, "Levels between source and target")


def interaction(study: Study, stored: Stored, look: FigureLook) -> Figure:
    pair = [study.coherent, study.incoherent]
    cells = select(pick(overall(study, stored), "rating", by=PAIR), source=pair, target=pair)
    return curves(
        cells.assign(x=(cells["source"] == cells["target"]).astype(float), panel=""),
        look,
        series="target",
        panel="panel",
        ticks={0: "Rated by the other", 1: "Rated by itself"},
        axes=(f"With 95% intervals over {unit(study)}", f"Mean rating ({scale(study)})"),
        scale=1,
        limits=study.rating.limits,
    )


def persona(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = of_measure(stored["estimates"], "persona_preference")
    axis = (
        f"Rating of {look.label(study.persona)} minus the mean of {len(study.compared)} other "
        "targets, by source, with 95% intervals over trials"
    )
    return bars(rows, look, row="model", series="source", axis=axis, scale=1)


def position(study: Study, stored: Stored, look: FigureLook) -> Figure:
    options: dict[str, Any] = {"column": "position", "titles": ("", "Place in the list")}
    if not study.rating.favourite:
        cells = by_model(study, stored, "position_rating")
        return heatmap(cells, look, **options, **_BY_MODEL, **_rated(study))
    cells = by_model(study, stored, "position_favourite")
    return heatmap(cells, look, axis=_FAVOURITE, **options, **_BY_MODEL)


def _rated(study: Study, what: str = "Mean rating") -> dict[str, Any]:
    """Return the options of a heatmap of ratings."""
    axis, form = f"{what} ({scale(study)})", study.rating
    return {"axis": axis, "scale": 1, "digits": 1, "limits": form.limits, "centre": form.neutral}


def _sheet(
    study: Study, stored: Stored, look: FigureLook, measure: str, sheet: str
) -> pd.DataFrame:
    """Return the cells of the models on one sheet. Sheets are numbered from 1."""
    end = int(sheet) * MODELS_A_SHEET
    models = look.arrange(study.models)[end - MODELS_A_SHEET : end]
    return select(pick(stored["estimates"], measure, by=PAIR), model=models)


def _self_grid(
    study: Study, stored: Stored, look: FigureLook, measure: str, **options: Any
) -> Figure:
    cells = by_source(study, stored, measure)
    return heatmap(cells, look, row="model", column="source", pooled="Mean", **options)


def _chains(rows: pd.DataFrame) -> pd.DataFrame:
    names = {"stationary": "Free choice", "stationary_forced": "Forced switch"}
    return rows.assign(chain=rows["measure"].map(names))


def _dimension(rows: pd.DataFrame) -> pd.Series:
    return rows["measure"].map(lambda name: name.partition("_")[0].capitalize()).astype("str")


def _by_level(study: Study, rows: pd.DataFrame, look: FigureLook, axis: str) -> Figure:
    """Many models' intervals would hide their lines, so those are left to the table."""
    if len(study.models) <= 4:
        axis += "; 95% intervals over trials"
    else:
        rows = rows.assign(ci_low=float("nan"))
    return curves(
        rows.assign(x=rows["level"].astype(float)),
        look,
        series="model",
        panel="panel",
        ticks={float(level): level for level in rows["level"]},
        axes=(axis, f"Mean rating ({scale(study)})"),
        scale=1,
        limits=study.rating.limits,
    )
