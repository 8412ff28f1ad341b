"""The rows that tables, figures and the report share."""

from collections.abc import Collection

import pandas as pd

from mirrorlab.protocol import EACH, Stored, broken_down, of_measure, select, with_pooled

from .design import Study

VARIANCE_PARTS = {
    "variance_target": "Target",
    "variance_source": "Source",
    "variance_self": "Self",
    "variance_interaction": "Other interaction",
    "variance_noise": "Noise",
}
PAIR = ("source", "target")


def pick(frame: pd.DataFrame, *measures: str, by: Collection[str] = ()) -> pd.DataFrame:
    """Return the estimates of `measures` that are split by exactly the factors `by`."""
    rows = broken_down(of_measure(frame, *measures), PAIR, by)
    return select(rows, treatment=None) if "treatment" in rows else rows


def overall(study: Study, stored: Stored) -> pd.DataFrame:
    """Return the estimates over models, or those of the only model."""
    return stored["across_models" if len(study.models) > 1 else "estimates"]


def target_contrasts(study: Study, stored: Stored) -> pd.DataFrame:
    """Return the pairs of targets over models, or those of the only model."""
    rows = stored["across_models" if len(study.models) > 1 else "contrasts"]
    return select(rows, measure="rating", source=None, treatment=EACH)


def unit(study: Study) -> str:
    """Return what the intervals of `overall` are taken over."""
    return "models" if len(study.models) > 1 else "trials"


def scale(study: Study) -> str:
    return "{:g} to {:g}".format(*study.rating.limits).replace("-", "−")


def from_baseline(study: Study, frame: pd.DataFrame) -> pd.DataFrame:
    """Return each target's rating by the baseline."""
    return select(pick(frame, "rating", by=PAIR), source=study.baseline)


def by_model(
    study: Study, stored: Stored, *measures: str, by: Collection[str] = ()
) -> pd.DataFrame:
    """Return each model's estimates, and then those over models if there are several."""
    return pick(with_pooled(stored, study.models), *measures, by=by)


def by_source(study: Study, stored: Stored, *measures: str) -> pd.DataFrame:
    """Return the rows of `by_model` for each source, and then those over all sources."""
    rows = with_pooled(stored, study.models)
    return pd.concat([pick(rows, *measures, by=["source"]), pick(rows, *measures)])


def sweep_measures(study: Study, kind: str) -> list[str]:
    return [f"{dimension}_{kind}" for dimension in study.swept]
