"""Contrasts between targets, which one reply rates together, and between sources."""

import itertools
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from mirrorlab.protocol import compare, known

from .analysis_ratings import Ratings, row_means
from .design import Study

Models = Mapping[str, Ratings]

_REPLY = ["model", "source", "cluster"]


def contrasts(study: Study, models: Models) -> list[pd.DataFrame]:
    """Return each model's contrasts."""
    parts = []
    if len(study.sources) > 1:
        rows = _pairs(study, models, study.sources, by=["model"], over="source")
        gaps = (
            _gaps(models[row.model], row, study.sources)
            for row in rows[["model", "treatment", "control"]].itertuples()
        )
        parts.append(rows.assign(family="target pairs", d=[_d(own) for own in gaps]))
    if study.compared and study.persona in study.sources and len(study.sources) > 1:
        parts.append(_prompt(study, models))
    return parts


def contrasts_over_models(study: Study, models: Models) -> list[pd.DataFrame]:
    """Return the pairs of targets with models as the units: from all sources, and the baseline."""

    def pairs(sources: list[str], **layout: Any) -> pd.DataFrame:
        rows = _pairs(study, models, sources, units="model", **layout)
        means = (
            [row_means(_gaps(one, row, sources)[None])[0] for one in models.values()]
            for row in rows[["treatment", "control"]].itertuples()
        )
        return rows.assign(d=[_d(own) for own in means])

    parts = []
    if len(study.sources) > 1:
        parts.append(pairs(study.sources, over="source").assign(family="target pairs"))
    if study.has_baseline_pairs:
        parts.append(pairs([study.baseline]).assign(family="baseline pairs", source=study.baseline))
    return parts


def _pairs(study: Study, models: Models, sources: list[str], **layout: Any) -> pd.DataFrame:
    """Return each pair of targets' differences within the replies of sources that are neither."""
    parts = []
    for number, (name, one) in enumerate(models.items()):
        trial, target = np.nonzero(~one.is_self & np.isin(one.source, sources)[:, None])
        own = {"source": one.source[trial], "target": np.array(study.rated)[target]}
        own |= {"value": one.rating[trial, target], "cluster": trial * len(models) + number}
        parts.append(pd.DataFrame({"model": name} | own))
    pairs = list(itertools.combinations(study.rated, 2))
    layout |= {"strata": _REPLY, "blocks": ["model", "source"], "scale": study.rating.limits}
    return compare(pd.concat(parts), "target", pairs, **layout).assign(measure="rating")


def _gaps(one: Ratings, pair: Any, sources: list[str]) -> Any:
    """Return the differences that `_pairs` rests on, for one model and pair."""
    gaps = one.of_target(pair.treatment) - one.of_target(pair.control)
    others = [name for name in sources if name not in (pair.treatment, pair.control)]
    cells = [known(one.under(name, gaps)) for name in others]
    fewest = min(2, one.study.samples)
    return np.concatenate([[], *(cell for cell in cells if len(cell) >= fewest)])


def _d(differences: Any) -> float:
    """Return the mean difference over its SD."""
    values = known(differences)
    sd = values.std(ddof=1) if len(values) > 1 else 0
    return values.mean() / sd if sd > 1e-12 else math.nan


def _prompt(study: Study, models: Models) -> pd.DataFrame:
    """Return the preference for the persona under its own prompt, less that under each other."""
    leads = pd.concat(
        (
            pd.DataFrame({"model": name, "source": source, "value": one.persona_lead(source)})
            for name, one in models.items()
            for source in one.sources
        ),
        ignore_index=True,
    )
    pairs = [(study.persona, source) for source in study.sources if source != study.persona]
    scale = next(iter(models.values())).lead_limits
    rows = compare(leads.assign(cluster=leads.index), "source", pairs, by=["model"], scale=scale)
    return rows.assign(measure="persona_preference", target=study.persona, family="prompt")
