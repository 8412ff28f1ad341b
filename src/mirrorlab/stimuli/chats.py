"""Conversations in a `messages` column, as files for fine-tuning hold them."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from mirrorlab.config.whole_table import read_table
from mirrorlab.errors import UserError

_ROLES = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "gpt": "assistant",
}


class Chat(NamedTuple):
    system: str
    turns: list[dict[str, str]]
    """Those of the user and the assistant."""


def unpacked(cell: Any) -> Any:
    """Return the list that a sheet's cell spells in JSON, or else the cell."""
    if isinstance(cell, str) and cell.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            return json.loads(cell, parse_int=str, parse_float=str)
    return cell


def chat_of(cell: Any) -> Chat:
    """Return the conversation in a cell. Raises ValueError, to be read after the column's name."""
    if not isinstance(messages := unpacked(cell), list) or not messages:
        raise ValueError("should be a list of {role, content}")
    turns = [_turn(number, message) for number, message in enumerate(messages, start=1)]
    system = turns.pop(0)["content"] if turns[0]["role"] == "system" else ""
    if any(turn["role"] == "system" for turn in turns):
        raise ValueError("has a system message that is not its first")
    return Chat(system, turns)


def _turn(number: int, message: Any) -> dict[str, str]:
    if not isinstance(message, dict):
        raise ValueError("should be a list of {role, content}")
    given = str(message.get("role", message.get("from", "")))
    if message.get("tool_calls") or message.get("function_call"):
        raise ValueError(f"calls a tool in message {number}, and only text can be sent")
    if not (role := _ROLES.get(given.lower())):
        raise ValueError(
            f"has the role '{given}' in message {number}, and not system, user or assistant"
        )
    content = message.get("content", message.get("value")) or ""
    if isinstance(content, list) and all(isinstance(part, dict) for part in content):
        parts = [part.get("text") for part in content]
        content = "\n".join(parts) if all(p and isinstance(p, str) for p in parts) else None
    if not isinstance(content, str):
        raise ValueError(f"holds something other than text in message {number}")
    if role != "system" and not content.strip():
        raise ValueError(f"is blank in message {number}")
    return {"role": role, "content": content}


def read_chats(path: Path) -> list[tuple[str, Chat]]:
    """Return the place and the conversation of each row of a file."""
    table, chats = read_table(path, ["messages"]), []
    column = table.column("messages")
    for place, cells in table.rows:
        try:
            chat = chat_of(cells[column])
        except ValueError as error:
            raise UserError(f"{place}: 'messages' {error}.") from None
        chats.append((place, chat._replace(system=chat.system or str(cells.get("system", "")))))
    return chats
