"""The formats in which providers reply, each put into the terms of OpenAI's chat format."""

import json
from typing import Any

Completion = dict[str, Any]

_ANTHROPIC_USAGE = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


def as_completion(raw: Any) -> Completion | None:
    """Return a reply as a chat completion, or None if its format is none of those here."""
    match raw:
        case {"choices": [{"message": dict()}, *_]}:
            return dict(raw)
        case {"choices": [{"finish_reason": str()} as choice, *_]} if "text" not in choice:
            return dict(raw) | {"choices": [choice | {"message": {}}]}  # as when it is blocked
        case {"output": list(), "object": "response"}:
            return _from_responses(raw)
        case {"content": list(), "stop_reason": _}:
            return _from_anthropic(raw)
        case {"done": _, "response": str()} | {"done": _, "message": dict()}:
            return _from_ollama(raw)
    return None


def _completion(raw: Completion, message: Completion, finish: Any, usage: Completion) -> Completion:
    choice = {"message": message, "finish_reason": finish, "error": raw.get("error")}
    return {"id": raw.get("id"), "model": raw.get("model"), "choices": [choice], "usage": usage}


def _tool_call(call_id: str, name: str, arguments: Any) -> dict[str, Any]:
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": text}}


def _of_type(items: list[dict[str, Any]], *types: str) -> list[dict[str, Any]]:
    return [item for item in items if item.get("type") in types]


def _from_responses(raw: Completion) -> Completion:
    reasoning = _of_type(raw["output"], "reasoning")
    parts = []
    for item in reasoning:
        parts.append({"type": "reasoning", "content": item.get("content") or item.get("summary")})
    for item in _of_type(raw["output"], "message"):
        parts += item["content"]
    message = {
        "content": parts,
        "reasoning_items": reasoning,
        "tool_calls": [
            _tool_call(call["call_id"], call["name"], call["arguments"])
            for call in _of_type(raw["output"], "function_call")
        ],
    }
    finish = (raw.get("incomplete_details") or {}).get("reason") or raw.get("status")
    counts = raw.get("usage") or {}
    usage = {
        "prompt_tokens": counts.get("input_tokens"),
        "completion_tokens": counts.get("output_tokens"),
        "total_tokens": counts.get("total_tokens"),
        "prompt_tokens_details": counts.get("input_tokens_details"),
        "completion_tokens_details": counts.get("output_tokens_details"),
    }
    completion = _completion(raw, message, finish, usage)
    tokens = [token for part in parts for token in part.get("logprobs") or []]
    completion["choices"][0]["logprobs"] = {"content": tokens}
    return completion


def _from_anthropic(raw: Completion) -> Completion:
    blocks = raw["content"]
    message = {
        "content": _of_type(blocks, "text", "thinking"),
        "thinking_blocks": _of_type(blocks, "thinking", "redacted_thinking"),
        "tool_calls": [
            _tool_call(call["id"], call["name"], call["input"])
            for call in _of_type(blocks, "tool_use")
        ],
    }
    counts = raw.get("usage") or {}
    fresh, read, written = (counts.get(name) for name in _ANTHROPIC_USAGE)
    parts = [fresh, read or 0, written or 0]
    is_counted = all(isinstance(part, int) and part >= 0 for part in parts)
    thinking = (counts.get("output_tokens_details") or {}).get("thinking_tokens")
    usage = {
        "prompt_tokens": sum(filter(None, parts)) if is_counted else None,
        "completion_tokens": counts.get("output_tokens"),
        "prompt_tokens_details": {"cached_tokens": read, "cache_write_tokens": written},
        "completion_tokens_details": {"reasoning_tokens": thinking},
    }
    return _completion(raw, message, raw["stop_reason"], usage)


def _from_ollama(raw: Completion) -> Completion:
    said = raw.get("message") or {"content": raw["response"], "thinking": raw.get("thinking")}
    calls = [call["function"] for call in said.get("tool_calls") or []]
    message = {
        "content": said.get("content"),
        "reasoning": said.get("thinking"),
        "tool_calls": [
            _tool_call(f"call_{number}", call["name"], call["arguments"])
            for number, call in enumerate(calls)
        ],
    }
    usage = {
        "prompt_tokens": raw.get("prompt_eval_count"),
        "completion_tokens": raw.get("eval_count"),
    }
    return _completion(raw, message, raw.get("done_reason") if raw["done"] else "abort", usage)
