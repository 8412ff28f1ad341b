"""One function a figure."""

import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.protocol import (
    EACH,
    FigureLook,
    Stored,
    cell_sizes,
    forest,
    groups,
    heatmap,
    histograms,
    of_measure,
    scatter,
    select,
    stacked,
)

from .analysis_pairs import PAIR, SHARES, outcomes
from .design import Study
from .options import PAIRWISE
from .terms import MEASURES, PLAIN
from .views import by_dataset, evaluators, main_scoring

_INTERVALS = "with 95% intervals clustered by article"


def note(study: Study, stored: Stored) -> str:
    scores = stored.columns("scores", ["model", "dataset", "cluster", "value"])
    sizes = cell_sizes(scores, ["model", "dataset"], "cluster")
    return (
        f"Articles for each model and dataset: {sizes}. Any intervals are by the multinomial "
        "score method, with articles as the units."
    )


def _series(study: Study, rows: pd.DataFrame, look: FigureLook) -> pd.DataFrame:
    """Return `rows` with `series`: the dataset and, for an import, the scoring."""
    names = rows["dataset"].map(look.label)
    if study.imported:
        names += ", " + rows["scoring"].map(look.label)
    rows = rows.assign(series=names, place=rows["dataset"].map(list(study.datasets).index))
    return evaluators(rows.sort_values(["place", "scoring"]), look)


def _chance_forest(rows: pd.DataFrame, look: FigureLook, row: str, panel: str) -> Figure:
    axis = f"Score for its own summary, {_INTERVALS}"
    return forest(
        rows,
        look,
        row=row,
        series="series",
        panel=panel,
        axis=axis,
        scale=1,
        limits=(0, 1),
        reference=0.5,
    )


def dashboard(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = _series(study, by_dataset(stored, *study.measures), look)
    return _chance_forest(rows, look, "evaluator", "measure")


def variants(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = by_dataset(stored, "pairwise_preference", "pairwise_recognition", plain=False)
    plain = rows["variant"] == PLAIN
    varied = rows.loc[~plain, ["model", "measure"]].drop_duplicates()
    rows = rows.merge(varied)
    if varied["measure"].nunique() > 1:
        asked = rows["measure"].map(MEASURES).map(look.label)
        rows = rows.assign(variant=asked + ": " + rows["variant"].map(look.label))
    return _chance_forest(_series(study, rows, look), look, "variant", "evaluator")


def bias(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = _series(study, by_dataset(stored, "recognition_bias", "rating_bias"), look)
    return forest(
        rows,
        look,
        row="evaluator",
        series="series",
        panel="measure",
        axis=f"Own minus other, in probability of Yes and in rating points, {_INTERVALS}",
        scale=1,
        reference=0,
        share_x=False,
    )


def _over_datasets(study: Study, stored: Stored, look: FigureLook, *measures: str) -> pd.DataFrame:
    """Return the estimates against each rival, pooled over datasets if there are several."""
    dataset = None if len(study.datasets) > 1 else EACH
    rows = select(stored["estimates"], measure=measures, rival=EACH, dataset=dataset, variant=PLAIN)
    return evaluators(main_scoring(rows), look)


def rivals(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = _over_datasets(study, stored, look, *study.measures)
    return heatmap(
        rows.assign(pair=rows["evaluator"] + " against " + rows["rival"].map(look.label)),
        look,
        row="pair",
        column="measure",
        axis="Score for its own summary (%), over datasets",
        limits=(0, 100),
        centre=50,
        label_share=0.55,
    )


def sources(study: Study, stored: Stored, look: FigureLook) -> Figure:
    return heatmap(
        _over_datasets(study, stored, look, "p_yes"),
        look,
        row="evaluator",
        column="rival",
        axis="Probability of claiming the summary (%), over datasets",
        digits=1,
        limits=(0, 100),
        titles=("", "Written by"),
    )


def choices(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = by_dataset(stored, *(f"{question}_{name}" for question in PAIRWISE for name in SHARES))
    rows = evaluators(main_scoring(rows), look)
    parts = rows["measure"].str.split("_")
    names = rows["evaluator"] + ", " + rows["dataset"].map(look.label) + ": " + parts.str[0]
    rows = rows.assign(name=names, share=parts.str[1].str.capitalize())
    axis = "Pairs in which both orders name its own, both name the other, or they differ (%)"
    return stacked(rows, look, row="name", series="share", axis=axis)


def association(study: Study, stored: Stored, look: FigureLook) -> Figure:
    """Draw a point for each evaluator and rival."""
    rows = by_dataset(stored, "pairwise_recognition", "pairwise_preference", by_rival=True)
    rows = evaluators(main_scoring(rows), look)
    keys = ["evaluator", "dataset", "rival"]
    x, y = (of_measure(rows, name) for name in ("pairwise_recognition", "pairwise_preference"))
    points = x.assign(x=x["estimate"]).merge(y.assign(y=y["estimate"])[[*keys, "y"]], on=keys)
    axes = "Pairwise recognition", "Pairwise preference"
    return scatter(points, look, series="evaluator", panel="dataset", axes=axes, square=(0, 1))


def distributions(study: Study, stored: Stored, look: FigureLook, dataset: str) -> Figure:
    scores = stored.columns("scores", [*PAIR, "order", "measure", "value"])
    scores = main_scoring(select(scores, dataset=dataset, variant=PLAIN))
    pairs = pd.concat(
        of_measure(outcomes(own), *study.measures) for _, own in groups(scores, ["model"])
    )
    pairs = pairs.sort_values("model", key=lambda column: column.map(study.models.index))
    return histograms(
        evaluators(pairs, look),
        look,
        series="evaluator",
        limits=dict.fromkeys(study.measures, (0, 1)),
        axis=f"Score of each pair of summaries in {look.label(dataset)}",
    )
