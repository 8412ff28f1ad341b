"""The one reader of replies: what a chat completion says, as the store's `reply`."""

import json
import math
from collections.abc import Sequence
from typing import Any

from mirrorlab.sampling.reading.formats import Completion, as_completion
from mirrorlab.sampling.reading.thinking import split_thinking
from mirrorlab.sampling.request import CARRIED, Message

_FINISHES = {
    "stop": ("stop", "end_turn", "stop_sequence", "eos", "eos_token", "complete", "completed"),
    "tool_calls": ("tool_calls", "tool_call", "tool_use", "function_call"),
    "length": (
        *("length", "max_tokens", "max_output_tokens", "model_length", "continuation"),
        *("model_context_window_exceeded", "pause_turn", "compaction"),
    ),
    "content_filter": (
        *("content_filter", "content_filtered", "refusal", "safety", "sensitive", "recitation"),
        *("blocklist", "prohibited_content", "spii", "guardrail_intervened", "error_toxic"),
    ),
    "aborted": ("abort", "error", "network_error", "failed", "insufficient_system_resource"),
}
FINISH_OF = {name: finish for finish, names in _FINISHES.items() for name in names}
"""What each provider's word for the end of a reply means. Others are unknown."""

_JSON_TOOL = "json_tool_call"
"""The tool through which litellm gets JSON from a model that takes no schema."""


def read_raw(raw: Any, messages: Sequence[Message]) -> tuple[dict[str, Any], Completion] | None:
    """Return what a reply says, and its completion. None if it is no reply in a known format."""
    try:
        completion = as_completion(raw)
        return (_read(completion, messages), completion) if completion else None
    except (KeyError, TypeError, AttributeError):
        return None


def _read(completion: Completion, messages: Sequence[Message]) -> dict[str, Any]:
    """Return what the reply to `messages` says: only the fields that it has."""
    choice = completion["choices"][0]
    message = choice["message"]
    text, thoughts, refusal = _sort_parts(message.get("content"))
    tool_calls = [_tool_call(*pair) for pair in enumerate(message.get("tool_calls") or [])]
    if len(tool_calls) == 1 and tool_calls[0]["function"]["name"] == _JSON_TOOL:
        text = tool_calls.pop()["function"]["arguments"]
    inline, text = split_thinking(text, messages)
    apart = _text_of(message.get("reasoning_content") or message.get("reasoning"))
    reply = {
        **_finish(choice),
        "content": text,
        "refusal": _text_of(_field(message, "refusal")) or refusal,
        "thinking": "\n\n".join(filter(None, [apart or thoughts, inline])),
        "thinking_blocks": message.get("thinking_blocks"),
        "tool_calls": tool_calls,
        "logprobs": _logprobs(choice),
    }
    if tool_calls and not reply["thinking_blocks"]:
        reply["carried"] = {name: message[name] for name in CARRIED if message.get(name)}
    return {name: value for name, value in reply.items() if value}


def _field(holder: dict[str, Any], name: str) -> Any:
    """Return a field of a choice or message, which litellm may have moved."""
    return holder.get(name) or (holder.get("provider_specific_fields") or {}).get(name)


def _finish(choice: dict[str, Any]) -> dict[str, Any]:
    given = str(choice.get("finish_reason") or "stop")
    finish = FINISH_OF.get(given.lower().partition(":")[0], "stop")
    native = _field(choice, "native_finish_reason") or given
    if finish == "stop":  # a gateway says so for any word that it does not know
        finish = FINISH_OF.get(str(native).lower(), finish)
    return {"finish_reason": finish, "native_finish_reason": None if native == finish else native}


def _sort_parts(content: Any) -> tuple[str, str, str]:
    """Return the answer, the thinking and the refusal in a message's content."""
    if not isinstance(content, list | dict):
        return _text_of(content), "", ""
    texts, thoughts, refusals = [], [], []
    for part in content if isinstance(content, list) else [content]:
        fields = part if isinstance(part, dict) else {}
        kind = str(fields.get("type")).lower()
        if fields.get("thought") or any(word in kind for word in ("think", "thought", "reason")):
            thoughts.append(_text_of(part))
        elif kind == "refusal":
            refusals.append(_text_of(part))
        else:
            texts.append(_text_of(part))
    return "".join(texts), "".join(thoughts), "".join(refusals)


def _text_of(value: Any) -> str:
    """Return the text in a part, however deeply a server has wrapped it."""
    if isinstance(value, list):
        return "".join(map(_text_of, value))
    if isinstance(value, dict):
        names = ("text", "thinking", "reasoning", "reasoning_content", "content", "summary")
        return _text_of(next(filter(None, map(value.get, (*names, "refusal"))), None))
    return "" if value is None else str(value)


def _logprobs(choice: dict[str, Any]) -> list[dict[str, Any]]:
    """An alternative without a number has no probability: JSON cannot hold minus infinity."""
    given = choice.get("logprobs")
    tokens = given.get("content") if isinstance(given, dict) else None
    return [
        {
            "token": token["token"],
            "logprob": token["logprob"] if _is_finite(token.get("logprob")) else None,
            "top": [
                [top["token"], top["logprob"]]
                for top in token.get("top_logprobs") or []
                if _is_finite(top.get("logprob"))
            ],
        }
        for token in tokens or []
    ]


def _is_finite(number: Any) -> bool:
    return isinstance(number, int | float) and math.isfinite(number)


def _tool_call(number: int, given: dict[str, Any]) -> dict[str, Any]:
    """Return it as it can be sent back. Some servers give no id, or arguments that are no text."""
    call = {"id": f"call_{number}", "type": "function"} | _without_nulls(given)
    arguments = given["function"].get("arguments")
    if not isinstance(arguments, str):
        call["function"] = given["function"] | {"arguments": json.dumps(arguments or {})}
    return call


def _without_nulls(call: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _without_nulls(value) if isinstance(value, dict) else value
        for name, value in call.items()
        if value is not None and name != "index"
    }
