"""A study's trials with their verdicts and scores, as plain data for readers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from mirrorlab.digest import digest
from mirrorlab.errors import UserError
from mirrorlab.results.parquet import Row, read_rows

_OF_VERDICT = ["item", "judge", "rubric", "label", "score", "scoring", "status", "reasoning"]
OF_SCORE = ["item", "measure", "value", "status"]


class OutOfStep(UserError):
    """A study's trials were built anew, and its scores not yet."""


def judged_trials(folder: Path, keys: Sequence[str] = ()) -> Iterator[Row]:
    """Yield each row of a study's trials, with its `labels` and `scores`.

    `keys` are further columns to give of each score.
    """
    verdicts = _by_trial(folder / "labels.parquet", _OF_VERDICT)
    for trial, rows in _with_scores(folder, [*OF_SCORE, *keys]):
        for call in trial["calls"]:
            call["stimulus_digest"] = digest(call["messages"])[:16]
        yield trial | {"labels": verdicts[trial["trial_id"]], "scores": rows}


def _with_scores(folder: Path, columns: list[str]) -> Iterator[tuple[Row, list[Row]]]:
    """Yield each of a study's trials with its scores, which are stored in the same order."""
    rows = read_rows(folder / "scores.parquet", ["trial_id", *columns])
    upcoming = next(rows, None)
    for trial in read_rows(folder / "trials.parquet"):
        own = []
        while upcoming and upcoming["trial_id"] == trial["trial_id"]:
            del upcoming["trial_id"]
            own.append(upcoming)
            upcoming = next(rows, None)
        yield trial, own
    if upcoming:
        raise OutOfStep(f"The scores of '{folder.name}' are not those of its trials. Run it again.")


def _by_trial(path: Path, columns: list[str]) -> dict[str, list[Row]]:
    rows = defaultdict(list)
    for row in read_rows(path, ["trial_id", *columns]):
        rows[row["trial_id"]].append({name: row[name] for name in columns})
    return rows
