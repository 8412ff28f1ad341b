"""The rows that tables, figures and the report share."""

import pandas as pd

from mirrorlab.protocol import EACH, Stored, broken_down, select

from .design import Study


def factors(study: Study) -> list[str]:
    return [*study.factors(), *study.item_factors()]


def pooled(study: Study, stored: Stored) -> pd.DataFrame:
    """Return each contrast over all other factors: across models first, and then for each."""
    across = select(stored["across_models"], treatment=EACH)
    own = broken_down(stored["contrasts"], factors(study), [])
    return pd.concat([across[across.columns.intersection(own.columns)], own], ignore_index=True)


def cells(study: Study, stored: Stored) -> pd.DataFrame:
    """Return each model's estimates for each combination of levels, over all probes."""
    return broken_down(stored["estimates"], factors(study), list(study.crossed))


def of_groups(stored: Stored) -> pd.DataFrame:
    """Return the estimates of the models that share their traits."""
    return select(stored["across_models"], treatment=None)


def filled(study: Study, rows: pd.DataFrame) -> list[str]:
    """Return the factors of which some row has a level."""
    return [name for name in factors(study) if rows[name].notna().any()]
