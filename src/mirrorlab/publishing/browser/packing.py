"""A study's transcripts in the compact form that data.js reads.

Prompts repeat, so each text is held once and named by its number. A conversation is a node: its
last message, and the node before that.
"""

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

_SHELF_CHARACTERS = 1_000_000
_LABEL = ["item", "judge", "rubric", "label", "score", "status"]


class Numbering(dict[Hashable, int]):
    """Gives each value the next number when it is first looked up."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


class Packer:
    def __init__(self, factors: Sequence[str]) -> None:
        self._factors = factors
        self._texts, self._nodes = Numbering({"": 0}), Numbering()

    def trial(self, record: Mapping[str, Any]) -> dict[str, Any]:
        """Return the packed form of a record of transcripts.jsonl."""
        labels = [
            [*(one[key] for key in _LABEL), self._text(one["reasoning"])]
            for one in record["labels"]
        ]
        return {
            "id": record["trial_id"],
            "levels": [record[key] for key in ("model", *self._factors)],
            "replicate": record["replicate"],
            "status": record["status"],
            "calls": list(map(self._call, record["calls"])),
            "labels": labels,
        }

    def nodes(self) -> list[Any]:
        return list(self._nodes)

    def shelves(self) -> Iterator[list[Any]]:
        """Yield the texts in order, in parts that the page unpacks one at a time."""
        shelf, size = [], 0
        for text in self._texts:
            shelf.append(text)
            if (size := size + len(str(text))) > _SHELF_CHARACTERS:
                yield shelf
                shelf, size = [], 0
        if shelf:
            yield shelf

    def _call(self, call: Mapping[str, Any]) -> list[Any]:
        node = -1
        for message in call["messages"]:
            parts = [_written(message.get("content")), _tools(message.get("tool_calls"))]
            node = self._nodes[node, message["role"], self._text("\n".join(filter(None, parts)))]
        texts = call["thinking"], call["text"], _tools(call["tool_calls"])
        about = (call[key] for key in ("step", "role", "model", "status"))
        return [*about, node, *map(self._text, texts)]

    def _text(self, text: str | None) -> int:
        return self._texts[text or ""]


def _written(content: Any) -> str:
    if isinstance(content, str):
        return content
    return json.dumps(content) if content else ""


def _tools(calls: Iterable[Mapping[str, Any]] | None) -> str:
    functions = (call["function"] for call in calls or [])
    return "\n".join(f"{one['name']}({one['arguments']})" for one in functions)
