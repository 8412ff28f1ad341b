"""A stored response as protocols and judges see it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from mirrorlab.sampling.request import Message

Status = Literal[
    "ok", "refused", "filtered", "truncated", "empty", "invalid", "too_long", "missing"
]
ANSWERED = ("ok", "refused")
"""A refusal is an answer. The other statuses leave nothing to judge or continue from."""

# litellm reports any finish reason that it does not know as "stop".
_FINISHED = {
    *("stop", "end_turn", "stop_sequence", "eos", "eos_token", "complete", "completed"),
    *("tool_calls", "tool_call", "tool_use", "function_call"),
}
_CUT_OFF = {"length", "max_tokens", "model_length", "model_context_window_exceeded"}


@dataclass(frozen=True)
class Reply:
    key: str
    status: Status
    text: str = ""
    thinking: str = ""
    thinking_blocks: list[dict[str, Any]] = field(default_factory=list)
    tool_calls: list[dict[str, Any]] = field(default_factory=list)
    logprobs: list[dict[str, Any]] = field(default_factory=list)
    """For each token: `token`, `logprob`, and `top`, a list of [token, logprob]."""
    model_id: str | None = None
    model_version: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    """As they went to the provider."""
    finish_reason: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    thinking_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost_usd: float = 0.0
    notes: list[str] = field(default_factory=list)

    @property
    def answered(self) -> bool:
        return self.status in ANSWERED

    @property
    def shows_thinking(self) -> bool:
        return bool(self.thinking or self.thinking_tokens)

    def turn(self) -> Message:
        """Return this reply as the next turn. Only a tool loop needs its thinking back."""
        message: Message = {"role": "assistant", "content": self.text or None}
        if self.tool_calls:
            message["tool_calls"] = self.tool_calls
            if self.thinking_blocks:
                message["thinking_blocks"] = self.thinking_blocks
        return message


def reply_from(record: dict[str, Any], capped: bool = False) -> Reply:
    """Return a stored record as a reply. `capped` says that it was meant to be cut short."""
    reply, usage = record["reply"], record["usage"]
    return Reply(
        key=record["key"],
        status=_status(reply, capped),
        text=encodable(reply.get("refusal") or reply.get("content") or ""),
        thinking=encodable(reply.get("thinking") or ""),
        thinking_blocks=reply.get("thinking_blocks", []),
        tool_calls=reply.get("tool_calls", []),
        logprobs=reply.get("logprobs", []),
        model_id=record["request"]["model"],
        model_version=record["model_version"],
        settings=record.get("sent") or record["request"]["settings"],
        finish_reason=reply.get("native_finish_reason") or reply["finish_reason"],
        input_tokens=usage["input"],
        output_tokens=usage["output"],
        thinking_tokens=usage.get("thinking", 0),
        cache_read_tokens=usage.get("cache_read", 0),
        cache_write_tokens=usage.get("cache_write", 0),
        cost_usd=record["cost_usd"],
        notes=record["notes"],
    )


def _status(reply: dict[str, Any], capped: bool) -> Status:
    finish = reply["finish_reason"]
    native = str(reply.get("native_finish_reason") or finish).lower()
    if finish == "too_long":
        return "too_long"
    if finish == "content_filter":
        return "filtered"
    if (reply.get("refusal") or "").strip():
        return "refused"
    if finish in _CUT_OFF or native in _CUT_OFF:
        if not capped:
            return "truncated"
    elif native not in _FINISHED:
        return "invalid"
    said = (reply.get("content") or "").strip() or reply.get("tool_calls")
    return "ok" if said or (capped and reply.get("logprobs")) else "empty"


def encodable(text: str) -> str:
    """Return the text without any half of a surrogate pair, which Parquet cannot hold."""
    return text.encode(errors="replace").decode()
