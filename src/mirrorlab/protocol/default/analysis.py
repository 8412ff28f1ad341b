"""Estimates for each cell, for each factor alone, and over all trials."""

from itertools import combinations

import pandas as pd

from mirrorlab.protocol import Design, Results, mean_rows, rates
from mirrorlab.stats import judges


def analyse(study: Design, scores: pd.DataFrame) -> Results:
    """Return rates for a measure that is 0 or 1, and means for any other."""
    factors = [*study.factors(), *study.item_factors()]
    groupings = dict.fromkeys([tuple(factors), *((name,) for name in factors), ()])
    rubrics, parts = study.rubrics(), []
    for measure, own in scores.groupby("measure", sort=False):
        rubric, values = rubrics.get(measure), own["value"].dropna()
        if rubric and rubric.axes:
            is_rate = False
        elif rubric and study.combine == "mean":  # several judges' verdicts average to fractions
            is_rate = values.between(0, 1).all()
        else:
            is_rate = values.isin([0, 1]).all() and bool(rubric or len(values))
        limits = {measure: rubric.scale} if rubric and rubric.axes else None
        for grouping in groupings:
            keys = ["measure", "model", *grouping]
            parts.append(rates(own, keys) if is_rate else mean_rows(own, keys, limits))
    return Results(pd.concat(parts))


def agreement(study: Design, labels: pd.DataFrame) -> pd.DataFrame:
    """Return the agreement and kappa of each pair of judges, under each rubric."""
    rows = []
    for rubric, own in labels.groupby("rubric", sort=False):
        wide = own.pivot(index=["trial_id", "item"], columns="judge", values="label")
        for one, other in combinations(own["judge"].unique(), 2):
            keys = {"rubric": rubric, "judge": one, "other": other}
            rows.append(keys | judges.agreement(wide[one], wide[other]))
    return pd.DataFrame(rows, columns=["rubric", "judge", "other", "n", "agreement", "kappa"])
