"""The columns of trials.parquet, and of the calls that labels.parquet holds too."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mirrorlab.protocol import Call, Transcript, Trial
from mirrorlab.sampling.reply import Reply

TEXT, WHOLE, REAL = pa.string(), pa.int64(), pa.float64()

_GROUP = 5000
_TOKENS = ["input", "output", "thinking", "cache_read", "cache_write"]
_USAGE = {f"{kind}_tokens": WHOLE for kind in _TOKENS} | {"cost_usd": REAL}
_TEXTS = ["key", "status", "text", "thinking", "model_id", "model_version", "finish_reason"]
_PLAIN = dict.fromkeys(_TEXTS, TEXT) | _USAGE | {"notes": pa.list_(TEXT)}
_AS_JSON = ["settings", "tool_calls", "logprobs"]
JSON_FIELDS = ["messages", *_AS_JSON]
CALLS = pa.list_(pa.struct(dict.fromkeys(["role", "step", "model", *JSON_FIELDS], TEXT) | _PLAIN))


class RowWriter:
    """Writes rows a group at a time, so that few are in memory."""

    def __init__(self, path: Path, columns: dict[str, Any]) -> None:
        self._schema = pa.schema(columns)
        self._file = pq.ParquetWriter(path, self._schema, compression="zstd")
        self._rows: list[dict[str, Any]] = []

    def add(self, rows: Iterable[dict[str, Any]]) -> None:
        for row in rows:
            self._rows.append(row)
            if len(self._rows) == _GROUP:
                self._flush()

    def close(self) -> None:
        self._flush()
        self._file.close()

    def _flush(self) -> None:
        if self._rows:
            self._file.write_table(pa.Table.from_pylist(self._rows, self._schema))
        self._rows = []


def write_rows(path: Path, columns: dict[str, Any], rows: Iterable[dict[str, Any]]) -> None:
    with closing(RowWriter(path, columns)) as writer:
        writer.add(rows)


def read_calls(paths: Iterable[Path], fields: Sequence[str]) -> Any:
    """A frame of some fields of every call in these files. The prompts are not read."""
    tables = []
    for path in paths:
        leaves = [f"calls.list.element.{name}" for name in fields]
        calls = pq.ParquetFile(path).read(leaves)["calls"].combine_chunks().flatten()
        tables.append(pa.Table.from_struct_array(calls))
    return pa.concat_tables(tables).to_pandas()


def read_rows(path: Path, columns: Sequence[str] | None = None) -> Iterator[dict[str, Any]]:
    for batch in pq.ParquetFile(path).iter_batches(500, columns=columns):
        yield from batch.to_pylist()


def trial_columns(factors: Iterable[str]) -> dict[str, Any]:
    return dict.fromkeys(["trial_id", "model", *factors], TEXT) | {"replicate": WHOLE}


def trial_keys(trial: Trial) -> dict[str, Any]:
    return {"trial_id": trial.id, "model": trial.model, "replicate": trial.replicate} | dict(
        trial.factors
    )


def call_row(call: Call) -> dict[str, Any]:
    return (
        {"role": call.role, "step": call.step, "model": call.model}
        | {"messages": json.dumps(call.messages)}
        | {name: getattr(call.reply, name) for name in _PLAIN}
        | {name: json.dumps(getattr(call.reply, name)) for name in _AS_JSON}
    )


def write_trials(path: Path, factors: Sequence[str], transcripts: Iterable[Transcript]) -> None:
    columns = trial_columns(factors) | {"status": TEXT, "answer": TEXT, "calls": CALLS}
    write_rows(path, columns | _USAGE | {"details": TEXT}, map(_trial_row, transcripts))


def read_trials(path: Path, factors: Sequence[str]) -> Iterator[Transcript]:
    for row in read_rows(path):
        trial = Trial(row["model"], {name: row[name] for name in factors}, row["replicate"])
        yield Transcript(trial, list(map(_call, row["calls"])), json.loads(row["details"]))


def _trial_row(transcript: Transcript) -> dict[str, Any]:
    replies = [call.reply for call in transcript.calls]
    return (
        trial_keys(transcript.trial)
        | {name: sum(getattr(reply, name) for reply in replies) for name in _USAGE}
        | {
            "status": transcript.status,
            "answer": (replies[-1].text or None) if replies else None,
            "calls": list(map(call_row, transcript.calls)),
            "details": json.dumps(transcript.details, sort_keys=True),
        }
    )


def _call(row: dict[str, Any]) -> Call:
    fields = {name: row[name] for name in _PLAIN} | {n: json.loads(row[n]) for n in _AS_JSON}
    return Call(
        row["role"], row["step"], row["model"], json.loads(row["messages"]), Reply(**fields)
    )


def without_texts(row: dict[str, Any], details: Collection[str] = ()) -> dict[str, Any]:
    """A trial or a verdict, with nothing that anyone said or was shown. Those `details` stay."""

    def blank(value: Any, empty: Any) -> Any:
        return json.dumps(empty) if isinstance(value, str) else empty

    kept = row | dict.fromkeys(row.keys() & {"answer", "reasoning"})
    kept |= dict.fromkeys(row.keys() & {"text", "thinking"}, "")
    kept |= {
        key: blank(row[key], []) for key in row.keys() & {"messages", "tool_calls", "logprobs"}
    }
    if isinstance(written := row.get("details"), str):
        kept["details"] = json.dumps({k: v for k, v in json.loads(written).items() if k in details})
    return kept | {
        key: list(map(without_texts, row[key])) for key in row.keys() & {"calls", "labels"}
    }
