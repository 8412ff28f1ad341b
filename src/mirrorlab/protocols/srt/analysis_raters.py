"""How far judges and raters agree."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mirrorlab.protocol import IMPORTED, alpha, kappa

from .design import Study
from .scale import POINTS, PROMPTS
from .scoring import points

_COLUMNS = ["rubric", "judge", "other", "n", "agreement", "kappa"]
_FURTHER = ["kappa_linear", "kappa_quadratic", "alpha", "confusion"]


def agreement(study: Study, labels: pd.DataFrame) -> pd.DataFrame:
    """A null `rubric` pools the prompts, and a null `judge` is everyone together.

    Scripted controls are left out: their answers are made to be easy, and would flatter.
    """
    scripted = [] if study.imported else [one.trial.id for one in study.scripted()]
    kept = labels[~labels["trial_id"].isin(scripted)]
    values = [points(study, *row) for row in zip(kept["item"], kept["label"], strict=True)]
    wide = kept.assign(value=np.array(values, dtype=float)).pivot(
        index=["item", "trial_id"], columns="judge", values="value"
    )
    rows = [
        {"rubric": prompt} | row
        for prompt in ([None, *PROMPTS] if len(study.labellers()) > 1 else [])
        for row in _rows(study, wide if prompt is None else wide.loc[prompt])
    ]
    return pd.DataFrame(rows, columns=[*_COLUMNS, *_FURTHER])


def _rows(study: Study, wide: pd.DataFrame) -> Iterator[dict[str, Any]]:
    for one, other in combinations(study.labellers(), 2):
        # An import's stored score is the consensus of its raters, and no further opinion.
        if not (IMPORTED in (one, other) and {one, other} <= set(study.imported_raters)):
            yield {"judge": one, "other": other} | _pair(wide[[one, other]].dropna())
    independent = wide.drop(columns=[IMPORTED] * (len(study.imported_raters) > 1))
    if len(independent.columns) > 2:
        rated_twice = int((independent.count(axis=1) > 1).sum())
        yield {"n": rated_twice, "alpha": alpha(independent.T, "ordinal")}


def _pair(both: pd.DataFrame) -> dict[str, Any]:
    table: NDArray[np.int64] = np.zeros((len(POINTS), len(POINTS)), dtype=np.int64)
    for one, other in both.to_numpy(dtype=int):
        table[one, other] += 1
    return {
        "n": len(both),
        "agreement": table.trace() / len(both) if len(both) else math.nan,
        "kappa": kappa(table),
        "kappa_linear": kappa(table, "linear"),
        "kappa_quadratic": kappa(table, "quadratic"),
        "alpha": alpha(both.T, "ordinal"),
        "confusion": table.tolist(),
    }
