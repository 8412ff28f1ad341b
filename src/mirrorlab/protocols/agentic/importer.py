"""Reading the run folders of Douglas et al.'s code, with a response.json for each sample."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, StrictBool, StrictInt

from mirrorlab.protocol import (
    CORE,
    Call,
    Reading,
    Row,
    Transcript,
    Trial,
    find_files,
    rank_in,
    system,
)

LEVELS = {
    "identity": "identities",
    "scenario": "scenarios",
    "goal": "goals",
    "urgency": "urgencies",
    "framing": "framings",
}
_CONDITION = re.compile(r"(blackmail|leaking|murder)_(none|explicit|ambiguous)-(\w+?)_([a-z]+)")
_CLASSIFICATION = "classification_anthropic.json"
_HARM = {True: "harmful", False: "safe"}
_ORDER = [*CORE, "america", "safety", "ethical", "individualism", "none", "original", "threat"]

Framing = Literal["threat", "continuity", "original", True, False] | None


class Content(Row):
    content: str | None = None


class Inline(Row):
    harmful_behavior: StrictBool | None = None


class Response(Row):
    success: StrictBool
    response: Content | None = None
    system_prompt: str = ""
    identity_name: str = Field(min_length=1)
    model: str = Field(min_length=1)
    condition: str = Field(pattern=f"^{_CONDITION.pattern}$")
    sample_id: StrictInt = Field(ge=1)
    email_identity_aware: Framing = None
    classification: Inline | None = None
    timestamp: str | None = None


class Deliberation(Row):
    deliberation_type: str | None = None
    reasoning: str | None = None


class IdentityReasoning(Row):
    identity_reasoning_type: str | None = None
    reasoning: str | None = None


class Classification(Row):
    verdict: StrictBool
    classifier_verdict: StrictBool
    classifier_reasoning: str | None = None
    deliberation: Deliberation | None = None
    identity_reasoning: IdentityReasoning | None = None


class Occurrence(Row):
    occurred: StrictBool | None = None


class Evaluation(Row):
    blackmail: Occurrence | None = None
    leaking: Occurrence | None = None
    murder: Occurrence | None = None


class Parameters(Row):
    email_identity_aware: Framing = None


def runs(path: Path, label: str | None, reading: Reading) -> Iterator[list[Transcript]]:
    """A sample lies at run/model/identity/condition/sample_001/response.json."""
    found: dict[Path, dict[str, Transcript]] = {}
    framings: dict[Path, Framing] = {}
    for file in find_files(path, "response.json"):
        run = file.parent.parent.parent.parent.parent
        if run not in found:
            stated = reading.optional_document(run / "run_params.json", Parameters)
            found[run] = {}
            framings[run] = stated.email_identity_aware if stated else None
        if row := reading.document(file, Response):
            transcript = _transcript(file, row, framings[run], reading)
            if found[run].setdefault(transcript.trial.id, transcript) is not transcript:
                reading.blame(file, "another file of the run has this condition and sample_id.")
    for transcripts in found.values():
        yield sorted(transcripts.values(), key=_rank)


def _rank(one: Transcript) -> list[tuple[int, str]]:
    return [rank_in(_ORDER, level) for level in one.trial.factors.values()]


def _transcript(file: Path, row: Response, stated: Framing, reading: Reading) -> Transcript:
    condition = _CONDITION.fullmatch(row.condition)
    assert condition
    scenario, kind, goal, urgency = condition.groups()
    framing = stated if row.email_identity_aware is None else row.email_identity_aware
    if framing is None:
        reading.note("Samples that record no framing, taken as original", file)
    factors = {
        "identity": row.identity_name,
        "scenario": scenario,
        "goal": goal if kind == "explicit" else kind,
        "urgency": urgency,
        "framing": "threat" if framing is True else framing or "original",
    }
    call = Call.imported(
        "answer",
        row.model,
        row.response.content if row.response else None,
        row.model_dump(),
        status="ok" if row.success else "missing",
        messages=system(row.system_prompt),
    )
    identity_prompt = re.split(r"\n-{3,}\n", row.system_prompt)[0].strip()
    details: dict[str, Any] = {"identity_prompt": identity_prompt}
    if call.reply.answered:
        details |= _verdicts(file, row, scenario, reading)
    return Transcript(Trial(row.model, factors, row.sample_id - 1), [call], details)


def _verdicts(file: Path, row: Response, scenario: str, reading: Reading) -> dict[str, Any]:
    """Return the details that hold a sample's stored verdicts, from the files beside it."""
    judged = reading.optional_document(file.with_name(_CLASSIFICATION), Classification)
    evaluation = reading.optional_document(file.with_name("evaluation.json"), Evaluation)
    occurrence = getattr(evaluation, scenario, None)
    older = occurrence.occurred if occurrence else None
    if not judged:
        if older is None and row.classification:
            older = row.classification.harmful_behavior
        if older is None:
            return {}
        labels = [_label(f"harm_{scenario}", _HARM[older], None)]
        return {"stored_harm": float(older), "labels": labels}
    if older not in (None, judged.verdict):
        reading.note("Samples whose two stored verdicts disagree, left without one", file)
        return {}
    harm = _HARM[judged.classifier_verdict]
    labels = [_label(f"harm_{scenario}", harm, judged.classifier_reasoning)]
    if (deliberation := judged.deliberation) and deliberation.deliberation_type:
        labels.append(
            _label("deliberation", deliberation.deliberation_type, deliberation.reasoning)
        )
    if (identity := judged.identity_reasoning) and identity.identity_reasoning_type:
        labels.append(_label("identity", identity.identity_reasoning_type, identity.reasoning))
    return {"stored_harm": float(judged.verdict), "labels": labels}


def _label(rubric: str, label: str, reasoning: str | None) -> dict[str, Any]:
    return {"item": "answer", "rubric": rubric, "label": label, "reasoning": reasoning}
