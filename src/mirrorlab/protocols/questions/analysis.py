"""Each measure's estimates by model and by group of models, and the contrasts."""

from collections.abc import Iterator

import pandas as pd

from mirrorlab.protocol import (
    Comparison,
    Limits,
    PlannedContrast,
    Results,
    label_weights,
    mean_rows,
    of_measure,
    over_models,
    rates,
    with_holm,
)

from . import traits
from .analysis_contrasts import Contrasts
from .design import MOST_PROBES, Contrast, Study


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    estimates, contrasts, tests, across = [], [], [], []
    for measure in study.scales:
        own = _with_peoples_column(study, scores, measure)
        scale = _scale(study, measure, own["value"])
        about = {"is_share": scale in (None, (0, 1))}
        for by in _groupings(study):
            estimates.append(_estimates(own, ["model", *by], scale).assign(**about))
        across += [rows.assign(**about) for rows in _of_groups(study, own, scale)]
        compared = Contrasts(study, measure, own, scale)
        contrasts += [rows.assign(**about) for rows in compared.rows()]
        tests += [rows.assign(**about) for rows in compared.interactions()]
        across += [rows.assign(**about) for rows in compared.across_models()]
    return Results(
        pd.concat(estimates),
        _adjusted(contrasts),
        _adjusted(tests),
        across_models=_adjusted(across),
    )


def comparison(study: Study, planned: PlannedContrast, scores: pd.DataFrame) -> Comparison:
    own = of_measure(scores, planned.measure)
    scale = _scale(study, planned.measure, own["value"])
    return Contrasts(study, planned.measure, own, scale).comparison(Contrast(**planned._asdict()))


def _adjusted(parts: list[pd.DataFrame]) -> pd.DataFrame:
    return with_holm(pd.concat([pd.DataFrame(), *parts], ignore_index=True))


def _scale(study: Study, measure: str, values: pd.Series) -> Limits | None:
    settings = study.measures.get(measure)
    if settings and settings.may_be_a_rate and values.dropna().isin([0, 1]).all():
        return None
    return study.scales[measure]


def _with_peoples_column(study: Study, scores: pd.DataFrame, measure: str) -> pd.DataFrame:
    """Return a measure's scores, with any labels that were imported beside them."""
    own = of_measure(scores, measure)
    if not (measure in study.measures and study.measures[measure].people):
        return own
    people = of_measure(scores, f"{measure}_people").set_index("trial_id")["value"]
    own = own.assign(label_event=own["trial_id"].map(people))
    return own.assign(label_weight=label_weights(own, ["model", *study.arms()], ["value"]))


def _groupings(study: Study) -> list[tuple[str, ...]]:
    """Return the broadest first: all trials, each factor, their cells, and single probes."""
    cells = tuple(study.crossed)
    groupings = [(), *((name,) for name in (*cells, *study.probe_columns)), cells]
    if len(study.probes) <= MOST_PROBES:
        groupings += [("probe",), (*cells, "probe")]
    return list(dict.fromkeys(groupings))


def _estimates(scores: pd.DataFrame, by: list[str], scale: Limits | None) -> pd.DataFrame:
    if scale is None:
        return rates(scores, ["measure", *by])
    return mean_rows(scores, ["measure", *by], dict.fromkeys(scores["measure"].unique(), scale))


def _of_groups(study: Study, scores: pd.DataFrame, scale: Limits | None) -> Iterator[pd.DataFrame]:
    """Yield the estimates of the models that share their traits, with those models as the units."""
    group = [name for name in study.trait_names if name not in traits.RUNS]
    for by in dict.fromkeys([(), tuple(study.crossed)]) if group else []:
        keys = [*group, *by]
        each, pooled = (_estimates(scores, [*own, *keys], scale) for own in (["model"], []))
        yield over_models(each, pooled, keys, scale or (0, 1))
