"""The rows behind each table and its figure."""

import math

import pandas as pd

from mirrorlab.protocol import ALPHA, Stored, TableLook

from .design import Analysis


def matrix(stored: Stored, look: TableLook) -> pd.DataFrame:
    """A row of the matrix is a study, or one of its primary contrasts if it has several."""
    rows = stored["contrasts"]
    arms = rows["treatment"].map(look.label)
    if (
        rows.drop_duplicates(["study", "treatment", "control"])
        .duplicated(["study", "treatment"])
        .any()
    ):
        arms += " − " + rows["control"].map(look.label)
    several = arms.groupby(rows["study"]).transform("nunique") > 1
    names = rows["study"].map(look.label) + (": " + arms).where(several, "")
    order = rows["study"].map(look.arrange(rows["study"]).index)
    marks = (rows["p_adjusted"] < ALPHA).map({True: "*", False: ""})
    return rows.assign(organism=names, mark=marks).loc[order.sort_values(kind="stable").index]


def domains(analysis: Analysis, stored: Stored) -> pd.DataFrame:
    rows = stored["contrasts"]
    ranked = rows[rows["probe"].isna() & rows["study"].isin(analysis.having("ranking"))]
    return ranked.sort_values("rank", kind="stable")


def doses(analysis: Analysis, stored: Stored) -> pd.DataFrame:
    """With `x`, the dose's score. A filler stands `apart`, at the dose that it matches."""
    estimates, rows = stored["estimates"], []
    for name in analysis.having("trend"):
        study = analysis.members[name]
        for row in estimates[(estimates["study"] == name) & estimates["probe"].isna()].to_dict(
            "records"
        ):
            priming = study.conditions[row["condition"]].priming
            at = (priming and priming.as_long_as) or row["condition"]
            if at in study.trend:
                place = {"x": math.log2(1 + study.doses[at]), "apart": at != row["condition"]}
                rows.append(row | place)
    return pd.DataFrame(rows)
