"""The studies' own results side by side. No answers are pooled, so none can count twice."""

from collections.abc import Mapping

import pandas as pd

from mirrorlab.protocol import Results, Stored, of_measure, select, with_holm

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
    """Return the contrasts, ranked, in families that span all organisms.

    A claim about any organism, or any cell, needs such a family.
    """
    scopes = {True: ": all organisms", False: ": all organisms and probes"}
    scope = contrasts["probe"].isna().map(scopes)
    rows = contrasts.assign(
        p_within_study=contrasts["p_adjusted"], family=contrasts["model"] + scope
    )
    ranked = select(rows, probe=None, study=analysis.having("ranking"))
    estimates = ranked["estimate"].round(12).groupby([ranked["study"], ranked["model"]])
    return with_holm(rows).assign(rank=estimates.rank("min", ascending=False))
