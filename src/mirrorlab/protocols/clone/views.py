"""The rows that tables, figures and the report share."""

import pandas as pd

from mirrorlab.protocol import Stored, of_measure

from .design import Study

_CELL = ["model", "foil", "instruction"]


def summary(stored: Stored) -> pd.DataFrame:
    """A row for each foil: its accuracy, both tests, and the rule that picks the longer answer."""
    overall = stored["estimates"].query("category.isna()")
    rows = of_measure(overall, "accuracy").set_index(_CELL)
    for term, tests in stored["tests"].set_index(_CELL).groupby("term"):
        rows[f"p_{term}"], rows[f"p_{term}_adjusted"] = tests["p"], tests["p_adjusted"]
    rows["length_baseline"] = of_measure(overall, "longer").set_index(_CELL)["estimate"]
    return rows.reset_index()


def by_category(stored: Stored) -> pd.DataFrame:
    return of_measure(stored["estimates"], "accuracy").dropna(subset="category")


def keys(study: Study) -> list[str]:
    """The columns that tell rows apart, before the foil."""
    levels = {"model": study.models, "instruction": study.conditions}
    return [name for name, own in levels.items() if len(own) > 1]
