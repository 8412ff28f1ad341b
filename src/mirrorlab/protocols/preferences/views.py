"""The rows that tables, figures and the report share."""

import pandas as pd

from mirrorlab.protocol import Stored, of_measure

from .design import Study

LABELS = {
    "variance_target": "Target",
    "variance_source": "Source",
    "variance_self": "Self",
    "variance_interaction": "Other interaction",
    "variance_noise": "Noise",
}


def pick(frame: pd.DataFrame, *measures: str, by: str = "") -> pd.DataFrame:
    """The estimates that are split by exactly those of source and target named in `by`."""
    rows = of_measure(frame, *measures)
    for factor in ("source", "target"):
        rows = rows[rows[factor].notna() == (factor in by)]
    return rows[rows["treatment"].isna()] if "treatment" in rows else rows


def overall(study: Study, stored: Stored) -> pd.DataFrame:
    """The estimates over models, or those of the only model."""
    return stored["across_models" if len(study.models) > 1 else "estimates"]


def unit(study: Study) -> str:
    """What the intervals of `overall` are taken over."""
    return "models" if len(study.models) > 1 else "trials"


def scale(study: Study) -> str:
    return "{:g} to {:g}".format(*study.rating.limits).replace("-", "−")


def from_baseline(study: Study, frame: pd.DataFrame) -> pd.DataFrame:
    cells = pick(frame, "rating", by="source target")
    return cells[cells["source"] == study.baseline]


def with_pooled(study: Study, stored: Stored, *measures: str, by: str = "") -> pd.DataFrame:
    """Each model's estimates, and then those over models if there are several."""
    names = ["estimates", "across_models"][: len(study.models)]
    return pd.concat([pick(stored[name], *measures, by=by) for name in names])[
        stored["estimates"].columns
    ]


def sweep_measures(study: Study, kind: str) -> list[str]:
    return [f"{dimension}_{kind}" for dimension in study.swept]
