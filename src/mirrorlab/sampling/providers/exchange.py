"""One request and what came back, on either path."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from mirrorlab.sampling.failures import Transient
from mirrorlab.sampling.providers.errors import OUTCOMES, ProviderError
from mirrorlab.sampling.reading.completion import read_raw
from mirrorlab.sampling.reading.formats import Completion
from mirrorlab.sampling.request import Message

LARGEST_BODY = 32_000_000
"""Bytes. The logprobs of a long answer fit."""
_KEPT_OF_A_LARGER = 100_000


@dataclass
class Exchange:
    sent: dict[str, Any] | None = None
    """The settings in the body that left, if one did."""
    notes: list[str] = field(default_factory=list)
    raw: Any = None
    """The provider's reply: its JSON, or else its text."""
    is_too_large: bool = False
    """Then `raw` is only its start."""
    error: ProviderError | None = None
    translated: Completion | None = None
    """The reply as litellm read it, for a format that mirrorlab does not know."""

    def receive(self, body: bytes) -> None:
        self.is_too_large = len(body) > LARGEST_BODY
        if self.is_too_large:
            body = body[:_KEPT_OF_A_LARGER]
        text = body.decode(errors="replace")
        try:
            self.raw = json.loads(text)
        except (ValueError, RecursionError):
            self.raw = text

    def outcome(
        self, messages: Sequence[Message], name: str, describe: Callable[[str], str]
    ) -> tuple[dict[str, Any], Completion | None]:
        """Return what came back, if it is to be stored. Otherwise raise its failure.

        An error that is an outcome has no completion. `describe` takes secrets out of a message.
        """
        has_failed = self.error is not None and self.error.is_http_error
        if self.is_too_large and not has_failed:
            return {"finish_reason": "too_large"}, {}
        # What the server served is read here, even if litellm could not read it.
        inside, read = ProviderError.inside(self.raw), read_raw(self.raw, messages)
        if not (read or inside):
            read = read_raw(self.translated, messages)
        if read:
            return _unless_aborted(*read, describe)
        error = self.error if has_failed else inside or self.error
        if not error or (self.raw is not None and not error.is_from_server):
            text = f"the reply held no answer: {describe(str(self.raw))}"
            raise Transient(text, maybe_billed=True)
        if error.kind not in OUTCOMES:
            raise error.failure(describe(error.message), name)
        self.raw = self.raw or {"error": describe(error.message)}
        return {"finish_reason": error.kind}, None


def _unless_aborted(
    reply: dict[str, Any], completion: Completion, describe: Callable[[str], str]
) -> tuple[dict[str, Any], Completion]:
    error = ProviderError.inside(completion["choices"][0])
    if error and error.kind in OUTCOMES:
        return reply | {"finish_reason": error.kind}, completion
    if error or reply["finish_reason"] == "aborted":
        why = error.message if error else reply.get("native_finish_reason", "")
        raise Transient(f"the provider gave up in mid-reply ({describe(why)})", maybe_billed=True)
    return reply, completion
