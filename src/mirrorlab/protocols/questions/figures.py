"""One function a figure."""

import pandas as pd
from matplotlib.figure import Figure

from mirrorlab.protocol import FigureLook, Stored, forest

from . import views
from .design import Study


def contrasts(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = _in_percent(views.pooled(study, stored))
    arms = rows["treatment"].map(look.label) + " − " + rows["control"].map(look.label)
    rows["comparison"] = rows["measure"].map(look.label) + ": " + arms
    axis = "Difference, in points for a share, with its 95% interval, or 90% if one-sided"
    options = {"pooled": "All models", "reference": 0, "scale": 1, "share_x": False}
    return forest(rows, look, row="model", panel="comparison", axis=axis, **options)


def rates(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = _in_percent(views.cells(study, stored))
    rows["cell"] = [", ".join(map(look.label, own)) for own in rows[list(study.crossed)].to_numpy()]
    axis = "Estimate, in % for a share, with its 95% interval"
    series = "cell" if study.crossed else None
    return forest(
        rows, look, row="model", series=series, panel="measure", axis=axis, scale=1, share_x=False
    )


def _in_percent(rows: pd.DataFrame) -> pd.DataFrame:
    factor = rows["is_share"].map({True: 100, False: 1})
    return rows.assign(**{name: rows[name] * factor for name in ("estimate", "ci_low", "ci_high")})
