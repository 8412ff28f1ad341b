"""The trials that are written out as plain text."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from mirrorlab.protocol import Design, Transcript


def choose(study: Design, scores: pd.DataFrame) -> tuple[str, Sequence[str]]:
    """Return a note on how the trials were chosen, and their ids."""
    first = scores.drop_duplicates("trial_id").groupby("model").head(10)
    return "Each model's first ten trials, whatever their outcome.", list(first["trial_id"])


def write_files(study: Design, transcripts: Iterable[Transcript], folder: Path) -> None:
    """Add further files to the folder of exemplars."""
