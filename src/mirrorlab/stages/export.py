"""Trial-level files for readers without Parquet."""

import json
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from mirrorlab.digest import digest
from mirrorlab.project.units import Study
from mirrorlab.publishing.escaping import write_csv
from mirrorlab.publishing.transcript import as_text
from mirrorlab.results.parquet import JSON_FIELDS, read_rows, read_trials


def export(study: Study) -> None:
    folder, scores = study.folder, pd.read_parquet(study.folder / "scores.parquet")
    write_csv(scores, folder / "scores.csv")
    if study.protocol.has("exemplars"):
        note, chosen = study.protocol.get("exemplars", "choose")(study.design, scores)
    else:
        note = "Each model's first ten trials, whatever their outcome."
        chosen = scores.drop_duplicates("trial_id").groupby("model").head(10)["trial_id"]
    width = len(str(len(chosen)))
    names = {trial_id: f"{n:0{width}}-{trial_id}.txt" for n, trial_id in enumerate(chosen, start=1)}
    exemplars = folder / "exemplars"
    exemplars.mkdir(exist_ok=True)
    (exemplars / "README.txt").write_text(f"{textwrap.fill(note, 100)}\n", encoding="utf-8")
    with (folder / "transcripts.jsonl").open("w", encoding="utf-8") as file:
        for trial in records(folder):
            file.write(json.dumps(trial) + "\n")
            if name := names.get(trial["trial_id"]):
                text = (
                    f"{textwrap.fill(note, 100)}\n\n{as_text(trial, list(study.design.factors()))}"
                )
                (exemplars / name).write_text(text, encoding="utf-8", errors="replace")
    if study.protocol.defines("exemplars", "write_files"):
        transcripts = read_trials(folder / "trials.parquet", list(study.design.factors()))
        study.protocol.get("exemplars", "write_files")(study.design, transcripts, exemplars)


def records(folder: Path) -> Iterator[dict[str, Any]]:
    """Each trial of a study, with its verdicts and scores."""
    shown = ["item", "judge", "rubric", "label", "score", "scoring", "status", "reasoning"]
    verdicts = _by_trial(folder / "labels.parquet", shown)
    values = _by_trial(folder / "scores.parquet", ["item", "measure", "value", "status"])
    for trial in read_rows(folder / "trials.parquet"):
        for call in trial["calls"]:
            call |= {name: json.loads(call[name]) for name in JSON_FIELDS}
            call["stimulus_digest"] = digest(call["messages"])[:16]
        trial["details"] = json.loads(trial["details"])
        yield trial | {"labels": verdicts[trial["trial_id"]], "scores": values[trial["trial_id"]]}


def _by_trial(path: Path, columns: list[str]) -> dict[str, list[dict[str, Any]]]:
    rows = defaultdict(list)
    for row in read_rows(path):
        rows[row["trial_id"]].append({name: row[name] for name in columns})
    return rows
