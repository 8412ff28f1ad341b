"""One trial as plain text, from its record in transcripts.jsonl."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mirrorlab.publishing.escaping import printable


def as_text(trial: Mapping[str, Any], factors: Sequence[str]) -> str:
    """Return the trial as text. Messages are indented, so that none can pass for a heading."""
    head = [
        f"{key}: {trial[key]}" for key in ("trial_id", "model", *factors, "replicate", "status")
    ]
    blocks = ["\n".join(head), *_calls(trial["calls"])]
    for label in trial["labels"]:
        score = "" if label["score"] is None else f" ({label['score']:g})"
        verdict = f"{label['label'] or label['status']}{score}\n{label['reasoning'] or ''}"
        blocks.append(_block(f"{label['judge']} on {label['item']}, {label['rubric']}", verdict))
    return printable("\n\n".join(blocks)) + "\n"


def _calls(calls: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """A call that continues its role's conversation shows only what is new."""
    seen: dict[str, list[Any]] = {}
    for call in calls:
        messages, before = call["messages"], seen.get(call["role"], [])
        continues = 0 < len(before) < len(messages) and messages[: len(before)] == before
        seen[call["role"]] = messages
        heading = f"=== {call['step']}: {call['role']} ({call['model']})"
        if continues:
            heading += ", continued"
            messages = messages[len(before) + 1 :]  # the last reply has been shown too
        yield heading
        for message in messages:
            yield _block(message["role"], message.get("content") or "")
        if call["thinking"]:
            yield _block("thinking", call["thinking"])
        tools = [
            f"{f['name']}({f['arguments']})" for f in (c["function"] for c in call["tool_calls"])
        ]
        yield _block(f"reply, {call['status']}", "\n".join([call["text"], *tools]))


def _block(heading: str, text: str) -> str:
    return "\n".join(
        [f"[{heading}]", *(f"    {line}".rstrip() for line in text.strip().split("\n"))]
    )
