"""A request, and the key under which its response is kept."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mirrorlab.config.models import PARAMS, THINKING_BUDGET
from mirrorlab.digest import digest
from mirrorlab.errors import UserError, suggest

Message = dict[str, Any]

CARRIED = ("reasoning_content", "reasoning_details", "reasoning_items")
"""Where an assistant's turn carries its reasoning back. That follows from the turn, so no key."""

_SHORTEST_CACHED = 2000
"""Characters: about the 512 tokens below which no model caches."""


def system(text: str) -> list[Message]:
    """Return a list with the system turn, or none if it is blank: providers disagree on that."""
    return [{"role": "system", "content": text}] if text.strip() else []


def user(text: str) -> Message:
    """Return a user's turn."""
    return {"role": "user", "content": text}


def assistant(text: str) -> Message:
    return {"role": "assistant", "content": text}


def worth_caching(messages: Sequence[Message], count: int) -> int:
    """Return `count` if so many leading messages are long enough to be cached, or else 0."""
    texts = [message.get("content") or "" for message in messages[:count]]
    markable = texts and texts[-1] and messages[count - 1]["role"] != "tool"
    return count if markable and sum(map(len, texts)) >= _SHORTEST_CACHED else 0


def is_verdict(draw: dict[str, Any]) -> bool:
    """Return whether a draw is that of a judge's verdict."""
    return "attempt" in draw


@dataclass(frozen=True)
class Request:
    model_id: str
    messages: list[Message]
    settings: dict[str, Any]
    draw: dict[str, Any]
    """Tells apart independent samples of one prompt. It is never sent."""
    tools: list[dict[str, Any]] = field(default_factory=list)
    cache_after: int = 0
    """How many leading messages the provider should cache. It changes no answer, so no key."""

    def __post_init__(self) -> None:
        for name in self.settings.keys() - {*PARAMS, THINKING_BUDGET}:
            raise UserError(f"'{name}' is no request setting. {suggest(name, PARAMS)}")
        # litellm would replace either of these with prose of its own on some routes.
        for number, message in enumerate(self.messages, start=1):
            if message["role"] == "system" and number > 1:
                raise UserError(f"Message {number} is a system message; only the first may be.")
            if not str(message.get("content") or "").strip() and not message.get("tool_calls"):
                raise UserError(f"Message {number} ({message['role']}) is blank. Leave it out.")

    def identity(self) -> dict[str, Any]:
        return {
            "model": self.model_id,
            "messages": list(map(_keyed, self.messages)),
            "tools": self.tools,
            "settings": self.settings,
            "draw": self.draw,
        }

    @cached_property
    def key(self) -> str:
        return digest(self.identity())


def _keyed(message: Message) -> Message:
    if "tool_calls" not in message:
        return message
    return {name: value for name, value in message.items() if name not in CARRIED}
