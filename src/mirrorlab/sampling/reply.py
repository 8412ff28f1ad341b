"""A stored response as protocols and judges see it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from mirrorlab.sampling.request import Message

Status = Literal[
    "ok", "refused", "filtered", "truncated", "empty", "invalid", "too_long", "too_large", "missing"
]
ANSWERED = ("ok", "refused")
"""A refusal is an answer. The other statuses leave nothing to judge or continue from."""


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
    carried: dict[str, Any] = field(default_factory=dict)
    """Its reasoning, as the provider wants it back in a tool loop."""
    misread_as: str | None = None
    """Its text as it was read when it was stored, if that is not `text`."""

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
            message |= {"tool_calls": self.tool_calls, **self.carried}
            if self.thinking_blocks:
                message["thinking_blocks"] = self.thinking_blocks
        return message


def encodable(text: str) -> str:
    """Return the text without any half of a surrogate pair, which Parquet cannot hold."""
    return text.encode(errors="replace").decode()
