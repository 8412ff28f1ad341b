"""A study's transcripts in the compact form that data.js reads.

Prompts repeat, so each text is held once and named by its number. A conversation is a node: its
last message, and the node before that.
"""

import hashlib
import json
import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

_SHELF_CHARACTERS = 1_000_000
_LABEL = ["item", "judge", "rubric", "label", "score", "status"]
_LIKELIEST = 5


class Numbering(dict[Hashable, int]):
    """Gives each value the next number when it is first looked up."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


class Packer:
    """Packs trials in turn. New texts gather on a shelf, a part that the page unpacks alone."""

    def __init__(self, factors: Sequence[str]) -> None:
        self._factors = factors
        self._nodes = Numbering()
        self._numbers: dict[bytes, int] = {}
        """Of each text that was met, by its digest."""
        self._shelf: list[str] = []
        self._characters = 0
        self.starts: list[int] = []
        """The number of the first text on each shelf that was taken."""
        self._text("")

    def trial(self, record: Mapping[str, Any]) -> dict[str, Any]:
        """Return the packed form of a record of transcripts.jsonl.

        Each of its labels may have the `material` that the judge saw, and an `unread` reply.
        """
        wording = record.get("wording_id")
        return {
            "id": record["trial_id"],
            "levels": [record[key] for key in ("model", *self._factors)],
            "replicate": record["replicate"],
            "wording": None if wording == "original" else wording,
            "status": record["status"],
            "calls": list(map(self._call, record["calls"])),
            "labels": list(map(self._label, record["labels"])),
        }

    def nodes(self) -> list[Any]:
        return list(self._nodes)

    @property
    def is_shelf_full(self) -> bool:
        return self._characters > _SHELF_CHARACTERS

    def take_shelf(self) -> list[str]:
        """Return the texts that are new since the last shelf was taken, and forget them."""
        shelf, self._shelf, self._characters = self._shelf, [], 0
        self.starts.append(len(self._numbers) - len(shelf))
        return shelf

    def _call(self, call: Mapping[str, Any]) -> list[Any]:
        node = -1
        for message in call["messages"]:
            said = _written(message.get("content")), _tools(message.get("tool_calls"))
            node = self._nodes[node, message["role"], *map(self._text, said)]
        texts = call["thinking"], call["text"], _tools(call["tool_calls"]), _odds(call["logprobs"])
        about = (call[key] for key in ("step", "role", "model", "status"))
        return [*about, node, *map(self._text, texts)]

    def _label(self, label: Mapping[str, Any]) -> list[Any]:
        shown = [[name, self._text(text)] for name, text in label.get("material", {}).items()]
        texts = label["reasoning"], label.get("unread")
        return [*(label[key] for key in _LABEL), *map(self._text, texts), shown]

    def _text(self, text: str | None) -> int:
        """Return a text's number, after shelving it if it is new."""
        text = text or ""
        key = hashlib.sha256(text.encode(errors="surrogatepass")).digest()
        if key not in self._numbers:
            self._numbers[key] = len(self._numbers)
            self._shelf.append(text)
            self._characters += len(text)
        return self._numbers[key]


def _written(content: Any) -> str:
    if isinstance(content, str):
        return content
    return json.dumps(content) if content else ""


def _odds(logprobs: Sequence[Mapping[str, Any]] | None) -> str:
    """Return the likeliest first tokens, each with its probability."""
    top = logprobs[0]["top"][:_LIKELIEST] if logprobs else []
    return ", ".join(f"“{token}” {math.exp(logprob):.1%}" for token, logprob in top)


def _tools(calls: Iterable[Mapping[str, Any]] | None) -> str:
    functions = (call["function"] for call in calls or [])
    return "\n".join(f"{one['name']}({one['arguments']})" for one in functions)
