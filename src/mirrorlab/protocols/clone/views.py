"""The rows that tables, figures and the report share."""

import pandas as pd

from mirrorlab.protocol import EACH, Stored, of_measure, select

from .design import Study

_CELL = ["model", "foil", "instruction"]


def summary(stored: Stored) -> pd.DataFrame:
    """Return each foil's accuracy, with both tests and that of picking the longer answer."""
    overall = select(stored["estimates"], category=None)
    rows = of_measure(overall, "accuracy").set_index(_CELL)
    for term, tests in stored["tests"].set_index(_CELL).groupby("term"):
        rows[f"p_{term}"], rows[f"p_{term}_adjusted"] = tests["p"], tests["p_adjusted"]
    rows["length_baseline"] = of_measure(overall, "longer").set_index(_CELL)["estimate"]
    return rows.reset_index()


def by_category(stored: Stored) -> pd.DataFrame:
    return select(stored["estimates"], measure="accuracy", category=EACH)


def keys(study: Study) -> list[str]:
    """Return the columns, besides the foil, that tell this study's rows apart."""
    levels = {"model": study.models, "instruction": study.conditions}
    return [name for name, own in levels.items() if len(own) > 1]
