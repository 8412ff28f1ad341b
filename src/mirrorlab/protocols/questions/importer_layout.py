"""What each column of an imported file is for, and which of its rows are wanted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

from pydantic import ConfigDict, ValidationError

from mirrorlab.protocol import Message, Row, Status, Text, UserError, WholeTable, as_number

from .design import Levels
from .measures import Texts

USUAL_HEADERS = {
    "probe": ["id", "probe", "probe_id", "question_id", "prompt_id", "qid"],
    "text": ["text", "question", "prompt", "input"],
    "answer": ["answer", "completion", "response", "output"],
    "model": ["model"],
    "replicate": ["replicate"],
    "system": ["system", "system_prompt"],
    "messages": ["messages", "api_kwargs.messages"],
    "finish_reason": ["finish_reason", "stop_reason"],
}
"""Each role that a column can have. Any other name under `columns` is a factor."""

_LOSSES: dict[str, Status] = {
    "length": "truncated",
    "max_tokens": "truncated",
    "model_length": "truncated",
    "content_filter": "filtered",
    "error": "missing",
}


class Answer(NamedTuple):
    """One row of a table, or one sample of a log."""

    place: str
    cells: dict[str, str]
    messages: list[Message]
    """What the model was sent."""
    text: str | None
    """None if the file holds only a verdict."""
    status: Status = "ok"
    thinking: str = ""


@dataclass
class Source:
    """One file's answers."""

    table: WholeTable
    roles: dict[str, str]
    """The column that has each role."""
    answers: list[Answer] = field(default_factory=list)
    model: str = ""
    """That of a log."""
    run: str = ""
    """What a log shares with its retries and its copies."""
    created: str = ""


class Layout(Row):
    """The study's keys that say how its files are read."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    columns: dict[str, Text | None] = {}
    where: dict[Text, Texts] = {}
    factors: dict[Text, Levels] = {}

    @classmethod
    def of(cls, study: Mapping[str, Any]) -> Self:
        given = {key: study[key] for key in cls.model_fields if study.get(key)}
        try:
            layout = cls.model_validate(given)
        except ValidationError as error:
            first = error.errors()[0]
            raise UserError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
        if taken := layout.factors.keys() & USUAL_HEADERS.keys():
            raise UserError(f"'{min(taken)}' is a column's role, so rename that factor.")
        return layout

    @cached_property
    def factor_headers(self) -> dict[str, str]:
        named = {name: one for name, one in self.columns.items() if name not in USUAL_HEADERS}
        return {name: named.get(name) or name for name in (*self.factors, *named)}

    def roles(self, table: WholeTable, usual: Mapping[str, Sequence[str]]) -> dict[str, str]:
        """Return the column that has each role, or raise with the headers if that is ambiguous."""
        named = {role: self.columns.get(role) for role in USUAL_HEADERS}
        roles = {role: table.column(header) for role, header in named.items() if header}
        taken = {*roles.values(), *map(table.column, self.factor_headers.values())}
        for role, names in usual.items():
            found = [name for name in names if name in table.headers and name not in taken]
            if role in self.columns or not found:
                continue
            if len(found) > 1:
                headers = [table.headers[name] for name in found]
                raise UserError(
                    f"{table.name}: {' and '.join(headers)} could each be the {role}. Name one, "
                    f"as in `columns: {{{role}: {headers[0]}}}`. {table.listing}"
                )
            roles[role] = table.column(found[0])
        return roles


def status_after(finish_reason: str) -> Status:
    return _LOSSES.get(finish_reason.strip().lower(), "ok")


def comparable(text: str) -> float | str:
    """Return a cell as it is compared: True is true, and 1.0 is 1."""
    text = text.strip()
    number = as_number(text)
    return text.casefold() if number is None or abs(number) > 2**53 else number
