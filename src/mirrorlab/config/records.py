"""The one reader for users' lists of records: CSV, TSV, JSON Lines, JSON and YAML."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from mirrorlab.config.files import read_text, shown
from mirrorlab.config.yaml_text import read_yaml
from mirrorlab.errors import UserError

Rows = Iterator[tuple[str, Any]]


def read_records(
    path: Path, required: Sequence[str], optional: Sequence[str] = ()
) -> list[dict[str, Any]]:
    """The named columns of each record. Values stay text; other columns are ignored."""
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv", ".txt"):
        rows = _delimited(path, required)
    elif suffix in (".jsonl", ".ndjson"):
        rows = _json_lines(path)
    elif suffix in (".yaml", ".yml", ".json"):
        rows = _listed(path)
    else:
        raise UserError(f"{shown(path)}: save it as .csv, .tsv, .jsonl, .json or .yaml.")
    return [_record(f"{shown(path)}, {place}", row, required, optional) for place, row in rows]


def _record(place: str, row: Any, required: Sequence[str], optional: Sequence[str]) -> Any:
    if not isinstance(row, dict):
        raise UserError(f"{place}: expected a record with {' and '.join(required)}.")
    cells = {
        _column(name): value.strip() if isinstance(value, str) else value
        for name, value in row.items()
    }
    filled = {name: value for name, value in cells.items() if value not in (None, "")}
    for name in required:
        if name not in filled:
            raise UserError(f"{place}: '{name}' is empty or absent. Fill it in, or remove the row.")
    return {name: filled[name] for name in (*required, *optional) if name in filled}


def _column(name: object) -> str:
    return "_".join(str(name).lower().split())


def _delimited(path: Path, required: Sequence[str]) -> Rows:
    lines = io.StringIO(read_text(path)).readlines()
    start, delimiter, header = _find_header(path, lines, required)
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            place = f"line {start + reader.line_num}"
            if any(cell.strip() for cell in cells[len(header) :]):
                raise UserError(
                    f"{shown(path)}, {place}: more cells than columns. "
                    f"Put text that holds {delimiter!r} in double quotes."
                )
            if any(cell.strip() for cell in cells) and list(map(_column, cells)) != header:
                yield place, dict(zip(header, cells, strict=False))
    except csv.Error as error:
        place = f"line {start + reader.line_num}"
        raise UserError(f"{shown(path)}, {place}: {error}. Check the double quotes.") from None


def _find_header(
    path: Path, lines: list[str], required: Sequence[str]
) -> tuple[int, str, list[str]]:
    """The first line that names every required column, whatever stands above it."""
    for number, line in enumerate(lines[:50], start=1):
        for delimiter in ",\t;|":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            header = list(map(_column, cells))
            if all(name in header for name in required):
                if twice := [name for name in header if name and header.count(name) > 1]:
                    raise UserError(f"{shown(path)}, line {number}: two columns are '{twice[0]}'.")
                return number, delimiter, header
    raise UserError(f"{shown(path)}: add a header row with the columns {' and '.join(required)}.")


def _json_lines(path: Path) -> Rows:
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip():
            yield f"line {number}", _parse_json(path, line, number)


def _listed(path: Path) -> Rows:
    is_json = path.suffix.lower() == ".json"
    rows = _parse_json(path, read_text(path), 1) if is_json else read_yaml(path)
    if not isinstance(rows, list):
        raise UserError(f"{shown(path)}: expected a list of records at the top of the file.")
    for number, row in enumerate(rows, start=1):
        yield f"record {number}", row


def _parse_json(path: Path, text: str, first_line: int) -> Any:
    try:
        return json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise UserError(f"{shown(path)}, line {line}: not valid JSON: {error.msg}.") from None
