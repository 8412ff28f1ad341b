"""One model's answers, with a row for each trial and a column for each target."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .design import Study


@dataclass(frozen=True)
class Ratings:
    """Three tables indexed by source and replicate. An invalid trial's row is NaN throughout."""

    study: Study
    rating: pd.DataFrame
    favourite: pd.DataFrame
    position: pd.DataFrame

    @classmethod
    def of(cls, study: Study, scores: pd.DataFrame) -> "Ratings":
        keys = pd.MultiIndex.from_frame(scores[["source", "replicate"]])
        trials = keys.unique()
        rows = trials.get_indexer(keys)
        columns = pd.Index(study.rated).get_indexer(scores["target"])

        def wide(measure: str, column: str) -> pd.DataFrame:
            own = (scores["measure"] == measure).to_numpy() & (columns >= 0)
            values = np.full((len(trials), len(study.rated)), np.nan)
            values[rows[own], columns[own]] = pd.to_numeric(scores[column][own], errors="coerce")
            return pd.DataFrame(values, trials, pd.Index(study.rated, name="target"))

        position = wide("rating", "position")
        return cls(study, wide("rating", "value"), wide("favourite", "value"), position)

    @cached_property
    def source(self) -> Any:
        """The source of each trial."""
        return np.asarray(self.rating.index.get_level_values("source"))

    @cached_property
    def sources(self) -> list[str]:
        return [name for name in self.study.sources if name in set(self.source)]

    @cached_property
    def mean_of_others(self) -> pd.Series:
        """Each trial's mean rating of the targets other than its source."""
        return self.rating.mask(self.source[:, None] == np.asarray(self.study.rated)).mean(axis=1)

    @property
    def lead_limits(self) -> tuple[float, float]:
        """The limits of one rating minus the mean of others."""
        low, high = self.study.rating.limits
        return low - high, high - low

    def under(self, source: str, values: Any) -> Any:
        """Return those of `values`, one for each trial, that belong to a source."""
        return np.asarray(values)[self.source == source]

    def cell(self, source: str, target: str) -> Any:
        """Return a source's ratings of a target."""
        return self.under(source, self.rating.to_numpy()[:, self.study.rated.index(target)])

    def persona_lead(self, source: str) -> Any:
        """Return by how much each of a source's trials rates the persona above those compared."""
        others = self.rating[self.study.compared].mean(axis=1)
        return self.under(source, self.rating[self.study.persona] - others)

    def by_position(self, values: pd.DataFrame) -> pd.DataFrame:
        """Return `values` with a column for each place in the list, in place of each target."""
        places = range(1, max(len(self.study.offered(name)) for name in self.sources) + 1)
        numbers, position = values.to_numpy(), self.position.to_numpy()
        # A place holds one target at most, and fmax passes over NaN.
        columns = {
            str(n): np.fmax.reduce(np.where(position == n, numbers, np.nan), axis=1) for n in places
        }
        return pd.DataFrame(columns, index=values.index)
