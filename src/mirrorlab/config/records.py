"""The named columns of a user's file, in any of the formats."""

import difflib
import itertools
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from mirrorlab.config.files import in_project, shown
from mirrorlab.config.formats import Rows, Wanted, column_names, rows_of
from mirrorlab.config.workbook import Unreadable
from mirrorlab.errors import UserError

_INDENTED = re.compile(r"\n*((?:\t|  )[ \t]*\S+\s+\S.*)", re.DOTALL)
"""Text of several words whose first line is indented, as code is. Other cells are only padded."""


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
    aliases = aliases or {}
    rows = rows_of(path, Wanted([[name] for name in headed], aliases))
    file = in_project(path, project) if project else shown(path)
    for row_name, row in rows:
        place = f"{file}, {row_name}"
        yield place, _record(place, row, required, [*optional, *may_be_blank], aliases, if_present)


def as_number(text: str) -> float | None:
    """Return a number with a decimal point or comma, or None. 1,000 may be either, so is None."""
    if re.fullmatch(r"[-+]?\d+(\.\d+|,\d{1,2}|,\d{4,})?([eE][-+]\d\d)?", text := text.strip()):
        return float(text.replace(",", "."))
    return None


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
    row = dict(zip(column_names(row, aliases), row.values(), strict=True))
    for name in (*required, *optional):
        if isinstance(row.get(name), Unreadable):
            raise UserError(f"{place}: '{name}' {row[name]}.")
    cells = {name: trimmed(value) for name, value in row.items()}
    filled = {name: value for name, value in cells.items() if value not in (None, "")}
    for name in required:
        if name not in filled:
            raise UserError(f"{place}: '{name}' is empty or absent. Fill it in, or remove the row.")
    unused = tuple(name for name in filled if name not in (*required, *optional))
    for name in optional:
        if name not in row and (near := near_miss(name, unused)):
            raise UserError(
                f"{place}: '{near}' would not be read. Rename it to '{name}', "
                "or to something unlike that if it is not meant to be."
            )
    return {name: filled[name] for name in (*required, *optional, *if_present) if name in filled}


def trimmed(value: Any) -> Any:
    """Return a value without the space around it, but for an indent."""
    if not isinstance(value, str):
        return value
    indented = _INDENTED.fullmatch(value)
    return indented[1].rstrip() if indented else value.strip()


@lru_cache(maxsize=64)
def near_miss(name: str, columns: tuple[str, ...]) -> str | None:
    """Return the column that looks like a misspelling of `name`. `id` is too short to tell."""
    near = difflib.get_close_matches(name, columns, n=1, cutoff=0.76)
    return near[0] if near and len(name) > 2 else None
