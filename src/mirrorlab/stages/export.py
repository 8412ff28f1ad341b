"""Trial-level files for readers without Parquet."""

import json
import textwrap

import pyarrow.parquet as pq

from mirrorlab.project.units import Study
from mirrorlab.publishing.escaping import write_csv
from mirrorlab.publishing.transcript import as_text
from mirrorlab.results.stored import Stored
from mirrorlab.results.transcripts import judged_trials
from mirrorlab.stages.trial_rows import read_trials


def export(study: Study) -> None:
    design = study.design
    scores = pq.ParquetFile(study.folder / "scores.parquet")
    write_csv(scores.schema_arrow.empty_table().to_pandas(), path := study.folder / "scores.csv")
    for rows in scores.iter_batches():
        write_csv(rows.to_pandas(), path, append=True)
    choose = study.protocol.hook("exemplars", "choose")
    note, chosen = choose(design, Stored(study.folder).without("scores", design.UNANALYSED))
    note, width = textwrap.fill(note, 100), len(str(len(chosen)))
    names = {trial_id: f"{n:0{width}}-{trial_id}.txt" for n, trial_id in enumerate(chosen, start=1)}
    exemplars = study.folder / "exemplars"
    exemplars.mkdir(exist_ok=True)
    (exemplars / "README.txt").write_text(f"{note}\n", encoding="utf-8")
    with (study.folder / "transcripts.jsonl").open("w", encoding="utf-8") as file:
        for trial in judged_trials(study.folder):
            file.write(json.dumps(trial) + "\n")
            if name := names.get(trial["trial_id"]):
                text = f"{note}\n\n{as_text(trial, list(design.factors()))}"
                (exemplars / name).write_text(text, encoding="utf-8", errors="replace")
    study.protocol.hook("exemplars", "write_files")(design, read_trials(study), exemplars)
