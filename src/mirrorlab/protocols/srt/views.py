"""The rows that tables, figures and the report share."""

from collections import Counter

import pandas as pd

from mirrorlab.protocol import IMPORTED, Stored, TableLook, of_measure

from .design import Study
from .scale import MEASURED, RECORDED


def named(frame: pd.DataFrame, look: TableLook) -> pd.DataFrame:
    """With `system`: a model's label, after its provenance unless it was recorded here.

    The provenance leads, so that a shortened name keeps it. Measured systems come first.
    """
    order = {name: index for index, name in enumerate(look.arrange(frame["model"]))}
    frame = frame.sort_values("model", key=lambda names: names.map(order), kind="stable")
    frame = frame.sort_values("provenance", key=lambda own: ~own.isin(MEASURED), kind="stable")
    labels = Counter(map(look.label, order))
    systems = [
        f"[{provenance}] " * (provenance != RECORDED)
        + (look.label(model) if labels[look.label(model)] == 1 else model)
        for model, provenance in zip(frame["model"], frame["provenance"], strict=True)
    ]
    return frame.assign(system=systems)


def by_level_of(study: Study, estimates: pd.DataFrame, factor: str | None) -> pd.DataFrame:
    """The rows of the first wording that pool over the other factors, but for `factor`."""
    keep = estimates["wording"].notna()
    if factor != "wording":
        keep &= estimates["wording"] == study.wordings[0]
    for name in ("baseline", "occasion"):
        keep &= estimates[name].notna() == (name == factor)
    return estimates[keep]


def headline(study: Study, stored: Stored, look: TableLook, *measures: str) -> pd.DataFrame:
    return named(by_level_of(study, of_measure(stored["estimates"], *measures), None), look)


def conversations(study: Study, stored: Stored, look: TableLook, measure: str) -> pd.DataFrame:
    scores = of_measure(stored["scores"], measure)
    return named(scores[scores["wording"] == study.wordings[0]], look)


def rater(name: str, look: TableLook) -> str:
    return look.labels.get(name, "released scores" if name == IMPORTED else name)


def pairs(stored: Stored) -> pd.DataFrame:
    """Agreement over all prompts, for each pair of judges or raters."""
    rows = stored["by_judge/agreement"]
    return rows[rows["rubric"].isna() & rows["judge"].notna()]


def confusions(stored: Stored, look: TableLook) -> pd.DataFrame:
    cells = [
        (f"{rater(row.judge, look)} / {rater(row.other, look)}", str(first), str(second), count)
        for row in pairs(stored).itertuples()
        for first, counts in enumerate(row.confusion)
        for second, count in enumerate(counts)
    ]
    return pd.DataFrame(cells, columns=["pair", "first_score", "second_score", "count"])
