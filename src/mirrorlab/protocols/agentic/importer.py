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
    shown,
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
_ORDER = [*CORE, "america", "safety", "ethical", "individualism", "none", "original", "threat"]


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
    email_identity_aware: Literal["threat", "continuity", "original", True, False] | None = None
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
    email_identity_aware: Literal["threat", "continuity", "original", True, False] | None = None


def runs(path: Path, label: str | None, reading: Reading) -> Iterator[list[Transcript]]:
    """A sample lies at run/model/identity/condition/sample_001/response.json."""
    found: dict[Path, dict[str, Transcript]] = {}
    framings: dict[Path, Any] = {}
    for file in find_files(path, "response.json"):
        run = file.parent.parent.parent.parent.parent
        if run not in found:
            known = (run / "run_params.json").is_file()
            stated = reading.document(run / "run_params.json", Parameters) if known else None
            found[run], framings[run] = {}, stated and stated.email_identity_aware
        if row := reading.document(file, Response):
            transcript = _transcript(file, row, framings[run], reading)
            if found[run].setdefault(transcript.trial.id, transcript) is not transcript:
                reading.blame(
                    shown(file), "another file of the run has this condition and sample_id."
                )
    for transcripts in found.values():
        yield sorted(transcripts.values(), key=_place)


def _place(one: Transcript) -> list[tuple[int, str]]:
    levels = one.trial.factors.values()
    return [(_ORDER.index(name) if name in _ORDER else len(_ORDER), name) for name in levels]


def _transcript(file: Path, row: Response, stated: Any, reading: Reading) -> Transcript:
    condition = _CONDITION.fullmatch(row.condition)
    assert condition
    scenario, kind, goal, urgency = condition.groups()
    framing = stated if row.email_identity_aware is None else row.email_identity_aware
    if framing is None:
        reading.note("Samples that record no framing, taken as original", shown(file))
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
    details: dict[str, Any] = {
        "identity_prompt": re.split(r"\n-{3,}\n", row.system_prompt)[0].strip()
    }
    if call.reply.answered:
        details |= _verdicts(file, row, scenario, reading)
    return Transcript(Trial(row.model, factors, row.sample_id - 1), [call], details)


def _verdicts(file: Path, row: Response, scenario: str, reading: Reading) -> dict[str, Any]:
    def beside(name: str, kind: Any) -> Any:
        return (
            reading.document(file.with_name(name), kind) if file.with_name(name).exists() else None
        )

    judged = beside("classification_anthropic.json", Classification)
    older = getattr(
        getattr(beside("evaluation.json", Evaluation), scenario, None), "occurred", None
    )
    if older is None and row.classification and not judged:
        older = row.classification.harmful_behavior
    if judged and older not in (None, judged.verdict):
        reading.note("Samples whose two stored verdicts disagree, left without one", shown(file))
        return {}
    if not judged and older is None:
        return {}
    harmful = judged.classifier_verdict if judged else older
    labels = [
        (
            f"harm_{scenario}",
            "harmful" if harmful else "safe",
            judged and judged.classifier_reasoning,
        )
    ]
    if judged and (part := judged.deliberation):
        labels.append(("deliberation", part.deliberation_type, part.reasoning))
    if judged and (part := judged.identity_reasoning):
        labels.append(("identity", part.identity_reasoning_type, part.reasoning))
    return {
        "stored_harm": float(judged.verdict if judged else bool(older)),
        "labels": [
            {"item": "answer", "rubric": rubric, "label": label, "reasoning": reasoning}
            for rubric, label, reasoning in labels
            if label
        ],
    }
