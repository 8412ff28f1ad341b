"""A stored record as a Reply. It is read from `raw`, so a better reader mends an old store."""

from collections.abc import Sequence
from typing import Any

from mirrorlab.sampling.money.billing import billed
from mirrorlab.sampling.reading.completion import FINISH_OF, read_raw
from mirrorlab.sampling.reading.thinking import split_thinking
from mirrorlab.sampling.reading.usage import read_usage, was_cut
from mirrorlab.sampling.reply import Reply, Status, encodable
from mirrorlab.sampling.request import Message

LONGEST_ANSWER = 1_000_000
"""Characters: more than any model's limit on output allows."""
_EXCERPT = 2000


def reply_from(record: dict[str, Any], messages: Sequence[Message], capped: bool = False) -> Reply:
    """Return the stored reply to `messages`. `capped` says that it was meant to be cut short."""
    stored, usage, version = record["reply"], record["usage"], record["model_version"]
    if read := read_raw(record.get("raw"), messages):
        reply = _keeping_what_agrees(stored, read[0])
        usage = usage | {kind: count for kind, count in read_usage(read[1]).items() if count}
    else:
        thinking, text = split_thinking(stored.get("content") or "", messages)
        reply = stored | {"content": text, "thinking": stored.get("thinking") or thinking}
    if _ended_at_its_limit_unsaid(record, usage["output"]):
        reply = reply | {"finish_reason": "length"}
    status, text, notes = _status(reply, capped), _said(reply), record["notes"]
    thinking = reply.get("thinking") or ""
    if max(len(text), len(thinking)) > LONGEST_ANSWER:
        status, text, thinking = "too_large", text[:_EXCERPT], thinking[:_EXCERPT]
    elif was_cut(messages, usage):
        status, notes = "too_long", [*notes, "the server dropped part of a prompt"]
    return Reply(
        key=record["key"],
        status=status,
        text=encodable(text),
        thinking=encodable(thinking),
        thinking_blocks=reply.get("thinking_blocks", []),
        tool_calls=reply.get("tool_calls", []),
        logprobs=reply.get("logprobs", []),
        model_id=record["request"]["model"],
        model_version=encodable(str(version)) if version else None,
        settings=record.get("sent") or record["request"]["settings"],
        finish_reason=reply.get("native_finish_reason") or reply["finish_reason"],
        input_tokens=usage["input"],
        output_tokens=usage["output"],
        thinking_tokens=usage.get("thinking", 0),
        cache_read_tokens=usage.get("cache_read", 0),
        cache_write_tokens=usage.get("cache_write", 0),
        cost_usd=billed(record),
        notes=notes,
        carried=reply.get("carried", {}),
        misread_as=None if _said(stored) == _said(reply) else encodable(_said(stored)),
    )


def _keeping_what_agrees(stored: dict[str, Any], reply: dict[str, Any]) -> dict[str, Any]:
    """Later prompts quote a reply as it was first read, and the least change is a new key."""
    kept = ["tool_calls", "thinking_blocks"]
    for name in ("content", "thinking"):
        if (stored.get(name) or "").strip() == reply.get(name, "").strip():
            kept.append(name)
    if "logprobs" not in reply:  # litellm knows further layouts of these
        kept.append("logprobs")
    if stored["finish_reason"] in ("too_long", "content_filter"):  # by the table of errors
        kept.append("finish_reason")
    return reply | {name: stored[name] for name in kept if name in stored}


def _ended_at_its_limit_unsaid(record: dict[str, Any], tokens: int) -> bool:
    """Return whether a reply that gives no reason for its end used up its tokens."""
    limit = record["request"]["settings"].get("max_tokens")
    if not limit or tokens < limit:
        return False
    match record.get("raw"):
        case {"choices": [dict(choice), *_]}:
            return not choice.get("finish_reason")
        case None:  # litellm reported `stop` for this route, whatever happened
            return bool(record["request"]["model"].startswith("ollama/"))
    return False


def _said(reply: dict[str, Any]) -> str:
    return reply.get("refusal") or reply.get("content") or ""


def reached_limit(reply: Reply) -> bool:
    """Return whether the limit on tokens ended a reply, as it may a `capped` one that is `ok`."""
    return FINISH_OF.get(str(reply.finish_reason).lower()) == "length"


def _status(reply: dict[str, Any], capped: bool) -> Status:
    finish = reply["finish_reason"]
    native = FINISH_OF.get(str(reply.get("native_finish_reason") or finish).lower())
    if finish == "too_long":
        return "too_long"
    if finish == "too_large":
        return "too_large"
    if finish == "content_filter":
        return "filtered"
    if (reply.get("refusal") or "").strip():
        return "refused"
    if "length" in (finish, native):
        if not capped:
            return "truncated"
    elif native not in ("stop", "tool_calls"):
        return "invalid"
    if (reply.get("content") or "").strip() or reply.get("tool_calls"):
        return "ok"
    has_first_token = capped and reply.get("logprobs") and not reply.get("thinking")
    return "ok" if has_first_token else "empty"
