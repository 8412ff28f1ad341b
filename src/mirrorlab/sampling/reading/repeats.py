"""Noticing that a cache gave one completion for several draws."""

from collections.abc import Sequence
from typing import Any

from mirrorlab.sampling.request import Message, is_verdict

_SHORTEST_UNIQUE_ID = 16
_ALIKE_BY_CHANCE = 4
"""Ollama has a thousand ids, so a few short answers in one second may share one."""


class Repeats:
    """The completions of one model that have been met so far."""

    def __init__(self) -> None:
        self._draws: dict[int, list[int]] = {}

    def is_repeat(self, record: dict[str, Any], messages: Sequence[Message], text: str) -> bool:
        """Return whether another draw had a completion with this one's id and text."""
        raw = record.get("raw")
        given = (raw.get("id") or raw.get("responseId")) if isinstance(raw, dict) else None
        if not given or not isinstance(raw, dict):
            return False
        if len(str(given)) >= _SHORTEST_UNIQUE_ID:
            completion, allowed = hash((str(given), text)), 1
        else:
            completion, allowed = (
                hash((str(given), str(raw.get("created")), text)),
                _ALIKE_BY_CHANCE,
            )
        # A verdict is a reading of what it was shown, and equal answers may share one.
        draw = hash(repr(messages[-1]) if is_verdict(record["request"]["draw"]) else record["key"])
        draws = self._draws.setdefault(completion, [])
        if draw not in draws and len(draws) < allowed:
            draws.append(draw)
        return draw not in draws
