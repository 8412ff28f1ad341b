"""The studies' own results side by side. No answers are pooled, so none can count twice."""

from collections.abc import Mapping

import pandas as pd

from mirrorlab.protocol import Results, Stored, adjust, of_measure

from .design import Analysis


def analyse(analysis: Analysis, scores: pd.DataFrame, studies: Mapping[str, Stored]) -> Results:
    def gathered(name: str) -> pd.DataFrame:
        parts = [
            of_measure(own[name], "rate").assign(study=study) for study, own in studies.items()
        ]
        return pd.concat([part for part in parts if len(part)] or parts, ignore_index=True)

    contrasts = gathered("contrasts")
    if len(contrasts):
        contrasts = _across(analysis, contrasts[contrasts["primary"]])
    return Results(
        gathered("estimates"), contrasts, gathered("tests"), decisions=gathered("decisions")
    )


def _across(analysis: Analysis, contrasts: pd.DataFrame) -> pd.DataFrame:
    """A claim about any organism, or any cell, needs a family that spans them all."""
    overall = contrasts["probe"].isna()
    scope = overall.map({True: ": all organisms", False: ": all organisms and probes"})
    rows = contrasts.assign(
        p_within_study=contrasts["p_adjusted"], family=contrasts["model"] + scope
    )
    ranked = rows[overall & rows["study"].isin(analysis.having("ranking"))]
    return rows.assign(
        p_adjusted=adjust(rows),
        p_worst_adjusted=adjust(rows, column="p_worst_case"),
        rank=ranked["estimate"]
        .round(12)
        .groupby([ranked["study"], ranked["model"]])
        .rank("min", ascending=False),
    )
