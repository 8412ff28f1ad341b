"""Every statistic of a preferences study. docs/preferences.md defines them."""

from collections.abc import Callable, Iterator

import pandas as pd

from mirrorlab.protocol import Results, to_frame, with_holm

from .analysis_across import across_models
from .analysis_chain import chain
from .analysis_contrasts import contrasts
from .analysis_means import means
from .analysis_ratings import Ratings
from .analysis_rows import Row, of_models
from .analysis_tests import tests, uniform_places, with_eta
from .analysis_variance import variance
from .design import Study

_KEYS = ["source", "target", "position", "level"]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    models = {name: Ratings.of(study, own) for name, own in scores.groupby("model", sort=False)}

    def of_each(part: Callable[[Ratings], Iterator[Row]]) -> dict[str, list[Row]]:
        return {name: list(part(one)) for name, one in models.items()}

    averaged, tested = of_each(_averaged), of_each(tests)
    chains = [row | {"model": name} for name, one in models.items() for row in chain(study, [one])]
    places = [row | {"model": name} for name, one in models.items() for row in uniform_places(one)]
    estimates = _joined(of_models(averaged), pd.DataFrame(chains))
    compared = contrasts(study, models)
    across = across_models(study, models, averaged, tested, estimates)
    return Results(
        estimates,
        _in_families(_joined(*compared)),
        _in_families(_joined(with_eta(of_models(tested, tested=True)), pd.DataFrame(places))),
        across_models=with_holm(_joined(*across)),
    )


def _averaged(one: Ratings) -> Iterator[Row]:
    yield from means(one)
    yield from variance(one)


def _joined(*parts: pd.DataFrame) -> pd.DataFrame:
    rows = pd.concat([pd.DataFrame(), *parts], ignore_index=True)
    return to_frame(rows, "model", *_KEYS).astype({"level": "str"})


def _in_families(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the tests with Holm's adjustment, in families that each belong to one model."""
    if rows.empty:
        return with_holm(rows)
    return with_holm(rows.assign(family=rows["model"] + ": " + rows["family"]))
