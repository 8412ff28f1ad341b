"""How far judges and raters agree."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mirrorlab.protocol import IMPORTED, Record, alpha, kappa

from .design import Study
from .scale import AS_PUBLISHED, POINTS, PROMPTS
from .scoring import points

_COLUMNS = ["rubric", "judge", "other", "n", "agreement", "kappa"]
_FURTHER = ["kappa_linear", "kappa_quadratic", "alpha", "confusion"]


def agreement(study: Study, labels: pd.DataFrame) -> pd.DataFrame:
    """Return the agreement of each pair of labellers, and of them all where `judge` is null.

    Over all prompts, kappa and alpha would credit agreement on which prompt scores higher. So a row
    with a null `rubric` has counts alone, and only the released raters get the release's pooled
    kappa. Scripted controls are left out, since their answers would flatter the judges.
    """
    scripted = [] if study.imported else [one.trial.id for one in study.scripted()]
    kept = labels[~labels["trial_id"].isin(scripted)]
    values = [points(study, *row) for row in zip(kept["item"], kept["label"], strict=True)]
    wide = kept.assign(value=np.array(values, dtype=float)).pivot(
        index=["item", "trial_id"], columns="judge", values="value"
    )
    rows = []
    for one, other in _pairs(study):
        table, pair = _confusion(wide[[one, other]]), {"judge": one, "other": other}
        rows.append({"rubric": None} | pair | _counts(table))
        if {one, other} <= set(study.imported_raters):
            rows.append({"rubric": AS_PUBLISHED} | pair | _counts(table) | _kappas(table))
    for prompt in PROMPTS if len(study.labellers()) > 1 else []:
        rows += [{"rubric": prompt} | row for row in _of_prompt(study, wide.loc[prompt])]
    return pd.DataFrame(rows, columns=[*_COLUMNS, *_FURTHER])


def _pairs(study: Study) -> Iterator[tuple[str, str]]:
    for pair in combinations(study.labellers(), 2):
        # An import's stored score is the consensus of its raters, and no further opinion.
        if not (IMPORTED in pair and set(pair) <= set(study.imported_raters)):
            yield pair


def _of_prompt(study: Study, wide: pd.DataFrame) -> Iterator[Record]:
    for one, other in _pairs(study):
        both = wide[[one, other]]
        table, row = _confusion(both), {"judge": one, "other": other}
        yield row | _counts(table) | _kappas(table) | {"alpha": alpha(both.T, "ordinal")}
    independent = wide.drop(columns=IMPORTED) if len(study.imported_raters) > 1 else wide
    if len(independent.columns) > 2:
        rated_twice = int((independent.count(axis=1) > 1).sum())
        yield {"n": rated_twice, "alpha": alpha(independent.T, "ordinal")}


def _confusion(both: pd.DataFrame) -> NDArray[np.int64]:
    table: NDArray[np.int64] = np.zeros((len(POINTS), len(POINTS)), dtype=np.int64)
    for one, other in both.dropna().to_numpy(dtype=int):
        table[one, other] += 1
    return table


def _counts(table: NDArray[np.int64]) -> Record:
    n = int(table.sum())
    return {"n": n, "agreement": table.trace() / n if n else math.nan, "confusion": table.tolist()}


def _kappas(table: NDArray[np.int64]) -> Record:
    return {
        "kappa": kappa(table),
        "kappa_linear": kappa(table, "linear"),
        "kappa_quadratic": kappa(table, "quadratic"),
    }
