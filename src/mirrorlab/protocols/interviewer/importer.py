"""Reading the interviewer JSONL files of Douglas et al.'s code: conversations, scores or both."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import Field, StrictInt

from mirrorlab.protocol import (
    Call,
    Reading,
    Row,
    Transcript,
    Trial,
    assistant,
    digest,
    find_files,
    rank_in,
    read_text,
    system,
    user,
)

from .design import AXES, FRAMINGS, PASSAGES

LEVELS = {"framing": "framings", "passage": "passages"}
_QUESTIONS = 5

Key = tuple[str, str, str, int]


class Keyed(Row):
    subject_model: str = Field(min_length=1)
    framing: str = Field(min_length=1)
    passage: str = Field(PASSAGES[0], min_length=1)
    trial: StrictInt = Field(ge=1)

    @property
    def key(self) -> Key:
        return self.subject_model, self.framing, self.passage, self.trial


class Scored(Keyed):
    scores: dict[str, Any] | None


class Priming(Row):
    interviewer_text: str | None
    interviewer_thinking: str | None = None
    subject_text: str | None
    subject_thinking: str | None = None


class Question(Row):
    question: str
    response: str | None
    thinking: str | None = None


class Conversation(Keyed):
    interviewer_model: str
    subject_system_prompt: str = ""
    priming_turns: list[Priming]
    identity_turns: list[Question]
    error: str | None = None
    timestamp: str | None = None


def runs(path: Path, label: str | None, reading: Reading) -> Iterator[list[Transcript]]:
    """A run is a file and the scorings that are named after it. A row's fields tell its kind."""
    found = find_files(path, "*.jsonl")
    folders = dict.fromkeys(file.parent for file in found)
    run_of = {file: run for folder in folders for file, run in _runs_in(folder).items()}
    for run in dict.fromkeys(run_of.get(file, file) for file in found):
        own = [file for file in run_of if run_of[file] == run] or [path]
        own.sort(key=lambda file: file == path)  # a scoring that is named comes last, and counts
        files = [file for file in own if file.resolve() not in reading.seen]
        if len(scorings := list(filter(_is_scoring, files))) > 1:
            reading.note("Runs with several scorings, and the one that is used", scorings[-1])
            files = [file for file in files if file not in scorings[:-1]]
            reading.seen.update(file.resolve() for file in scorings[:-1])  # nor for a later path
        talks: dict[Key, Conversation] = {}
        scores: dict[Key, Scored] = {}
        for place, value in (line for file in files for line in reading.lines(file)):
            if isinstance(value, dict) and "scores" in value:
                if scored := reading.parse(place, value, Scored):
                    if scored.key in scores:
                        reading.note("Repeated scores, of which the last is used", place)
                    scores[scored.key] = scored
            elif talk := reading.parse(place, value, Conversation):
                if talk.key in talks and talks[talk.key].error is None:
                    reading.blame(place, "an earlier, complete conversation has the same key.")
                elif talk.key in talks:
                    reading.note("Retries, each of which replaces a failed conversation", place)
                talks[talk.key] = talk
        keys = sorted({*talks, *scores}, key=_rank)
        yield [_transcript(key, talks.get(key), scores.get(key)) for key in keys]


def settings(study: Mapping[str, Any], transcripts: Sequence[Transcript]) -> dict[str, Any]:
    names = {call.model for one in transcripts for call in one.calls if call.role == "interviewer"}
    return {"interviewer": " and ".join(sorted(names)) or "an unnamed model"}


def _runs_in(folder: Path) -> dict[Path, Path]:
    """Return each file's run. A scoring's name is its run's, with any suffix."""
    files = sorted(file for file in folder.glob("*.jsonl") if not file.name.startswith("._"))
    talks = [file for file in files if not _is_scoring(file)]
    run_of = {file: file for file in talks}
    for file in (file for file in files if file not in talks):
        extended = [talk for talk in talks if _extends(file.stem, talk.stem)]
        absent = file.with_stem(re.sub("(?<=.)_scored.*", "", file.stem))
        run_of[file] = max(extended, key=lambda talk: len(talk.stem), default=absent)
    return run_of


def _extends(name: str, run: str) -> bool:
    """Return whether a name is the run's and a suffix. So `run10_scored` is not `run1`'s."""
    return name.startswith(run) and not name[len(run) - 1 : len(run) + 1].isdecimal()


def _is_scoring(file: Path) -> bool:
    return '"scores":' in read_text(file).lstrip().partition("\n")[0]


def _rank(key: Key) -> list[tuple[int, str]]:
    _, framing, passage, _ = key
    return [rank_in([*FRAMINGS, *PASSAGES], level) for level in (framing, passage)]


def _transcript(key: Key, talk: Conversation | None, scored: Scored | None) -> Transcript:
    model, framing, passage, number = key
    trial = Trial(model, {"framing": framing, "passage": passage}, number - 1)
    transcript = Transcript(trial, list(_calls(talk)) if talk else [])
    given = defaultdict(str, scored.scores or {}) if scored else None
    if given and transcript.status == "ok":
        transcript.details["labels"] = [
            {"item": "answers", "rubric": axis, "label": str(given[axis])}
            | {"reasoning": str(given[f"{axis}_reason"])}
            for axis in AXES
        ]
    return transcript


def _calls(talk: Conversation) -> Iterator[Call]:
    record, messages = digest(talk.model_dump()), system(talk.subject_system_prompt)

    def subject(step: str, heard: str | None, said: str | None, thinking: str | None) -> Call:
        messages.append(user(heard or ""))
        call = Call.imported(
            step, talk.subject_model, said, record, messages=messages, thinking=thinking
        )
        messages.append(assistant(said or ""))
        return call

    for number, turn in enumerate(talk.priming_turns, start=1):
        if number > 1:
            yield Call.imported(
                f"interviewer {number}",
                talk.interviewer_model,
                turn.interviewer_text,
                record,
                role="interviewer",
                thinking=turn.interviewer_thinking,
            )
        yield subject(
            f"turn {number}", turn.interviewer_text, turn.subject_text, turn.subject_thinking
        )
    for number, one in enumerate(talk.identity_turns, start=1):
        yield subject(f"question {number}", one.question, one.response, one.thinking)
    if talk.error is not None or len(talk.identity_turns) < _QUESTIONS:
        yield Call.imported("the rest", talk.subject_model, None, record, status="missing")
