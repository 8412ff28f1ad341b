"""The columns of the Parquet files that hold calls, and reading and writing their rows.

Messages, settings, tool calls, logprobs and a trial's details are JSON in the files, and plain
Python values in a row.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from mirrorlab.results.arrow import as_table
from mirrorlab.results.files import with_folder

Row = dict[str, Any]

TEXT, WHOLE, REAL = pa.string(), pa.int64(), pa.float64()

_TOKENS = ["input", "output", "thinking", "cache_read", "cache_write"]
USAGE = {f"{kind}_tokens": WHOLE for kind in _TOKENS} | {"cost_usd": REAL}
_TEXTS = ["key", "status", "text", "thinking", "model_id", "model_version", "finish_reason"]
_AS_JSON = ["messages", "settings", "tool_calls", "logprobs"]
_LONG = ["text", "thinking", *_AS_JSON]
CALL_COLUMNS = dict.fromkeys(["role", "step", "model", *_AS_JSON, *_TEXTS], TEXT) | USAGE
CALL_COLUMNS["notes"] = pa.list_(TEXT)
_CALLS = pa.list_(pa.struct(CALL_COLUMNS))

_VERDICT = dict.fromkeys(["item", "judge", "rubric", "label", "status", "reasoning"], TEXT)
_VERDICT |= {"answer_digest": TEXT, "score": REAL, "scoring": TEXT, "calls": _CALLS}
LABEL_COLUMNS = {"trial_id": TEXT} | _VERDICT
CHECK_COLUMNS = {"expected": TEXT, "hard": TEXT} | _VERDICT

_ROWS_IN_A_GROUP = 5000
_TEXT_IN_A_GROUP = 32_000_000
"""Characters. Writing or reading a group takes a few times as many bytes."""
_SORTED = json.JSONEncoder(sort_keys=True)


def trial_columns(factors: Iterable[str], has_wordings: bool = False) -> Row:
    outcome = {"status": TEXT, "answer": TEXT, "calls": _CALLS}
    return _key_columns(factors, has_wordings) | outcome | USAGE | {"details": TEXT}


def score_columns(factors: Iterable[str], has_wordings: bool = False) -> Row:
    outcome = dict.fromkeys(["item", "cluster", "responses", "measure"], TEXT)
    return _key_columns(factors, has_wordings) | outcome | {"value": REAL, "status": TEXT}


def _key_columns(factors: Iterable[str], has_wordings: bool) -> Row:
    keys = dict.fromkeys(["trial_id", "model", *factors], TEXT) | {"replicate": WHOLE}
    return keys | ({"wording_id": TEXT} if has_wordings else {})


class Encoded(NamedTuple):
    """A row as a file holds it."""

    row: Row
    size: int
    """The length of its calls and details, beside which the rest is small."""


def encode(row: Row) -> Encoded:
    size = 0
    if "calls" in row:
        row = row | {"calls": [_with_json(call, json.dumps) for call in row["calls"]]}
        size += sum(len(call[name] or "") for call in row["calls"] for name in _LONG)
    if "details" in row:
        row = row | {"details": _SORTED.encode(row["details"])}
        size += len(row["details"])
    return Encoded(row, size)


class RowWriter:
    """Writes rows a group at a time, so that few are in memory."""

    def __init__(self, path: Path, columns: Row) -> None:
        self._schema = pa.schema(columns)
        self._file = pq.ParquetWriter(with_folder(path), self._schema, compression="zstd")
        self._rows: list[Row] = []
        self._size = 0

    def add(self, rows: Iterable[Encoded]) -> None:
        for row, size in rows:
            self._rows.append(row)
            self._size += size
            if len(self._rows) == _ROWS_IN_A_GROUP or self._size >= _TEXT_IN_A_GROUP:
                self._flush()

    def close(self) -> None:
        self._flush()
        self._file.close()

    def _flush(self) -> None:
        if self._rows:
            self._file.write_table(as_table(self._rows, self._schema))
        self._rows, self._size = [], 0


def write_rows(path: Path, columns: Row, rows: Iterable[Row]) -> None:
    write_encoded(path, columns, map(encode, rows))


def write_encoded(path: Path, columns: Row, rows: Iterable[Encoded]) -> None:
    with closing(RowWriter(path, columns)) as writer:
        writer.add(rows)


def read_rows(path: Path, columns: Sequence[str] | None = None) -> Iterator[Row]:
    """Yield the rows, with no more than one group of them in memory."""
    file = pq.ParquetFile(path)
    for group in range(file.num_row_groups):
        for batch in file.iter_batches(500, [group], columns):
            yield from map(_decoded, batch.to_pylist())


def read_of_trials(path: Path, ids: Collection[str]) -> list[Row]:
    """Return the rows of a few trials."""
    file = pq.ParquetFile(path)
    rows: list[Row] = []
    for group in range(file.num_row_groups):
        own = file.read_row_group(group, ["trial_id"])["trial_id"].to_pylist()
        if places := [place for place, name in enumerate(own) if name in ids]:
            rows += map(_decoded, file.read_row_group(group).take(places).to_pylist())
    return rows


def read_calls(paths: Iterable[Path], fields: Sequence[str]) -> Any:
    """Return a data frame of some fields of every call in these files. Prompts are not read."""
    tables = []
    for path in paths:
        leaves = [f"calls.list.element.{name}" for name in fields]
        calls = pq.ParquetFile(path).read(leaves)["calls"].combine_chunks().flatten()
        tables.append(pa.Table.from_struct_array(calls))
    return pa.concat_tables(tables).to_pandas()


def _decoded(row: Row) -> Row:
    if "calls" in row:
        row["calls"] = [_with_json(call, json.loads) for call in row["calls"]]
    if "details" in row:
        row["details"] = json.loads(row["details"])
    return row


def _with_json(call: Row, convert: Callable[[Any], Any]) -> Row:
    return call | {name: convert(call[name]) for name in _AS_JSON if name in call}


def without_texts(row: Row, details: Collection[str] = ()) -> Row:
    """Return a trial or a verdict with nothing that anyone said or was shown, but `details`."""
    kept = dict(row)
    if "details" in row:
        kept["answer"] = None
        kept["details"] = {key: value for key, value in row["details"].items() if key in details}
    else:
        kept["reasoning"] = None
    if "calls" in row:
        blank: Row = {"text": "", "thinking": "", "messages": [], "tool_calls": [], "logprobs": []}
        kept["calls"] = [call | blank for call in row["calls"]]
    if "labels" in row:
        kept["labels"] = [without_texts(verdict) for verdict in row["labels"]]
    return kept
