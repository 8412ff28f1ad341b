"""Every conversation is worth reading."""

import pandas as pd

from .design import Study


def choose(study: Study, scores: pd.DataFrame) -> tuple[str, list[str]]:
    return "These are all the conversations. They are model-labelled.", list(
        scores["trial_id"].unique()
    )
