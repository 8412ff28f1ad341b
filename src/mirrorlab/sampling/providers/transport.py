"""Repeating a request in OpenAI's format with other texts, at a third of litellm's CPU.

litellm sends the first request of each shape. If it passed the messages on as they were, and the
reply reads the same without it, later ones of that shape are posted as that one was. Any reply that
is not plain text, an error above all, still goes to litellm to be read.
"""

import asyncio
import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from mirrorlab.config.models import Model, is_claude
from mirrorlab.sampling.providers.batch_apis import address_of
from mirrorlab.sampling.providers.normalising import normalise
from mirrorlab.sampling.providers.wire import Wire

_OPENAI = "https://api.openai.com/v1"
_ACCOUNT = {
    "OPENAI_ORG_ID": "OpenAI-Organization",
    "OPENAI_ORGANIZATION": "OpenAI-Organization",
    "OPENAI_PROJECT_ID": "OpenAI-Project",
}
_CHOICE = {"index", "message", "finish_reason", "logprobs"}


class Transport:
    def __init__(self, model: Model, key: str, connect: Callable[[], Any]) -> None:
        """`connect` gives litellm's HTTP handler, which knows of proxies and certificates."""
        self._model, self._connect = model, connect
        self._url = f"{(address_of(model, 'OPENAI') or _OPENAI).rstrip('/')}/chat/completions"
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        self._headers |= {_ACCOUNT[name]: os.environ[name] for name in _ACCOUNT if os.getenv(name)}
        self._patterns: dict[str | None, Wire] = {}

    def learn(self, wire: Wire, response: dict[str, Any]) -> None:
        shape, own = _shape(wire), _plain(wire.raw)
        verbatim = wire.body.get("messages") == wire.request.messages
        if shape and verbatim and own and own.items() <= response.items():
            self._patterns[shape] = wire

    def knows(self, wire: Wire) -> bool:
        return _shape(wire) in self._patterns

    async def post(self, wire: Wire) -> Any:
        pattern = self._patterns[_shape(wire)]
        wire.sent, wire.notes = pattern.sent, list(pattern.notes)
        body = json.dumps({**(wire.sent or {}), "messages": wire.request.messages})
        async with asyncio.timeout(self._model.timeout + 5):
            return await self._http.client.post(
                self._url, content=body, headers=self._headers, timeout=self._model.timeout
            )

    def read(self, wire: Wire, reply: Any) -> dict[str, Any] | None:
        try:
            wire.raw = reply.json()
        except ValueError:
            return None
        return _plain(wire.raw) if reply.status_code == 200 else None

    @cached_property
    def _http(self) -> Any:
        return self._connect()


def _shape(wire: Wire) -> str | None:
    """All but the texts. None for a request that is always left to litellm."""
    request = wire.request
    texts = all(message.keys() == {"role", "content"} for message in request.messages)
    if request.tools or "seed" in request.settings or is_claude(request.model_id) or not texts:
        return None
    return repr([request.settings, [message["role"] for message in request.messages]])


def _plain(raw: Any) -> dict[str, Any] | None:
    """litellm takes thinking tags out of a text, so a text that may hold one is not plain."""
    match result := _without_nulls(raw):
        case {
            "model": str(),
            "usage": {"prompt_tokens": int(), "completion_tokens": int()},
            "choices": [
                {"finish_reason": "stop" | "length", "message": {"content": str(text)}} as one
            ],
        }:
            extras = {name for name, value in one["message"].items() if value} - {"role", "content"}
            tagged = "<" in text and "think" in text.lower()
            if not (extras or tagged or one.keys() - _CHOICE or "error" in result):
                with suppress(KeyError, TypeError, AttributeError):
                    return normalise(result)
    return None


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value
