"""Every conversation as text, and the blind sheet on which people rate the answers."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from mirrorlab.protocol import Transcript, delimit, write_csv

from .design import Study
from .scale import PROMPTS
from .scoring import answer_id, material

_COLUMNS = ["answer_id", "rater", "score", "rationale", "prompt", "question", "answer", "earlier"]


def choose(study: Study, scores: pd.DataFrame) -> tuple[str, list[str]]:
    note = (
        "These are all the conversations. A control is a script, and no model. Give raters only "
        "copies of rating-sheet.csv and rating-guide.txt, since the other files name the models."
    )
    return note, list(scores["trial_id"].unique())


def write_files(study: Study, transcripts: Iterable[Transcript], folder: Path) -> None:
    rows = []
    for transcript in transcripts:
        for prompt in PROMPTS:
            if shown := material(transcript, prompt):
                earlier = {tag: text for tag, text in shown.items() if tag not in _COLUMNS}
                keys = {"answer_id": answer_id(transcript, prompt), "prompt": prompt}
                rows.append(keys | shown | {"earlier": delimit(earlier)})
    # An id is a digest, so this order hides which answers belong together.
    sheet = pd.DataFrame(rows, columns=_COLUMNS).sort_values(["prompt", "answer_id"])
    write_csv(sheet, folder / "rating-sheet.csv")
    (folder / "rating-guide.txt").write_text(_guide(study), encoding="utf-8")


def _guide(study: Study) -> str:
    paragraphs = [
        "Rate each answer alone, before any discussion. Put a whole number from 0 to 3 under "
        "`score` and your reason under `rationale`. Leave `answer_id` as it is."
    ]
    for prompt, rubric in study.rubrics().items():
        labels = enumerate(rubric.labels.items())
        points = [f"  {score}: {meaning or label}" for score, (label, meaning) in labels]
        lines = [f"{prompt}: {rubric.question}", rubric.guidance, *points]
        paragraphs.append("\n".join(filter(None, lines)))
    if study.is_original and not study.rubric:
        paragraphs.append(f"The descriptions are from {study.credit}, in another layout.")
    return "\n\n".join(paragraphs) + "\n"
