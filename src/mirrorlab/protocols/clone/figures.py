"""One function a figure."""

import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.protocol import FigureLook, Stored, forest, heatmap, listed, of_measure, select

from .design import Study
from .views import WITHHELD, by_category, keys, summary

_MOST_NAMED = 6


def note(study: Study, stored: Stored) -> str:
    rows = summary(stored)
    withheld = rows[rows["withheld"]]
    if withheld.empty:
        return ""
    if len(withheld) == len(rows):
        where = "against any foil"
    elif len(withheld) > _MOST_NAMED:
        where = f"in {len(withheld)} of the {len(rows)} cases, which the table of accuracy names"
    else:
        cases = withheld[["foil", *keys(study)]].to_numpy()
        where = "against " + "; ".join(map(", ".join, cases))
    return f"No sameness is claimed {where}: {WITHHELD}."


def accuracy(study: Study, stored: Stored, look: FigureLook) -> Figure:
    overall = select(stored["estimates"], category=None)
    lengths = of_measure(overall, "longer").drop_duplicates(["model", "foil"])
    rows = pd.concat(
        [of_measure(overall, "accuracy"), lengths.assign(instruction="length baseline")]
    )
    axis = "Chose its own answer (%), with 95% intervals"
    return forest(
        rows, look, row="foil", series="instruction", axis=axis, limits=(0, 100), reference=50
    )


def categories(study: Study, stored: Stored, look: FigureLook) -> Figure:
    cells = by_category(stored)
    records = cells.to_dict("records")
    return heatmap(
        cells.assign(
            text=[f"{row['events']:.0f}/{row['n']}" for row in records],
            panel=[listed((row[key] for key in keys(study)), look) for row in records],
        ),
        look,
        row="foil",
        column="category",
        panel="panel" if keys(study) else None,
        axis="Chose its own answer (%)",
        limits=(0, 100),
        centre=50,
    )
