"""Trial-level files for readers without Parquet."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import pandas as pd

from mirrorlab.pipeline.parquet import read_rows
from mirrorlab.publishing.escaping import write_csv


def export(trials: Path, labels: Path, scores: Path, csv: Path, transcripts: Path) -> None:
    write_csv(pd.read_parquet(scores), csv)
    verdicts = _by_trial(labels, ["item", "judge", "rubric", "label", "status", "reasoning"])
    values = _by_trial(scores, ["item", "measure", "value", "status"])
    with transcripts.open("w", encoding="utf-8") as file:
        for trial in read_rows(trials):
            for call in trial["calls"]:
                call |= {n: json.loads(call[n]) for n in ("messages", "tool_calls", "logprobs")}
            trial["details"] = json.loads(trial["details"])
            trial |= {"labels": verdicts[trial["trial_id"]], "scores": values[trial["trial_id"]]}
            file.write(json.dumps(trial) + "\n")


def _by_trial(path: Path, columns: list[str]) -> dict[str, list[dict[str, Any]]]:
    rows = defaultdict(list)
    for row in read_rows(path):
        rows[row["trial_id"]].append({name: row[name] for name in columns})
    return rows
