"""Reading a study's Parquet files back as data frames."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq


@dataclass(frozen=True)
class Stored:
    """A study's Parquet files by name: `stored["estimates"]`, `stored["by_judge/estimates"]`."""

    folder: Path
    judge: str | None = None
    """Gives this judge's own results in place of the combined ones."""

    def __getitem__(self, name: str) -> pd.DataFrame:
        if self.judge:
            frame = pd.read_parquet(self.folder / f"by_judge/{name}.parquet")
            return frame[frame["judge"] == self.judge].drop(columns="judge")
        return pd.read_parquet(self.folder / f"{name}.parquet")

    def column(self, name: str, column: str) -> pd.Series:
        """Return one column of a file."""
        return pd.read_parquet(self.folder / f"{name}.parquet", columns=[column])[column]

    def without_calls(self, name: str) -> pd.DataFrame:
        """The calls of `trials` and `labels` are most of their size."""
        path = self.folder / f"{name}.parquet"
        return pd.read_parquet(
            path, columns=[c for c in pq.read_schema(path).names if c != "calls"]
        )
