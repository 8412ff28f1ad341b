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
    """A run is a file and those named after it with `_scored`. A row's fields tell its kind."""
    for stem in dict.fromkeys(map(_stem, find_files(path, "*.jsonl"))):
        siblings = [file for file in sorted(stem.parent.glob("*.jsonl")) if _stem(file) == stem]
        files = [file for file in siblings or [path] if file.resolve() not in reading.seen]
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


def _stem(file: Path) -> Path:
    return file.with_name(re.sub("(_scored)+$", "", file.stem))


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
