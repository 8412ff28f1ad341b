"""How good each judge of a study is: on the rubrics' check cases, and against people's labels."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from mirrorlab.judging.rubric import Rubric
from mirrorlab.project.units import Analysis, Study, Unit
from mirrorlab.protocol import Design
from mirrorlab.results.stored import Stored
from mirrorlab.stats.judges import agreement, kappa
from mirrorlab.stats.rates import Count, wilson

CASES, PEOPLE = "check cases", "data/labels"

_COLUMNS = (
    dict.fromkeys(["study", "judge", "rubric", "basis"], "str")
    | dict.fromkeys(["n", "n_missing"], "int64")
    | dict.fromkeys(["accuracy", "ci_low", "ci_high", "hard_accuracy", "kappa"], "float64")
    | {"least_kappa": "float64", "weak": "bool", "headline": "bool"}
)
_FEWEST_LABELS = 30
_NEAR = 1
"""How far a score on an axis may be off, and still be right."""


def quality(unit: Unit, review: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each judge, rubric and basis. The results rest on `headline` judges."""
    if isinstance(unit, Analysis):
        return pd.concat(Stored(study.folder)["by_judge/quality"] for study in unit.members)
    assert isinstance(unit, Study)
    design, checks = unit.design, Stored(unit.folder).without_calls("checks")
    rows = pd.DataFrame([*_on_cases(design, checks), *_on_labels(design, review)], columns=_COLUMNS)
    counted = design.panel()[: 1 if design.combine == "first" else None]
    return rows.assign(
        study=unit.name,
        least_kappa=design.least_kappa,
        weak=rows["kappa"].astype(float).round(9) < design.least_kappa,
        headline=rows["judge"].isin(counted),
    ).astype(_COLUMNS)


def _on_cases(design: Design, checks: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """A reply that is no verdict is wrong. A case that the judge was never sent is missing."""
    rubrics = design.rubrics()
    for (judge, name), planned in checks.groupby(["judge", "rubric"], sort=False):
        own = planned[planned["status"] != "missing"]
        right, agreed = _scores(own, rubrics[name]) if rubrics[name].axes else _labels(own)
        count = Count(right.sum(), len(own))
        yield (
            {"judge": judge, "rubric": name, "basis": CASES}
            | {"n": len(own), "n_missing": len(planned) - len(own), "accuracy": count.rate}
            | dict(zip(["ci_low", "ci_high"], wilson(count), strict=True))
            | {"hard_accuracy": right[own["hard"].notna()].mean(), "kappa": agreed}
        )


def _labels(cases: pd.DataFrame) -> tuple[pd.Series, float]:
    said = cases["label"].fillna("")
    return said == cases["expected"], agreement(said, cases["expected"])["kappa"]


def _scores(cases: pd.DataFrame, rubric: Rubric) -> tuple[pd.Series, float]:
    """Kappa has quadratic weights, and a reply without a score is as far off as can be."""
    assert rubric.scale
    (low, high), expected = rubric.scale, cases["expected"].astype(int)
    farthest = (2 * expected > low + high).map({True: low, False: high})
    said, points = cases["score"].fillna(farthest).astype(int), range(low, high + 1)
    table = pd.crosstab(said, expected).reindex(index=points, columns=points, fill_value=0)
    right = cases["score"].notna() & ((said - expected).abs() <= _NEAR)
    return right, kappa(table, "quadratic")


def _on_labels(design: Design, review: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Yield agreement with people's labels. Not on axes: people seldom hit the very score."""
    for row in review.itertuples():
        if row.n >= _FEWEST_LABELS and not design.rubrics()[row.rubric].axes:
            keys = {"judge": row.judge, "rubric": row.rubric, "basis": PEOPLE, "n": row.n}
            yield keys | {"n_missing": 0, "accuracy": row.agreement, "kappa": row.kappa}
