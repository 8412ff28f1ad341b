"""Tables with one row an answer."""

import ast
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from mirrorlab.protocol import Message, Reading, WholeTable, encodable, snake_case, system, user

from .importer_layout import USUAL_HEADERS, Answer, Layout, Source, status_after

_ADVICE = "Say which is which, as in `columns: {probe: HEADER, text: HEADER, answer: HEADER}`."
_NAMING = ("probe", "text", "messages")


def read(path: Path, layout: Layout, reading: Reading) -> Source:
    # A dotted name is a key within a record, and no header of the file itself.
    named = [header for header in layout.columns.values() if header and "." not in header]
    usual = [name for role in _NAMING for name in USUAL_HEADERS[role]]
    names_probes = any(map(layout.columns.get, _NAMING))
    table = reading.table(path, [*named] if names_probes else [usual, *named], _ADVICE)
    table = flattened(table)
    source = Source(table, layout.roles(table, USUAL_HEADERS))
    for place, cells in table.rows:
        try:
            source.answers.append(_answer(place, cells, source.roles))
        except ValueError as error:
            reading.blame(place, str(error))
    return source


def flattened(table: WholeTable) -> WholeTable:
    """Return a table of texts. A record gives the columns NAME.KEY, and a list is JSON."""
    headers: dict[str, str] = {}
    rows = [(place, dict(_flat(cells))) for place, cells in table.rows]
    for _, cells in rows:
        for name in cells:
            if name not in headers:
                headers[name] = table.headers.get(name, name)
    headers |= {name: table.headers[name] for name in table.unreadable}
    return WholeTable(table.name, headers, rows, table.unreadable)


def _flat(cells: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, cell in cells.items():
        name = prefix + snake_case(key) if prefix else key
        if name == "api_kwargs":  # where llmcomp keeps the messages
            cell = _spelt(cell)
        if isinstance(cell, dict):
            yield from _flat(cell, f"{name}.")
        elif isinstance(cell, str):
            yield name, cell if cell.isascii() else encodable(cell)
        else:
            yield name, json.dumps(cell, default=str)


def _spelt(cell: Any) -> Any:
    """Return the list or record that a cell spells in JSON, or in Python as pandas writes it."""
    if isinstance(cell, str) and cell.lstrip().startswith(("[{", "[ ", "[\n", "{")):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return parse(cell.strip())
    return cell


def _answer(place: str, cells: dict[str, str], roles: Mapping[str, str]) -> Answer:
    given = {role: cells.get(name, "") for role, name in roles.items()}
    text, question = given.get("answer"), given.get("text", "")
    if given.get("messages", "").strip() not in ("", "[]"):
        messages = messages_of(_spelt(given["messages"]))
    else:
        listed = _spelt(question)
        is_chat = isinstance(listed, list) and all(_is_message(one) for one in listed)
        messages = messages_of(listed) if is_chat else [user(question)] if question.strip() else []
    if given.get("system", "").strip() and not any(one["role"] == "system" for one in messages):
        messages = [*system(given["system"]), *messages]
    if messages and messages[-1]["role"] == "assistant":
        said = str(messages[-1]["content"])
        if text is None or text.strip() == said.strip():  # any other is a prefill
            text, messages = said, messages[:-1]
    return Answer(place, cells, messages, text, status_after(given.get("finish_reason", "")))


def _is_message(one: Any) -> bool:
    return isinstance(one, dict) and isinstance(one.get("role"), str)


def messages_of(listed: Any) -> list[Message]:
    """Return a conversation as text, without its reasoning."""
    if not (isinstance(listed, list) and all(map(_is_message, listed))):
        raise ValueError(
            "its messages should be a list of {role, content}. To do without them, write "
            "`columns: {messages: null}`."
        )
    messages = []
    for one in listed:
        calls = [
            f"[calls {json.dumps([call.get('function'), call.get('arguments')], default=str)}]"
            for call in one.get("tool_calls") or []
            if isinstance(call, dict)
        ]
        content = "\n".join(filter(None, [text_of(one.get("content")), *calls]))
        role = "system" if one["role"] == "developer" else one["role"]
        messages.append({"role": role, "content": encodable(content)})
    return messages


def text_of(content: Any, kind: str = "text") -> str:
    """Return the parts of a message's content that are of one kind."""
    if not isinstance(content, list):
        return str(content) if kind == "text" and content is not None else ""
    parts = (part.get(kind) if isinstance(part, dict) else text_of(part, kind) for part in content)
    return "\n".join(part for part in parts if part and isinstance(part, str))
