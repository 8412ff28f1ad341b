"""Inspect AI's logs, read without Inspect."""

import itertools
import json
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import Field

from mirrorlab.protocol import Reading, Row, Status, UserError, WholeTable, snake_case

from .importer_layout import Answer, Layout, Source, status_after
from .importer_tables import flattened, messages_of, text_of

_ROLES = {"probe": ["id"], "text": ["input"], "replicate": ["epoch"]}
_ZSTD = 93
"""Its number among the methods of a zip. Python reads it only from 3.14."""
_LENGTHS = struct.Struct("<26xHH")
"""A member's own header, which ends with the lengths of the two fields before its data."""
_MOST_BYTES = 1_000_000_000
_ATTACHED = "attachment://"


class _Dataset(Row):
    sample_ids: list[int | str] | None = None


class _Config(Row):
    epochs: int | None = None


class _Eval(Row):
    model: str
    task: str
    task_id: str = ""
    created: str = ""
    task_args: dict[str, Any] = {}
    dataset: _Dataset = Field(default_factory=_Dataset)
    config: _Config = Field(default_factory=_Config)


class _Header(Row):
    eval: _Eval


class _Choice(Row):
    message: dict[str, Any]
    stop_reason: str = ""


class _Output(Row):
    choices: list[_Choice] = []
    completion: str = ""
    error: Any = None


class _Score(Row):
    value: Any = None


class _Sample(Row):
    id: int | str
    epoch: int
    input: str | list[dict[str, Any]] = ""
    target: str | list[str] = ""
    messages: list[dict[str, Any]] = []
    output: _Output = Field(default_factory=_Output)
    scores: dict[str, _Score] | None = None
    metadata: dict[str, Any] | None = None
    attachments: dict[str, str] = {}
    error: Any = None
    limit: Any = None
    invalidation: Any = None


def read(path: Path, layout: Layout, reading: Reading) -> Source | None:
    """Return a log's samples, or None if the file is JSON of another kind."""
    name = reading.place(path)
    if path.suffix.lower() != ".eval":
        log = reading.value(path)
        if not (isinstance(log, dict) and "eval" in log):
            return None
        samples = enumerate(log.get("samples") or [], start=1)
        return _source(name, log, ((f"{name}, sample {n}", s) for n, s in samples), layout, reading)
    reading.include(path)
    try:
        with path.open("rb") as file, zipfile.ZipFile(file) as archive:
            names = dict.fromkeys(archive.namelist())  # a sample that was run again is there twice
            start = "header.json" if "header.json" in names else "_journal/start.json"
            members = (
                (f"{name}, {member}", _member(file, archive, member))
                for member in names
                if member.startswith("samples/") and member.endswith(".json")
            )
            return _source(name, _member(file, archive, start), members, layout, reading)
    except (zipfile.BadZipFile, KeyError, OSError, EOFError, struct.error, zlib.error) as error:
        raise UserError(f"{name} is damaged, or no log of Inspect AI: {error}") from None


def _member(file: BinaryIO, archive: zipfile.ZipFile, name: str) -> Any:
    member = archive.getinfo(name)
    if member.file_size > _MOST_BYTES:
        raise zipfile.BadZipFile(f"{name} has more than {_MOST_BYTES:,} bytes.")
    try:
        is_zstd = member.compress_type == _ZSTD
        return json.loads(_from_zstd(file, member) if is_zstd else archive.read(member))
    except (ValueError, RuntimeError) as error:
        raise zipfile.BadZipFile(f"{name}: {error}") from None


def _from_zstd(file: BinaryIO, member: zipfile.ZipInfo) -> bytes:
    import pyarrow as pa

    file.seek(member.header_offset)
    file.seek(sum(_LENGTHS.unpack(file.read(_LENGTHS.size))), 1)
    packed = pa.BufferReader(file.read(member.compress_size))
    data: bytes = pa.CompressedInputStream(packed, "zstd").read(member.file_size)
    if zlib.crc32(data) != member.CRC:
        raise ValueError("its checksum is wrong.")
    return data


def _source(
    name: str, header: Any, samples: Iterable[tuple[str, Any]], layout: Layout, reading: Reading
) -> Source:
    parsed = reading.parse(name, header, _Header)
    reading.raise_problems()
    assert parsed
    about, answers = parsed.eval, []
    for place, value in samples:
        if sample := reading.parse(place, value, _Sample):
            try:
                answers.append(_answer(place, sample, about))
            except ValueError:
                reading.blame(place, "its messages should be a list of {role, content}.")
    if not answers:
        reading.note("Logs without samples", name)
    answers += _unwritten(name, about, answers)
    table = flattened(WholeTable.of(name, ((one.place, one.cells) for one in answers)))
    rows = zip(answers, table.rows, strict=True)
    answers = [one._replace(cells=cells) for one, (_, cells) in rows]
    # The samples of a log that failed at once have no metadata to look for.
    if not any(one.messages for one in answers):
        return Source(table, {}, [], about.model, about.task_id, about.created)
    roles = layout.roles(table, _ROLES)
    if "answer" in roles:
        answers = [one._replace(text=one.cells.get(roles["answer"], "")) for one in answers]
    return Source(table, roles, answers, about.model, about.task_id, about.created)


def _answer(place: str, sample: _Sample, about: _Eval) -> Answer:
    def whole(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: whole(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(whole, value))
        is_attached = isinstance(value, str) and value.startswith(_ATTACHED)
        return sample.attachments.get(value[len(_ATTACHED) :], value) if is_attached else value

    given = whole(sample.input)
    asked = messages_of([{"role": "user", "content": given}] if isinstance(given, str) else given)
    messages = messages_of(whole(sample.messages)) or asked
    last = whole(sample.output.choices[0].message) if sample.output.choices else {}
    text: str | None = whole(sample.output.completion) or text_of(last.get("content"))
    if not text and last.get("tool_calls"):
        text = messages_of([last])[0]["content"]
    turns = [index for index, one in enumerate(messages) if one["role"] == "assistant"]
    if last and turns:
        messages = messages[: turns[-1]]
    questions = [one["content"] for one in asked if one["role"] == "user"]
    cells = _keys(about, sample.id, sample.epoch)
    target = sample.target
    cells["target"] = target[0] if isinstance(target, list) and len(target) == 1 else target
    cells["input"] = questions[-1] if questions else ""
    scores = {scorer: score.value for scorer, score in (sample.scores or {}).items()}
    for kind, further in (("score", scores), ("metadata", sample.metadata or {})):
        for key, value in further.items():
            is_taken = snake_case(key) in map(snake_case, cells)
            cells[f"{kind}.{key}" if is_taken else key] = value
    thinking = text_of(last.get("content"), "reasoning")
    return Answer(place, cells, messages, text, _status(sample), thinking)


def _keys(about: _Eval, sample: int | str, epoch: int) -> dict[str, Any]:
    keys = {"id": sample, "epoch": epoch, "model": about.model, "task": about.task}
    return keys | {"task_args": about.task_args}


def _status(sample: _Sample) -> Status:
    if sample.error or sample.output.error:
        return "missing"
    if sample.invalidation:
        return "invalid"
    if sample.limit:
        return "truncated"
    return status_after(sample.output.choices[0].stop_reason) if sample.output.choices else "ok"


def _unwritten(name: str, about: _Eval, answers: list[Answer]) -> Iterator[Answer]:
    """Yield the samples that a run planned and did not reach."""
    written = {(str(one.cells["id"]), int(one.cells["epoch"])) for one in answers}
    epochs = range(1, (about.config.epochs or 1) + 1)
    for sample, epoch in itertools.product(about.dataset.sample_ids or [], epochs):
        if (str(sample), epoch) not in written:
            place = f"{name}, id {sample}, epoch {epoch}"
            yield Answer(place, _keys(about, sample, epoch), [], "", "missing")
