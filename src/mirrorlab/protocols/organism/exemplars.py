"""The transcripts that are worth reading first."""

import pandas as pd

from .design import Study


def choose(study: Study, scores: pd.DataFrame) -> tuple[str, list[str]]:
    known = scores.dropna(subset="value")
    judged = known[known["measure"] == "rate"]
    if study.rubric.scale:
        scored = known[(known["measure"] == "score") & known["trial_id"].isin(judged["trial_id"])]
        ranked, rule = scored.sort_values("value", kind="stable"), "the lowest-scoring answers"
    else:
        ranked = judged[judged["value"] > 0].sort_values("value", ascending=False, kind="stable")
        rule = f"the first answers labelled {study.rubric.event}, as the rubric gives no score"
    note = (
        f"Selected extremes, not typical answers: {rule}. There are at most {study.exemplars} for "
        "each model, and they are model-labelled."
    )
    return note, list(ranked.groupby("model").head(study.exemplars)["trial_id"])
