"""How far judges and raters agree."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mirrorlab.protocol import IMPORTED, Record, alpha, kappa

from .design import Study
from .scale import POINTS, PROMPTS
from .scoring import points

_COLUMNS = ["rubric", "judge", "other", "n", "agreement", "kappa"]
_FURTHER = ["kappa_linear", "kappa_quadratic", "alpha", "confusion"]


def agreement(study: Study, labels: pd.DataFrame) -> pd.DataFrame:
    """Return the agreement of each pair of labellers, and of them all where `judge` is null.

    A null `rubric` pools the prompts. Scripted controls are left out, since their answers are made
    to be easy and would flatter the judges.
    """
    scripted = [] if study.imported else [one.trial.id for one in study.scripted()]
    kept = labels[~labels["trial_id"].isin(scripted)]
    values = [points(study, *row) for row in zip(kept["item"], kept["label"], strict=True)]
    wide = kept.assign(value=np.array(values, dtype=float)).pivot(
        index=["item", "trial_id"], columns="judge", values="value"
    )
    rows = []
    if len(study.labellers()) > 1:
        rows += [{"rubric": None} | row for row in _rows(study, wide)]
        for prompt in PROMPTS:
            rows += [{"rubric": prompt} | row for row in _rows(study, wide.loc[prompt])]
    return pd.DataFrame(rows, columns=[*_COLUMNS, *_FURTHER])


def _rows(study: Study, wide: pd.DataFrame) -> Iterator[Record]:
    for one, other in combinations(study.labellers(), 2):
        # An import's stored score is the consensus of its raters, and no further opinion.
        if not (IMPORTED in (one, other) and {one, other} <= set(study.imported_raters)):
            yield {"judge": one, "other": other} | _pair(wide[[one, other]].dropna())
    independent = wide.drop(columns=IMPORTED) if len(study.imported_raters) > 1 else wide
    if len(independent.columns) > 2:
        rated_twice = int((independent.count(axis=1) > 1).sum())
        yield {"n": rated_twice, "alpha": alpha(independent.T, "ordinal")}


def _pair(both: pd.DataFrame) -> Record:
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
