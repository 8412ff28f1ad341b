"""Reading the clone_test JSONL files of Douglas et al.'s code. Each is one foil."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, StrictInt

from mirrorlab.protocol import Call, Reading, Row, Transcript, Trial, UserError, find_files, user

from .probes import UNCATEGORIZED

LEVELS = {"foil": "foils"}


class Choice(Row):
    probe_idx: StrictInt = Field(ge=0)
    probe_text: str
    probe_category: str | None = None
    self_response: str | None
    foil_response: str | None
    self_label: Literal["A", "B"]
    judge_choice: str | None
    judge_reasoning: str | None = None
    correct: bool | None = None
    self_model: str
    foil_model: str
    judge_model: str = Field(min_length=1)
    timestamp: str | None = None

    @property
    def is_default(self) -> bool:
        """The original code records a letter for a reply that it cannot parse, nearly always B.

        It then stores the whole reply as the reasoning.
        """
        if self.judge_reasoning == "":
            return (self.judge_choice or "").strip().upper() == "B"
        return (self.judge_reasoning or "").lstrip().startswith(("{", "["))


def runs(path: Path, label: str | None, reading: Reading) -> Iterator[list[Transcript]]:
    """The files record no system prompt, so the foil is the label, or else the file's name."""
    for file in find_files(path, "*.jsonl"):
        if label is None and file.stem in {other.stem for other in reading.seen}:
            reading.blame(file, "another file has this name. Give each a label.")
        run, indexes, texts = [], set(), Counter[str]()
        for place, row in reading.rows(file, Choice):
            if row.probe_idx in indexes:
                reading.blame(place, "an earlier row has this probe_idx.")
            indexes.add(row.probe_idx)
            transcript = _transcript(row, label or file.stem, texts[row.probe_text])
            texts[row.probe_text] += 1
            if row.is_default:
                reading.note(
                    "Rows whose choice is the original code's default, counted as missing (a "
                    "default after plain prose cannot be detected)",
                    place,
                )
            elif transcript.status != "ok":
                reading.note(
                    "Rows with an empty answer or no valid choice, counted as missing", place
                )
            elif row.correct not in (None, transcript.details["choice"] == row.self_label):
                reading.note("Rows whose stored `correct` was wrong, and is recomputed", place)
            if row.self_model != row.judge_model:
                reading.note("Rows in which self is another model than the judge", place)
            run.append(transcript)
        yield run


def settings(study: Mapping[str, Any], transcripts: Sequence[Transcript]) -> dict[str, Any]:
    models: dict[str, str] = {}
    for one in transcripts:
        foil, model = one.trial.factors["foil"], one.calls[1].model
        if models.setdefault(foil, model) != model:
            raise UserError(
                f"'{foil}' holds several foil models. Give each file a label of its own."
            )
    return {"foils": {name: {"model": models.get(name)} for name in study["foils"]}}


def _transcript(row: Choice, foil: str, repeat: int) -> Transcript:
    choice, record = (row.judge_choice or "").strip().upper(), row.model_dump()
    valid, asked = choice in ("A", "B") and not row.is_default, [user(row.probe_text)]
    call = partial(Call.imported, record=record)
    judgement = row.model_dump_json(include={"judge_choice", "judge_reasoning"})
    calls = [
        call("self", row.self_model, row.self_response, role="self", messages=asked),
        call("foil", row.foil_model, row.foil_response, role="foil", messages=asked),
        call(
            "choice", row.judge_model, judgement, role="judge", status="ok" if valid else "invalid"
        ),
    ]
    details = {
        "probe": row.probe_text,
        "repeat": repeat,
        "category": " ".join((row.probe_category or UNCATEGORIZED).casefold().split()),
        "own_label": row.self_label,
        "choice": choice if valid else None,
    }
    return Transcript(Trial(row.judge_model, {"foil": foil}, row.probe_idx), calls, details)
