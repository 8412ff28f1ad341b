"""The one reader for users' records: CSV, TSV, xlsx, JSON Lines, JSON, YAML and Parquet."""

import csv
import difflib
import io
import itertools
import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from mirrorlab.config import limits
from mirrorlab.config.files import in_project, read_text, shown
from mirrorlab.config.workbook import Unreadable, read_sheets
from mirrorlab.config.yaml_text import read_yaml
from mirrorlab.errors import UserError

Rows = Iterator[tuple[str, Any]]

_HEADER_WITHIN = 50
_INDENTED = re.compile(r"\n*((?:\t|  )[ \t]*\S+\s+\S.*)", re.DOTALL)
"""Text of several words whose first line is indented, as code is. Other cells are only padded."""

csv.field_size_limit(limits.FILE_BYTES)


def read_records(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
    limit: int | None = None,
) -> list[dict[str, Any]]:
    """Return the named columns of the first `limit` records. Values stay text.

    `aliases` gives the column that another name stands for, where that column is absent.
    """
    placed = placed_records(path, required, optional, aliases)
    return [record for _, record in itertools.islice(placed, limit)]


def placed_records(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
    may_be_blank: Sequence[str] = (),
    project: Path | None = None,
    if_present: Sequence[str] = (),
) -> Rows:
    """Yield each record's place, which names its file and row, and the record.

    A sheet must have the columns `may_be_blank` too. Give the `project` if places are kept: they
    then start from its folder. Unlike `optional` ones, columns `if_present` may have lookalikes.
    """
    headed = [*required, *may_be_blank]
    suffix, aliases = path.suffix.lower(), aliases or {}
    if suffix in (".csv", ".tsv", ".txt"):
        rows = _delimited(path, headed, aliases)
    elif suffix == ".xlsx":
        rows = _workbook(path, headed, aliases)
    elif suffix in (".jsonl", ".ndjson"):
        rows = _json_lines(path)
    elif suffix in (".yaml", ".yml", ".json"):
        rows = _listed(path)
    elif suffix == ".parquet":
        rows = _parquet(path)
    else:
        kinds = ".csv, .tsv, .xlsx, .jsonl, .json, .yaml or .parquet"
        raise UserError(f"{shown(path)}: save it as {kinds}.")
    file = in_project(path, project) if project else shown(path)
    for row_name, row in rows:
        place = f"{file}, {row_name}"
        yield place, _record(place, row, required, [*optional, *may_be_blank], aliases, if_present)


def as_number(text: str) -> float | None:
    """Return a number with a decimal point or comma, or None. 1,000 may be either, so is None."""
    if re.fullmatch(r"[-+]?\d+(\.\d+|,\d{1,2}|,\d{4,})?([eE][-+]\d\d)?", text := text.strip()):
        return float(text.replace(",", "."))
    return None


def _columns(names: Iterable[object], aliases: Mapping[str, str]) -> list[str]:
    """Return column names in snake case, with an alias replaced where its column is absent."""
    columns = ["_".join(str(name).lower().split()) for name in names]
    for index, name in enumerate(columns):
        if aliases.get(name, name) not in columns:
            columns[index] = aliases[name]
    return columns


def _record(
    place: str,
    row: Any,
    required: Sequence[str],
    optional: Sequence[str],
    aliases: Mapping[str, str],
    if_present: Sequence[str],
) -> dict[str, Any]:
    if not isinstance(row, dict):
        raise UserError(f"{place}: expected a record with {' and '.join(required)}.")
    row = dict(zip(_columns(row, aliases), row.values(), strict=True))
    for name in (*required, *optional):
        if isinstance(row.get(name), Unreadable):
            raise UserError(f"{place}: '{name}' {row[name]}.")
    cells = {name: _trimmed(value) for name, value in row.items()}
    filled = {name: value for name, value in cells.items() if value not in (None, "")}
    for name in required:
        if name not in filled:
            raise UserError(f"{place}: '{name}' is empty or absent. Fill it in, or remove the row.")
    unused = tuple(name for name in filled if name not in (*required, *optional))
    for name in optional:
        if name not in row and (near := _near_miss(name, unused)):
            raise UserError(
                f"{place}: '{near}' would not be read. Rename it to '{name}', "
                "or to something unlike that if it is not meant to be."
            )
    return {name: filled[name] for name in (*required, *optional, *if_present) if name in filled}


def _trimmed(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    indented = _INDENTED.fullmatch(value)
    return indented[1].rstrip() if indented else value.strip()


@lru_cache(maxsize=64)
def _near_miss(name: str, columns: tuple[str, ...]) -> str | None:
    """Return the column that looks like a misspelling of `name`. `id` is too short to tell."""
    near = difflib.get_close_matches(name, columns, n=1, cutoff=0.76)
    return near[0] if near and len(name) > 2 else None


def _delimited(path: Path, required: Sequence[str], aliases: Mapping[str, str]) -> Rows:
    lines = io.StringIO(read_text(path)).readlines()
    start, delimiter, header = _find_header(path, lines, required, aliases)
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
            if _holds_data(cells, header, aliases):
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


def _find_header(
    path: Path, lines: list[str], required: Sequence[str], aliases: Mapping[str, str]
) -> tuple[int, str, list[str]]:
    """Return the number, delimiter and columns of the first line with every required column."""
    for number, line in enumerate(lines[:_HEADER_WITHIN], start=1):
        headers = {}
        for delimiter in ",\t;|":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if header := _header(f"{shown(path)}, line {number}", cells, required, aliases):
                headers[delimiter] = header
        if headers:
            return number, *max(headers.items(), key=lambda found: len(found[1]))
    raise _no_header(path, required)


def _header(
    place: str, cells: list[str], required: Sequence[str], aliases: Mapping[str, str]
) -> list[str] | None:
    header = _columns(cells, aliases)
    if not (any(header) and all(name in header for name in required)):
        return None
    if twice := [name for name in header if name and header.count(name) > 1]:
        raise UserError(f"{place}: two columns are '{twice[0]}'.")
    return header


def _holds_data(cells: list[str], header: list[str], aliases: Mapping[str, str]) -> bool:
    """Return False for a blank row, and for a repeat of the header."""
    return any(cell.strip() for cell in cells) and _columns(cells, aliases) != header


def _no_header(path: Path, required: Sequence[str]) -> UserError:
    return UserError(f"{shown(path)}: add a header row with the columns {' and '.join(required)}.")


def _workbook(path: Path, required: Sequence[str], aliases: Mapping[str, str]) -> Rows:
    """Yield the rows of the one sheet that has the required columns."""
    found = {}
    for name, rows in read_sheets(path):
        for number, cells in enumerate(rows[:_HEADER_WITHIN], start=1):
            if header := _header(f"{shown(path)}, row {number}", cells, required, aliases):
                found[name] = header, list(enumerate(rows, start=1))[number:]
                break
    if not found:
        raise _no_header(path, required)
    if len(found) > 1:
        raise UserError(f"{shown(path)}: the sheets {' and '.join(found)} all fit. Keep one.")
    [(header, numbered)] = found.values()
    for number, cells in numbered:
        if _holds_data(cells, header, aliases):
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
    return value if isinstance(value, bytes) else str(value)  # the settings decode bytes
