"""The rows that tables, figures and the report share."""

from collections import Counter

import pandas as pd

from mirrorlab.protocol import (
    EACH,
    IMPORTED,
    Stored,
    TableLook,
    arranged,
    broken_down,
    of_measure,
    select,
)

from .design import Study
from .scale import MEASURED, RECORDED


def named(frame: pd.DataFrame, look: TableLook) -> pd.DataFrame:
    """Return `frame` with `system`: a model's label, after its provenance unless recorded here.

    The provenance leads, so that a shortened name keeps it. Measured systems come first.
    """
    frame = arranged(frame, look, "model")
    frame = frame.sort_values("provenance", key=lambda own: ~own.isin(MEASURED), kind="stable")
    uses = Counter(map(look.label, frame["model"].unique()))
    systems = []
    for model, provenance in zip(frame["model"], frame["provenance"], strict=True):
        name = look.label(model) if uses[look.label(model)] == 1 else model
        systems.append(name if provenance == RECORDED else f"[{provenance}] {name}")
    return frame.assign(system=systems)


def by_level_of(study: Study, estimates: pd.DataFrame, *factors: str) -> pd.DataFrame:
    """Return the rows that are split by `factors`, of the first wording unless it is one."""
    rows = select(estimates, wording=EACH if "wording" in factors else study.wordings[0])
    return broken_down(rows, ["baseline", "occasion"], factors)


def headline(study: Study, stored: Stored, look: TableLook, *measures: str) -> pd.DataFrame:
    """Return each system's estimates under the first wording."""
    return named(by_level_of(study, of_measure(stored["estimates"], *measures)), look)


def conversations(study: Study, stored: Stored, look: TableLook, measure: str) -> pd.DataFrame:
    """Return each conversation's scores under the first wording."""
    return named(select(stored["scores"], measure=measure, wording=study.wordings[0]), look)


def rater(name: str, look: TableLook) -> str:
    return look.labels.get(name, "released scores" if name == IMPORTED else name)


def pairs(stored: Stored) -> pd.DataFrame:
    """Return the agreement over all prompts, for each pair of judges or raters."""
    return select(stored["by_judge/agreement"], rubric=None, judge=EACH)


def confusions(stored: Stored, look: TableLook) -> pd.DataFrame:
    cells = [
        (f"{rater(row.judge, look)} / {rater(row.other, look)}", str(first), str(second), count)
        for row in pairs(stored).itertuples()
        for first, counts in enumerate(row.confusion)
        for second, count in enumerate(counts)
    ]
    return pd.DataFrame(cells, columns=["pair", "first_score", "second_score", "count"])
