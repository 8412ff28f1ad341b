"""Every statistic of a preferences study. docs/preferences.md defines them."""

import pandas as pd

from mirrorlab.protocol import Record, Results, to_frame, with_holm

from .analysis_across import across_models
from .analysis_chain import chain
from .analysis_means import means
from .analysis_ratings import Ratings
from .analysis_tests import contrasts, tests
from .analysis_variance import variance
from .design import Study

_NOT_ESTIMATES = ["statistic", "df", "p", "p_worst_case", "d", "pooled_sd"]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    models = {name: Ratings.of(study, own) for name, own in scores.groupby("model", sort=False)}
    estimated, compared, tested = [], [], []
    for name, one in models.items():
        found = [*means(one), *variance(one), *chain(study, [one])]
        estimated += [row | {"model": name} for row in found]
        compared += [_of_model(row, name) for row in contrasts(one)]
        tested += [_of_model(row, name) for row in tests(one)]
    estimates = _frame(estimated).drop(columns=_NOT_ESTIMATES, errors="ignore")
    pooled = [*across_models(study, estimates), *chain(study, list(models.values()))]
    return Results(
        estimates,
        with_holm(_frame(compared)),
        with_holm(_frame(tested)),
        across_models=with_holm(_frame(pooled)),
    )


def _of_model(row: Record, model: str) -> Record:
    return row | {"model": model, "family": f"{model}: {row['family']}"}


def _frame(rows: list[Record]) -> pd.DataFrame:
    return to_frame(rows, "source", "target", "position", "level").astype({"level": "str"})
