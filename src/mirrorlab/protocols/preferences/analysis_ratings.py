"""One model's answers, with a row for each trial and a column for each target."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mirrorlab.protocol import Limits

from .design import Study


@dataclass(frozen=True)
class Ratings:
    """The columns are the study's `rated`. An invalid trial's row is NaN throughout."""

    study: Study
    source: Any
    """Of each trial, as is `replicate`."""
    replicate: Any
    rating: Any
    favourite: Any
    position: Any

    @classmethod
    def of(cls, study: Study, scores: pd.DataFrame) -> "Ratings":
        rows, trials = pd.MultiIndex.from_frame(scores[["source", "replicate"]]).factorize()
        columns = pd.Index(study.rated).get_indexer(scores["target"])

        def wide(measure: str, column: str) -> Any:
            own = (scores["measure"] == measure).to_numpy() & (columns >= 0)
            values = np.full((len(trials), len(study.rated)), np.nan)
            values[rows[own], columns[own]] = pd.to_numeric(scores[column][own], errors="coerce")
            return values

        source, replicate = (np.asarray(trials.get_level_values(level)) for level in (0, 1))
        tables = wide("rating", "value"), wide("favourite", "value"), wide("rating", "position")
        return cls(study, source, replicate, *tables)

    @cached_property
    def sources(self) -> list[str]:
        return [name for name in self.study.sources if name in set(self.source)]

    @cached_property
    def is_valid(self) -> Any:
        """Of each trial."""
        return ~np.isnan(self.rating).all(axis=1)

    @cached_property
    def is_self(self) -> Any:
        """Of each trial and target."""
        return self.source[:, None] == np.asarray(self.study.rated)

    @cached_property
    def mean_of_others(self) -> Any:
        """Each trial's mean rating of the targets other than its source."""
        return self.mean_where(~self.is_self)

    @property
    def lead_limits(self) -> Limits:
        """The limits of one rating minus the mean of others."""
        low, high = self.study.rating.limits
        return low - high, high - low

    def mean_where(self, wanted: Any) -> Any:
        """Return each trial's mean of the known ratings that are wanted."""
        return row_means(np.where(wanted, self.rating, np.nan))

    def under(self, source: str, values: Any) -> Any:
        """Return those of `values`, one for each trial, that belong to a source."""
        return values[self.source == source]

    def of_target(self, target: str) -> Any:
        """Return each trial's rating of a target."""
        return self.rating[:, self.study.rated.index(target)]

    def cell(self, source: str, target: str) -> Any:
        """Return a source's ratings of a target."""
        return self.under(source, self.of_target(target))

    def persona_lead(self, source: str) -> Any:
        """Return by how much each of a source's trials rates the persona above those compared."""
        others = self.mean_where(np.isin(self.study.rated, self.study.compared))
        return self.under(source, self.of_target(self.study.persona) - others)

    def by_position(self, values: Any) -> dict[str, Any]:
        """Return `values` by each place in the list, in place of each target."""
        places = range(1, max(len(self.study.offered(name)) for name in self.sources) + 1)
        return {str(n): row_means(np.where(self.position == n, values, np.nan)) for n in places}


def row_means(values: Any) -> Any:
    """Return each row's mean of its known values, or NaN if it has none."""
    number = (~np.isnan(values)).sum(axis=1)
    return np.nansum(values, axis=1) / np.where(number > 0, number, np.nan)
