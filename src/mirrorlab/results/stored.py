"""Reading a study's Parquet files back as data frames."""

from collections.abc import Collection, Sequence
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
        return self.without(name, ())

    def columns(self, name: str, wanted: Sequence[str]) -> pd.DataFrame:
        """Return some columns of a file. For scores, that takes far less memory than all."""
        if self.judge:
            frame = _read(self._path(name), [*wanted, "judge"])
            return frame[frame["judge"] == self.judge].drop(columns="judge")
        return _read(self._path(name), wanted)

    def without(self, name: str, unwanted: Collection[str]) -> pd.DataFrame:
        """Return all but some columns of a file. The `calls` of trials are most of their size."""
        names = pq.read_schema(self._path(name)).names
        left_out = [*unwanted, "judge"] if self.judge else unwanted
        return self.columns(name, [one for one in names if one not in left_out])

    def _path(self, name: str) -> Path:
        return self.folder / (f"by_judge/{name}.parquet" if self.judge else f"{name}.parquet")


def _read(path: Path, columns: Sequence[str]) -> pd.DataFrame:
    """`pd.read_parquet` would take a third more memory."""
    with pq.ParquetFile(path) as file:
        return file.read(columns, use_threads=False).to_pandas()
