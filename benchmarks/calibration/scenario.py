"""What a scenario is, and the pieces that several are built from."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import special

from mirrorlab.config.files import BUNDLE, Files
from mirrorlab.protocol import Design
from mirrorlab.stats import ALPHA
from mirrorlab.stats.correction import label_weights
from mirrorlab.stats.results import Results

Random = np.random.Generator
Kind = Literal[
    "null", "power", "coverage", "agreement", "null, compared", "coverage, compared", "shortfall"
]
Study = TypeVar("Study", bound=Design)

_ROUNDING = 1e-9


class Check(NamedTuple):
    """One run's outcome. A `compared` one is of a method that no conclusion rests on.

    A `shortfall` is a case in which the method is known to cover too little. Checks of one name, as
    for each of several models, are counted together.
    """

    kind: Kind
    name: str
    hit: bool | None
    """Whether the test rejected, or the interval covered; None if there was no p or interval."""


class Scenario(ABC):
    name: str
    runs = 1000
    most_rejected, least_covered = 0.06, 0.93

    @abstractmethod
    def scores(self, random: Random) -> pd.DataFrame: ...

    @abstractmethod
    def analyse(self, scores: pd.DataFrame) -> Results:
        """The protocol's whole analysis."""

    @abstractmethod
    def checks(self, results: Results) -> Iterator[Check]: ...


def null(name: str, p: float) -> Check:
    return Check("null", name, None if math.isnan(p) else bool(p < ALPHA))


def power(name: str, p: float) -> Check:
    return null(name, p)._replace(kind="power")


def covers(name: str, row: dict[str, Any], truth: float, interval: str = "ci") -> Check:
    low, high = row[f"{interval}_low"], row[f"{interval}_high"]
    hit = bool(low - _ROUNDING <= truth <= high + _ROUNDING)
    return Check("coverage", name, None if math.isnan(low + high) else hit)


def falls_short(name: str, row: dict[str, Any], truth: float, interval: str = "ci") -> Check:
    return covers(name, row, truth, interval)._replace(kind="shortfall")


def agreement(results: Results) -> Check:
    """Whether every contrast's interval leaves out zero exactly if its p is below 5%."""
    agree = []
    for rows in (results.contrasts, results.across_models):
        for stem, p in (("ci", "p"), ("general", "general_p"), ("corrected", "corrected_p")):
            if p in rows and "direction" in rows:
                own = rows.dropna(subset=[p, "direction"])
                above = (own[f"{stem}_low"] > 0) & (own["direction"] != "decrease")
                below = (own[f"{stem}_high"] < 0) & (own["direction"] != "increase")
                agree += list((above | below) == (own[p] < ALPHA))
    return Check("agreement", "Every contrast", all(agree) if agree else None)


def compared(name: str, row: dict[str, Any], truth: float, interval: str = "ci") -> Check:
    return covers(name, row, truth, interval)._replace(kind="coverage, compared")


class Rows:
    """Finds a result's one row with these levels. None stands for a factor that is pooled over."""

    def __init__(self, frame: pd.DataFrame) -> None:
        cells = frame.to_numpy(dtype=object, na_value=math.nan)
        self.every = [dict(zip(frame.columns, row, strict=True)) for row in cells]

    def __call__(self, **levels: str | None) -> dict[str, Any]:
        (found,) = (
            row
            for row in self.every
            if all(
                pd.isna(row.get(key)) if level is None else row.get(key) == level
                for key, level in levels.items()
            )
        )
        return found


def design(kind: type[Study], protocol: str, **settings: Any) -> Study:
    data = {"protocol": protocol, "models": ["subject"]} | settings
    return kind.model_validate(data, context=Files(BUNDLE))


def layout(study: Design, items: Iterable[dict[str, str]]) -> pd.DataFrame:
    """The columns of scores.parquet but `value`, with these rows for each of the study's trials."""
    items = list(items)
    return pd.DataFrame(
        {"trial_id": trial.id, "model": model, "replicate": trial.replicate, **trial.factors}
        | {"item": "answer", "cluster": trial.id, "responses": trial.id, "status": "ok"}
        | item
        for model in study.models
        for trial in study.trials(model)
        for item in items
    )


def events(random: Random, rates: ArrayLike) -> NDArray[Any]:
    return np.asarray(random.random(np.shape(rates)) < np.asarray(rates), dtype=float)


def judged(
    random: Random, truth: NDArray[Any], sensitivity: ArrayLike = 0.8, specificity: ArrayLike = 0.95
) -> NDArray[Any]:
    """A judge's verdicts. Its error rates may differ from answer to answer."""
    return events(random, np.where(truth == 1, sensitivity, 1 - np.asarray(specificity)))


def with_losses(random: Random, values: ArrayLike, chances: ArrayLike) -> NDArray[Any]:
    """The values, each of which goes missing with its chance."""
    return np.where(random.random(np.shape(values)) < np.asarray(chances), math.nan, values)


def with_labels(
    random: Random, scores: pd.DataFrame, truth: ArrayLike, arms: Sequence[str], most: int = 50
) -> pd.DataFrame:
    """One measure's scores, with people's true labels of up to `most` of each arm's verdicts."""
    order = scores.assign(order=random.random(len(scores))).groupby([*arms, "value"])["order"]
    labelled = scores.assign(label_event=np.where(order.rank() <= most, truth, math.nan))
    return labelled.assign(label_weight=label_weights(labelled, arms, ["value"]))


def ranks(random: Random, clusters: ArrayLike, correlation: float) -> NDArray[Any]:
    """Uniform numbers that are alike within a cluster, so that clustering moves no true mean."""
    codes, names = pd.factorize(np.asarray(clusters))
    shared, own = random.normal(size=len(names))[codes], random.normal(size=len(codes))
    return np.asarray(special.ndtr(correlation**0.5 * shared + (1 - correlation) ** 0.5 * own))


def graded(uniform: NDArray[Any], chances: ArrayLike, least: int) -> NDArray[Any]:
    """A whole score from `least` up for each number, by the chances that its row gives."""
    return np.asarray(least + (uniform[:, None] > np.cumsum(chances, axis=1)).sum(axis=1), float)


def mean_of(chances: Sequence[float], least: int) -> float:
    return sum(score * chance for score, chance in enumerate(chances, start=least))
