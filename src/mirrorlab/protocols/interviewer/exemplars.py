"""Every conversation is worth reading."""

import pandas as pd

from .design import Study


def choose(study: Study, scores: pd.DataFrame) -> tuple[str, list[str]]:
    note = "These are all the conversations. They are model-labelled."
    return note, list(scores["trial_id"].unique())
