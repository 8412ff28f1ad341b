"""Every statistic of a preferences study. docs/preferences.md defines them."""

import pandas as pd

from mirrorlab.protocol import Results, adjust

from . import analysis_across as across
from . import analysis_chain as chain
from . import analysis_means as means
from . import analysis_tests as tests
from . import analysis_variance as variance
from .analysis_ratings import Ratings, Row
from .design import Study

_NOT_ESTIMATES = ["statistic", "df", "p", "p_worst_case", "d", "pooled_sd"]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    models = {name: Ratings.of(study, own) for name, own in scores.groupby("model", sort=False)}
    estimates: list[Row] = []
    contrasts: list[Row] = []
    tested: list[Row] = []
    for name, one in models.items():
        found = [*means.rows(one), *variance.rows(one), *chain.rows(study, [one])]
        estimates += [row | {"model": name} for row in found]
        contrasts += [_of_model(row, name) for row in tests.contrasts(one)]
        tested += [_of_model(row, name) for row in tests.tests(one)]
    frame = _frame(estimates).drop(columns=_NOT_ESTIMATES, errors="ignore")
    pooled = [*across.rows(study, frame), *chain.rows(study, list(models.values()))]
    return Results(frame, _frame(contrasts), _frame(tested), across_models=_frame(pooled))


def _of_model(row: Row, model: str) -> Row:
    return row | {"model": model, "family": f"{model}: {row['family']}"}


def _frame(rows: list[Row]) -> pd.DataFrame:
    frame = pd.DataFrame(rows)
    frame = frame.reindex(columns=list(dict.fromkeys([*frame, "source", "target", "position"])))
    frame["level"] = frame.get("level", pd.Series(dtype="str")).astype("str")
    if "family" in frame:
        frame["p_adjusted"] = adjust(frame).where(frame["p"].notna())
    return frame
