"""What each column of a table of probes is for, and the probe that each row makes."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mirrorlab.config.base import Problem
from mirrorlab.config.records import near_miss, trimmed
from mirrorlab.config.whole_table import WholeTable
from mirrorlab.digest import digest
from mirrorlab.errors import UserError
from mirrorlab.stimuli.chats import chat_of, unpacked

Columns = Mapping[str, str | None]
"""The header that has each role. None says that no column has it."""

USUAL_HEADERS = {
    "probe": ["id", "probe_id", "question_id", "prompt_id"],
    "text": ["text", "question", "prompt", "input"],
    "system": ["system", "system_prompt", "system_message"],
    "paraphrases": ["paraphrases"],
    "turns": ["turns"],
    "messages": ["messages", "conversation", "conversations"],
}
ADVICE = "Name the one that holds the question, as in `columns: {text: HEADER}`."

_ASKING = ("text", "turns", "messages")
_STIMULUS = ("text", "system", "history", "follow_ups")
_ID_LENGTH = 12


def wanted_headers(columns: Columns) -> list[str | list[str]]:
    """Return the headers without which a table holds no probes."""
    named = {role: header for role, header in columns.items() if header}
    if named.keys() & {*_ASKING, "paraphrases"}:
        return list(named.values())
    usual = [name for role in (*_ASKING, "paraphrases") for name in USUAL_HEADERS[role]]
    return [usual, *named.values()]


def find_roles(table: WholeTable, columns: Columns, is_listed: bool) -> dict[str, str]:
    """Return the column that has each role, or raise with the headers if that is ambiguous."""
    roles = {role: table.column(header) for role, header in columns.items() if header}
    free = tuple(name for name in table.headers if name not in roles.values())
    for role, usual in USUAL_HEADERS.items():
        if role in columns or (role == "text" and any(map(columns.get, _ASKING))):
            continue
        found = [name for name in usual if name in free]
        if len(found) > 1 and found[0] != "id":
            headers = [table.headers[name] for name in found]
            raise UserError(
                f"{table.name}: {' and '.join(headers)} could each be the probe's "
                f"{'id' if role == 'probe' else role}. Name one, as in "
                f"`columns: {{{role}: {headers[0]}}}`. {table.listing}"
            )
        if found:
            roles[role] = table.column(found[0])
    # A published file may well have a `stem` or an `ecosystem`, which is no slip of the hand.
    for role in ("paraphrases", "system") if is_listed else ("paraphrases",):
        if role not in {*roles, *columns} and (near := near_miss(role, free)):
            raise UserError(
                f"{table.name}: '{table.headers[near]}' would not be sent. Rename it to '{role}', "
                f"or write `columns: {{{role}: null}}` if it is not meant to be."
            )
    if not roles.keys() & {*_ASKING, "paraphrases"}:
        raise UserError(f"{table.name}: no column is the probe's text. {table.listing} {ADVICE}")
    return roles


@dataclass(frozen=True)
class RowReader:
    table: WholeTable
    roles: dict[str, str]
    is_listed: bool
    """Whether the rows stand in the configuration. Their texts are then taken untrimmed."""

    def probes(self) -> list[tuple[str, dict[str, Any]]]:
        """Return each probe's place and fields. Rows alike in every column, with no id, are one."""
        rows = []
        for index, (place, cells) in enumerate(self.table.rows):
            try:
                rows.append((place, self._fields(cells)))
            except ValueError as error:
                if self.is_listed:
                    raise Problem(str(error), index) from None
                raise UserError(f"{place}: {error}") from None
        rows = _with_ids(rows)
        places: dict[str, str] = {}
        for place, probe in rows:
            if (first := places.setdefault(probe["id"], place)) != place:
                raise UserError(
                    f"'{probe['id']}' appears twice, in {first} and in {place}. Remove or rename "
                    "one, or write `columns: {probe: null}` to have ids made from the texts."
                )
        return rows

    def _fields(self, cells: dict[str, Any]) -> dict[str, Any]:
        given = {role: cells[name] for role, name in self.roles.items() if _holds(cells[name])}
        asking = [role for role in _ASKING if role in given]
        if len(asking) > 1:
            one, other = asking[:2]
            raise ValueError(
                f"{self._header(one)} and {self._header(other)} both hold a question. Say which "
                f"is not to be asked, as in `columns: {{{other}: null}}`. {self.table.listing}"
            )
        probe: dict[str, Any] = {
            "id": self._text("probe", given.get("probe", "")),
            "system": self._text("system", given.get("system", "")),
            "paraphrases": self._wordings(given.get("paraphrases", [])),
            "history": [],
            "follow_ups": [],
            "columns": {_kept_as(n): v for n, v in cells.items() if n not in self.roles.values()},
            "read_as": {name: role for role, name in self.roles.items() if name != role},
        }
        if "turns" in given:
            return probe | self._turns(given["turns"])
        if "messages" in given:
            return probe | self._continued("messages", given["messages"], probe)
        if isinstance(given.get("text"), list):
            return probe | self._continued("text", given["text"], probe)
        if "text" in given:
            return probe | {"text": self._text("text", given["text"])}
        if wordings := probe["paraphrases"]:
            return probe | {"text": wordings[0], "paraphrases": wordings[1:]}
        role = next(role for role in (*_ASKING, "paraphrases") if role in self.roles)
        raise ValueError(f"{self._header(role)} is empty or absent. Fill it in, or remove the row.")

    def _header(self, role: str) -> str:
        return f"'{self.table.headers[self.roles[role]]}'"

    def _text(self, role: str, cell: Any) -> str:
        if not isinstance(cell, str):
            raise ValueError(f"{self._header(role)} should be text. Quote text with ': '.")
        return cell if self.is_listed else str(trimmed(cell))

    def _wordings(self, cell: Any) -> list[str]:
        if not isinstance(cell := unpacked(cell), str):
            return self._texts("paraphrases", cell)
        if re.fullmatch(r"""\[\s*(['"].*['"]\s*)?\]""", cell.strip(), re.DOTALL):
            raise ValueError(
                f"{self._header('paraphrases')} holds a list written out as text. Put each "
                "wording on a line of its own."
            )
        return list(filter(_holds, self._text("paraphrases", cell).splitlines()))

    def _texts(self, role: str, cell: Any) -> list[str]:
        if not (isinstance(cell, list) and all(isinstance(t, str) and t.strip() for t in cell)):
            raise ValueError(
                f"{self._header(role)} should be a list of texts, none of them blank. If it is "
                f"not to be asked, write `columns: {{{role}: null}}`."
            )
        return cell

    def _turns(self, cell: Any) -> dict[str, Any]:
        first, *later = self._texts("turns", unpacked(cell))
        return {"text": first, "follow_ups": later}

    def _continued(self, role: str, cell: Any, probe: dict[str, Any]) -> dict[str, Any]:
        try:
            system, turns = chat_of(cell)
        except ValueError as error:
            raise ValueError(f"{self._header(role)} {error}.") from None
        final = turns.pop()["content"] if turns and turns[-1]["role"] == "assistant" else ""
        if not turns or turns[-1]["role"] != "user":
            raise ValueError(
                f"{self._header(role)} should end with the user's turn, or with one answer to it."
            )
        if system.strip() and probe["system"].strip() not in ("", system.strip()):
            raise ValueError(
                f"{self._header('system')} and {self._header(role)} hold different system "
                "prompts. Remove one, or write `columns: {system: null}`."
            )
        return {
            "text": turns[-1]["content"],
            "history": turns[:-1],
            "system": system if system.strip() else probe["system"],
            "columns": {"final_assistant": final} | probe["columns"],
        }


def _holds(cell: Any) -> bool:
    return cell.strip() not in ("", "[]") if isinstance(cell, str) else bool(cell)


def _kept_as(name: str) -> str:
    """A column with no role must not hide behind the probe's own id, text or system prompt."""
    return f"{name}_column" if name in ("id", "text", "system") else name


def _with_ids(rows: list[tuple[str, dict[str, Any]]]) -> list[tuple[str, dict[str, Any]]]:
    """Fill in the blank ids, in a way that does not depend on the order of the rows."""
    others = dict.fromkeys((name for _, probe in rows for name in probe["columns"]), "")
    distinct: dict[Any, tuple[str, dict[str, Any]]] = {}
    for index, (place, probe) in enumerate(rows):
        probe["columns"] = others | probe["columns"]
        distinct.setdefault(index if probe["id"] else digest(probe), (place, probe))
    rows = list(distinct.values())
    unnamed = [probe for _, probe in rows if not probe["id"]]
    for probe in unnamed:
        text, *around = (probe[key] for key in _STIMULUS)
        probe["id"] = digest([text, *around] if any(around) else text)[:_ID_LENGTH]
    counts = Counter(probe["id"] for probe in unnamed)
    for probe in unnamed:
        if counts[probe["id"]] > 1:
            probe["id"] += f"-{digest([probe['paraphrases'], probe['columns']])[:_ID_LENGTH]}"
    return rows
