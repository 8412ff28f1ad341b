"""Gathering and ordering the rows of a table or figure."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.results.stored import Stored
from mirrorlab.stats.results import select


def arranged(frame: pd.DataFrame, look: TableLook, *keys: str) -> pd.DataFrame:
    """Return `frame` sorted by the `keys` columns, in the look's order of their levels.

    A null level comes last, and rows with equal keys keep their order.
    """
    ranks = []
    for key in reversed(keys):  # lexsort takes the main key last
        levels = frame[key].tolist()
        order = look.arrange(level for level in levels if not pd.isna(level))
        rank = {level: index for index, level in enumerate(order)}
        ranks.append([rank.get(level, len(order)) for level in levels])
    return frame.iloc[np.lexsort(ranks)] if ranks else frame


def with_pooled(stored: Stored, models: Sequence[str]) -> pd.DataFrame:
    """Return each model's estimates and then, if there are several, those over all `models`."""
    estimates = stored["estimates"]
    if len(models) == 1:
        return estimates
    pooled = select(stored["across_models"], treatment=None)
    return pd.concat([estimates, pooled])[estimates.columns]


def stack(column: str, frames: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Return `frames` as one, with each frame's name in a new `column`."""
    return pd.concat([frame.assign(**{column: name}) for name, frame in frames.items()])


def relabelled(look: TableLook, labels: Mapping[str, str]) -> TableLook:
    """Return `look` with `labels` added, in place of any that it has for the same names."""
    return look.model_copy(update={"labels": look.labels | dict(labels)})
