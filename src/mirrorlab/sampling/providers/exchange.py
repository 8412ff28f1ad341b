"""One request and what came back, on either path."""

import json
from dataclasses import dataclass, field
from typing import Any

from mirrorlab.sampling.providers.errors import ProviderError
from mirrorlab.sampling.reading.formats import Completion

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
        except ValueError:
            self.raw = text
