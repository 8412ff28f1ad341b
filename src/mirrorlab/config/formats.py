"""The rows of a file in CSV, TSV, xlsx, JSON Lines, JSON, YAML or Parquet, as they are written."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mirrorlab.config import limits
from mirrorlab.config.files import read_text, shown
from mirrorlab.config.workbook import read_sheets
from mirrorlab.config.yaml_text import read_yaml
from mirrorlab.errors import UserError

Rows = Iterator[tuple[str, Any]]

SHEETS = (".csv", ".tsv", ".txt", ".xlsx")
"""The formats whose cells people pad. The others give a value exactly."""

_HEADER_WITHIN = 50

csv.field_size_limit(limits.FILE_BYTES)


def snake_case(header: object) -> str:
    """Return the name by which a column is known, whatever its header's case and spacing."""
    return "_".join(str(header).lower().split())


def column_names(headers: Iterable[object], aliases: Mapping[str, str]) -> list[str]:
    """Return column names in snake case, with an alias replaced where its column is absent."""
    columns = list(map(snake_case, headers))
    for index, name in enumerate(columns):
        if aliases.get(name, name) not in columns:
            columns[index] = aliases[name]
    return columns


@dataclass(frozen=True)
class Wanted:
    """The columns by which a sheet's header is told from a title."""

    columns: Sequence[Sequence[str]]
    """For each, the names that it may have."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    advice: str = ""

    def __str__(self) -> str:
        return " and ".join(" or ".join(names) for names in self.columns)

    def are_among(self, headers: Iterable[object]) -> bool:
        found = column_names(headers, self.aliases)
        return any(found) and all(any(n in found for n in names) for names in self.columns)

    def lacking(self, place: str, headers: Iterable[str]) -> UserError:
        """Return the error for a file that has these headers, and not the wanted ones."""
        found = ", ".join(header.strip()[:60] for header in headers if header.strip())
        return UserError(
            f"{place}: expected a header row with the columns {self}, and found: "
            f"{found or 'nothing'}. {self.advice or 'Add or rename the headers.'}"
        )


def rows_of(path: Path, wanted: Wanted) -> Rows:
    """Return each row's name, such as `line 2`, and its cells by their headers."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        return _workbook(path, wanted)
    if suffix in SHEETS:
        return _delimited(path, wanted)
    if suffix in (".jsonl", ".ndjson"):
        return _json_lines(path)
    if suffix in (".yaml", ".yml", ".json"):
        return _listed(path)
    if suffix == ".parquet":
        return _parquet(path)
    kinds = ".csv, .tsv, .xlsx, .jsonl, .json, .yaml or .parquet"
    raise UserError(f"{shown(path)}: save it as {kinds}.")


def _delimited(path: Path, wanted: Wanted) -> Rows:
    lines = io.StringIO(read_text(path)).readlines()
    start, delimiter, header = _find_header(path, lines, wanted)
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    end = start
    try:
        for cells in reader:
            first, end = end, start + reader.line_num
            place = f"line {end}"
            if _has_swallowed_rows(cells, delimiter, len(header)):
                raise UserError(
                    f"{shown(path)}, line {first + 1}: a double quote opens here and closes on "
                    f"{place}, which makes one cell of several rows. Remove the quote, or save "
                    "the file as .xlsx."
                )
            if any(cell.strip() for cell in cells[len(header) :]):
                raise UserError(
                    f"{shown(path)}, {place}: more cells than columns. "
                    f"Put text that holds {delimiter!r} in double quotes."
                )
            if _holds_data(cells, header):
                yield place, dict.fromkeys(header) | dict(zip(header, cells, strict=False))
    except csv.Error as error:
        place = f"line {end + 1}"
        raise UserError(f"{shown(path)}, {place}: {error}. Check the double quotes.") from None


def _has_swallowed_rows(cells: list[str], delimiter: str, columns: int) -> bool:
    """Return whether a cell runs on through what look like rows, to end in its own column."""
    for index, cell in enumerate(cells):
        rows = [line.split(delimiter) for line in cell.split("\n") if line.strip()]
        if len(rows) > 1 and len(rows[-1]) == index + 1:
            with_first_cell = rows[1:] if index else rows[:-1]
            if all(_is_row(row, delimiter, columns) for row in with_first_cell):
                return True
    return False


def _is_row(cells: list[str], delimiter: str, columns: int) -> bool:
    if not (2 <= len(cells) <= columns and cells[0].strip() and cells[1].strip()):
        return False
    is_prose = " " in cells[0] or cells[1].startswith(" ")
    return delimiter == "\t" or not is_prose


def _find_header(path: Path, lines: list[str], wanted: Wanted) -> tuple[int, str, list[str]]:
    """Return the number, delimiter and cells of the first line with every wanted column."""
    delimiters = "\t,;|" if path.suffix.lower() == ".tsv" else ",\t;|"
    tops = {
        delimiter: [
            next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            for line in lines[:_HEADER_WITHIN]
        ]
        for delimiter in delimiters
    }
    headers = [
        (number, delimiter, top[number - 1])
        for delimiter, top in tops.items()
        if (number := _header_number(top, wanted))
    ]
    if not headers:
        raise wanted.lacking(shown(path), _likely_header(tops.values()))
    number, delimiter, header = min(headers, key=lambda found: (found[0], -len(found[2])))
    require_distinct_headers(f"{shown(path)}, line {number}", header)
    return number, delimiter, header


def _header_number(rows: list[list[str]], wanted: Wanted) -> int | None:
    """Return the number of the first row with every wanted column, counting from 1."""
    for index, cells in enumerate(rows[:_HEADER_WITHIN]):
        if not wanted.are_among(cells):
            continue
        # One word such as `question` may also be a cell's value, below a header that lacks it.
        is_one_word = len(wanted.columns) == 1 and "id" not in map(snake_case, cells)
        if not (is_one_word and index and 1 < _filled(cells) <= _filled(rows[index - 1])):
            return index + 1
    return None


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _likely_header(sheets: Iterable[list[list[str]]]) -> list[str]:
    """Return the first row of several cells in any of the sheets, or else the first of one."""
    rows = [
        (_filled(cells) < 2, index, -_filled(cells), cells)
        for sheet in sheets
        for index, cells in enumerate(sheet[:_HEADER_WITHIN])
        if _filled(cells)
    ]
    return min(rows)[-1] if rows else []


def require_distinct_headers(place: str, headers: Iterable[object]) -> None:
    names = list(map(snake_case, headers))
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise UserError(f"{place}: two columns are '{twice[0]}'.")


def _holds_data(cells: list[str], header: list[str]) -> bool:
    """Return False for a blank row, and for a repeat of the header."""
    is_header = len(cells) == len(header) and all(
        snake_case(cell) == snake_case(name) for cell, name in zip(cells, header, strict=True)
    )
    return any(cell.strip() for cell in cells) and not is_header


def _workbook(path: Path, wanted: Wanted) -> Rows:
    """Yield the rows of the one sheet that has the wanted columns."""
    sheets = dict(read_sheets(path))
    found = {name: at for name, rows in sheets.items() if (at := _header_number(rows, wanted))}
    if not found:
        raise wanted.lacking(shown(path), _likely_header(sheets.values()))
    if len(found) > 1:
        raise UserError(f"{shown(path)}: the sheets {' and '.join(found)} all fit. Keep one.")
    [(name, start)] = found.items()
    header = sheets[name][start - 1]
    require_distinct_headers(f"{shown(path)}, row {start}", header)
    for number, cells in enumerate(sheets[name][start:], start=start + 1):
        if _holds_data(cells, header):
            yield f"row {number}", dict(zip(header, cells, strict=False))


def _json_lines(path: Path) -> Rows:
    if (text := read_text(path)).lstrip().startswith("["):  # one array, saved under this suffix
        yield from _numbered(path, _parse_json(path, text, 1))
        return
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            yield f"line {number}", _parse_json(path, line, number)


def _listed(path: Path) -> Rows:
    is_json = path.suffix.lower() == ".json"
    return _numbered(path, _parse_json(path, read_text(path), 1) if is_json else read_yaml(path))


def _numbered(path: Path, rows: Any) -> Rows:
    if not isinstance(rows, list):
        raise UserError(f"{shown(path)}: expected a list of records at the top of the file.")
    for number, row in enumerate(rows, start=1):
        yield f"record {number}", row


def _parse_json(path: Path, text: str, first_line: int) -> Any:
    try:
        return json.loads(text, parse_int=str, parse_float=str)
    except RecursionError:
        raise UserError(f"{shown(path)}, line {first_line}: nested too deeply.") from None
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise UserError(f"{shown(path)}, line {line}: not valid JSON: {error.msg}.") from None


def _parquet(path: Path) -> Rows:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        rows = (
            row for batch in pq.ParquetFile(path).iter_batches(500) for row in batch.to_pylist()
        )
        for number, row in enumerate(rows, start=1):
            yield f"row {number}", {name: _as_text(value) for name, value in row.items()}
    except (pa.ArrowException, OSError) as error:
        raise UserError(f"{shown(path)} cannot be read as Parquet: {error}") from None


def _as_text(value: Any) -> Any:
    """Return a Parquet value as JSON would give it: lists and records stay, the rest is text."""
    if isinstance(value, list):
        return list(map(_as_text, value))
    if isinstance(value, dict):
        return {name: _as_text(item) for name, item in value.items()}
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    if isinstance(value, bool):
        return json.dumps(value)
    return value if isinstance(value, bytes) else str(value)  # the settings decode bytes
