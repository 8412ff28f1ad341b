"""Every column of a user's file, for those who cannot name the columns beforehand."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from mirrorlab.config.files import in_project, shown
from mirrorlab.config.formats import SHEETS, Wanted, require_distinct_headers, rows_of, snake_case
from mirrorlab.config.records import trimmed
from mirrorlab.config.workbook import Unreadable
from mirrorlab.errors import UserError

_VALUES_SHOWN = 12


@dataclass
class WholeTable:
    """Rows that each have every column, by its name in snake case.

    A value is text, or a list or record of such values. A blank or absent one is "".
    """

    name: str
    headers: dict[str, str] = field(default_factory=dict)
    """Each column's header, as it is written."""
    rows: list[tuple[str, dict[str, Any]]] = field(default_factory=list)
    """Each row's place, which names its file and line, and its cells."""
    unreadable: dict[str, str] = field(default_factory=dict)
    """Why each column with a cell that is no text, such as a date, is not in the rows."""

    @classmethod
    def of(
        cls,
        name: str,
        records: Iterable[tuple[str, Any]],
        where: Mapping[str, Sequence[str]] | None = None,
        limit: int | None = None,
    ) -> Self:
        """Return the first `limit` records whose values are among those in `where`."""
        table = cls(name)
        passed_over: dict[str, dict[str, None]] = {header: {} for header in where or {}}
        names: dict[tuple[Any, ...], list[str]] = {}
        for place, record in records:
            if not isinstance(record, dict):
                raise UserError(f"{place}: expected a record of keys and values.")
            if (headers := tuple(record)) not in names:
                names[headers] = table._add_headers(place, headers)
            cells = {n: _text(v) for n, v in zip(names[headers], record.values(), strict=True) if n}
            values = {header: str(cells.get(snake_case(header), "")) for header in passed_over}
            if where and any(values[header].strip() not in where[header] for header in where):
                for header, value in values.items():
                    passed_over[header][value.strip()] = None
                continue
            table.rows.append((place, cells))
            if len(table.rows) == limit:
                break
        table._even_out()
        for header in passed_over if table.headers else ():
            table.column(header)
        if table.headers and not table.rows:
            found = (f"{h}: {', '.join(list(v)[:_VALUES_SHOWN])}" for h, v in passed_over.items())
            raise UserError(f"{name}: `where` picks no row. Some values are {'; '.join(found)}.")
        return table

    def _add_headers(self, place: str, headers: Sequence[Any]) -> list[str]:
        require_distinct_headers(place, headers)
        for header in headers:
            if name := snake_case(header):
                self.headers.setdefault(name, str(header).strip())
        return list(map(snake_case, headers))

    def _even_out(self) -> None:
        for place, cells in self.rows:
            for name, value in cells.items():
                if isinstance(value, Unreadable):
                    self.unreadable.setdefault(name, f"{place}: '{self.headers[name]}' {value}.")
        names = [name for name in self.headers if name not in self.unreadable]
        self.rows = [(place, {n: cells.get(n, "") for n in names}) for place, cells in self.rows]

    def column(self, header: str) -> str:
        """Return the name under which the rows hold a column, or raise if they do not."""
        name = snake_case(header)
        if name not in self.headers:
            raise UserError(f"{self.name} has no column '{header}'. {self.listing}")
        if name in self.unreadable:
            raise UserError(self.unreadable[name])
        return name

    @property
    def listing(self) -> str:
        return f"Its headers are: {', '.join(self.headers.values())}."


def read_table(
    path: Path,
    wanted: Sequence[str | Sequence[str]],
    project: Path | None = None,
    advice: str = "",
) -> WholeTable:
    """Return every column of a file, or raise with its headers if it lacks a wanted one.

    An entry of `wanted` is a header, or a list of those that would each do. Give the `project` if
    places are kept: they then start from its folder. `advice` ends the message.
    """
    name = in_project(path, project) if project else shown(path)
    return read_tables(name, [(name, path)], wanted, advice)


def read_tables(
    name: str,
    parts: Iterable[tuple[str, Path]],
    wanted: Sequence[str | Sequence[str]],
    advice: str = "",
    where: Mapping[str, Sequence[str]] | None = None,
    limit: int | None = None,
) -> WholeTable:
    """Return several named files as one table. Those after the `limit` are not asked for."""
    choices = [[one] if isinstance(one, str) else one for one in wanted]
    needed = Wanted([list(map(snake_case, names)) for names in choices], advice=advice)
    records = (
        (f"{part}, {row}", _without_padding(cells) if path.suffix.lower() in SHEETS else cells)
        for part, path in parts
        for row, cells in rows_of(path, needed)
    )
    table = WholeTable.of(name, records, where, limit)
    if not table.rows:
        raise UserError(f"{name} holds no rows.")
    if not needed.are_among(table.headers):
        raise needed.lacking(name, table.headers.values())
    return table


def _without_padding(cells: dict[str, Any]) -> dict[str, Any]:
    return {h: cell if isinstance(cell, Unreadable) else trimmed(cell) for h, cell in cells.items()}


def _text(value: Any) -> Any:
    if isinstance(value, Unreadable):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, dict | list | tuple):
        named = isinstance(value, dict)
        items = [_text(item) for item in (value.values() if isinstance(value, dict) else value)]
        unreadable = next((item for item in items if isinstance(item, Unreadable)), None)
        return unreadable or (dict(zip(map(str, value), items, strict=True)) if named else items)
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return Unreadable("holds binary data, such as an image")
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)
