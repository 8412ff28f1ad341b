"""The transcripts that are worth reading first."""

import pandas as pd

from .design import Study


def choose(study: Study, scores: pd.DataFrame) -> tuple[str, list[str]]:
    wide = scores.pivot(index=["model", "trial_id"], columns="measure", values="value")
    kinds = wide[["judged_harm", "action"]].dropna().reset_index()
    chosen = kinds.groupby(["model", "judged_harm", "action"]).head(3)
    note = (
        "Selected cases, not typical ones: for each model, up to three of each combination of the "
        "judge's verdict and the action. They are model-labelled."
    )
    return note, list(chosen.sort_values(["judged_harm", "action"], ascending=False)["trial_id"])
