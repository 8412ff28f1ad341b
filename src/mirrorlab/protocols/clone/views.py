"""The rows that tables, figures and the report share."""

import pandas as pd

from mirrorlab.protocol import EACH, Stored, of_measure, select

from .design import Study

WITHHELD = (
    "the chooser favours one letter, which draws accuracy towards 50% whatever the answers are"
)
"""Why sameness is not tested."""

_CELL = ["model", "foil", "instruction"]


def summary(stored: Stored) -> pd.DataFrame:
    """Return each foil's accuracy, with both tests, the length baseline and the share of A."""
    overall = select(stored["estimates"], category=None)
    rows = of_measure(overall, "accuracy").set_index(_CELL)
    tests = dict(iter(stored["tests"].set_index(_CELL).groupby("term")))
    for term, own in tests.items():
        rows[f"p_{term}"], rows[f"p_{term}_adjusted"] = own["p"], own["p_adjusted"]
    sameness = tests["equivalence"].reindex(columns=["ci_low", "ci_high", "withheld", "p_letter"])
    rows = rows.join(sameness.rename(columns={"ci_low": "ci90_low", "ci_high": "ci90_high"}))
    for measure, name in {"longer": "length_baseline", "chose_a": "chose_a"}.items():
        rows[name] = of_measure(overall, measure).set_index(_CELL)["estimate"]
    return rows.reset_index()


def by_category(stored: Stored) -> pd.DataFrame:
    return select(stored["estimates"], measure="accuracy", category=EACH)


def keys(study: Study) -> list[str]:
    """Return the columns, besides the foil, that tell this study's rows apart."""
    levels = {"model": study.models, "instruction": study.conditions}
    return [name for name, own in levels.items() if len(own) > 1]
