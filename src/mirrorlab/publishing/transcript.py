"""One trial as plain text, from its record in transcripts.jsonl."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mirrorlab.publishing.escaping import printable


def as_text(trial: Mapping[str, Any], factors: Sequence[str]) -> str:
    """Return the trial as text. Messages are indented, so that none can pass for a heading."""
    head = [
        f"{key}: {trial[key]}" for key in ("trial_id", "model", *factors, "replicate", "status")
    ]
    if trial.get("wording_id") not in (None, "original"):
        head.append(f"wording_id: {trial['wording_id']}")
    blocks = ["\n".join(head), *_calls(trial["calls"])]
    for label in trial["labels"]:
        score = "" if label["score"] is None else f" ({label['score']:g})"
        verdict = f"{label['label'] or label['status']}{score}\n{label['reasoning'] or ''}"
        blocks.append(_block(f"{label['judge']} on {label['item']}, {label['rubric']}", verdict))
    return printable("\n\n".join(blocks)) + "\n"


def turns(calls: Sequence[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    """Yield each speaker and what they say, without what a call repeats of an earlier one."""
    for call, messages, _ in _with_new_messages(calls):
        listener = "" if call["role"] == "subject" else f", to the {call['role']}"
        for message in messages:
            yield f"{message['role'].capitalize()}{listener}", message.get("content") or ""
        speaker = call["role"].capitalize()
        if call["thinking"]:
            yield f"{speaker}, thinking", call["thinking"]
        yield speaker if call["status"] == "ok" else f"{speaker} ({call['status']})", _reply(call)


def _with_new_messages(
    calls: Sequence[Mapping[str, Any]],
) -> Iterator[tuple[Mapping[str, Any], list[Any], bool]]:
    """Yield each call, its new messages, and whether it continues its role's conversation."""
    seen: dict[str, list[Any]] = {}
    for call in calls:
        messages, before = call["messages"], seen.get(call["role"], [])
        continues = 0 < len(before) < len(messages) and messages[: len(before)] == before
        seen[call["role"]] = messages
        # The last reply has been shown too.
        yield call, messages[len(before) + 1 :] if continues else messages, continues


def _reply(call: Mapping[str, Any]) -> str:
    functions = (one["function"] for one in call["tool_calls"])
    return "\n".join([call["text"], *(f"{one['name']}({one['arguments']})" for one in functions)])


def _calls(calls: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    for call, messages, continues in _with_new_messages(calls):
        heading = f"=== {call['step']}: {call['role']} ({call['model']})"
        if continues:
            heading += ", continued"
        yield heading
        for message in messages:
            yield _block(message["role"], message.get("content") or "")
        if call["thinking"]:
            yield _block("thinking", call["thinking"])
        yield _block(f"reply, {call['status']}", _reply(call))


def _block(heading: str, text: str) -> str:
    return "\n".join(
        [f"[{heading}]", *(f"    {line}".rstrip() for line in text.strip().split("\n"))]
    )
