"""A study's trials with their verdicts and scores, as plain data for readers."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from mirrorlab.digest import digest
from mirrorlab.results.parquet import Row, read_rows

_OF_VERDICT = ["item", "judge", "rubric", "label", "score", "scoring", "status", "reasoning"]
_OF_SCORE = ["item", "measure", "value", "status"]


def judged_trials(folder: Path) -> Iterator[Row]:
    """Yield each row of a study's trials, with its `labels` and `scores`."""
    verdicts = _by_trial(folder / "labels.parquet", _OF_VERDICT)
    scores = _by_trial(folder / "scores.parquet", _OF_SCORE)
    for trial in read_rows(folder / "trials.parquet"):
        for call in trial["calls"]:
            call["stimulus_digest"] = digest(call["messages"])[:16]
        yield trial | {"labels": verdicts[trial["trial_id"]], "scores": scores[trial["trial_id"]]}


def _by_trial(path: Path, columns: list[str]) -> dict[str, list[Row]]:
    rows = defaultdict(list)
    for row in read_rows(path, ["trial_id", *columns]):
        rows[row["trial_id"]].append({name: row[name] for name in columns})
    return rows
