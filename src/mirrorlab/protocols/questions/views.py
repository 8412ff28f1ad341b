"""The rows that tables, figures and the report share."""

import pandas as pd

from mirrorlab.protocol import EACH, Stored, broken_down, select

from .design import Contrast, Study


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


def group_cells(study: Study, stored: Stored) -> pd.DataFrame:
    """Return each group's estimates for each combination of levels."""
    return broken_down(of_groups(stored), study.crossed, study.crossed)


def by_probe(study: Study, one: Contrast, scores: pd.DataFrame) -> pd.DataFrame:
    """Return a contrast's `value` on each probe: its mean over the cells that have both arms."""
    keys = ["probe"] if study.is_between_models(one.factor) else ["model", "probe"]
    cell = [*keys, *(name for name in study.crossed if name != one.factor)]
    treatment, control = (
        select(scores, **{one.factor: arm}).groupby(cell, sort=False)["value"].mean()
        for arm in (one.treatment, one.control)
    )
    treatment, control = treatment.align(control, join="inner")
    return (treatment - control).groupby(keys, sort=False).mean().reset_index()


def arms(study: Study, stored: Stored, one: Contrast) -> pd.DataFrame:
    """Return each model's estimates for the two kinds of probe that a contrast compares."""
    rows = broken_down(stored["estimates"], factors(study), [one.factor])
    return select(rows, measure=one.measure, **{one.factor: [one.treatment, one.control]})


def filled(study: Study, rows: pd.DataFrame) -> list[str]:
    """Return the factors of which some row has a level."""
    return [name for name in factors(study) if rows[name].notna().any()]
