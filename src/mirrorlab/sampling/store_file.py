"""The format of one store file, which docs/store.md describes."""

import hashlib
import json
import logging
import os
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from mirrorlab.config.files import shown
from mirrorlab.errors import UserError
from mirrorlab.sampling.request import Request

VERSION = 1
ROLL_OVER_BYTES = 20_000_000
_USUAL_RECORD = 16_384
"""Bytes. Naming the buffer's size also spares each read two calls to the system."""
_HEADER: dict[str, Any] = {"type": "header", "format": "mirrorlab-store", "version": VERSION}
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_RECORD_FIELDS = {"key", "time", "request", "reply", "model_version", "usage", "cost_usd", "notes"}

log = logging.getLogger(__name__)


class Entry(NamedTuple):
    """Where a record lies. Entries sort earliest first."""

    time: datetime
    digest: str
    path: Path
    offset: int
    key: str

    def read(self) -> dict[str, Any]:
        with self.path.open("rb", buffering=_USUAL_RECORD) as file:
            file.seek(self.offset)
            record: dict[str, Any] = json.loads(file.readline())
        return record


class Reader:
    """Follows one file as it grows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._offset = 0
        self._lines = 0

    def new_items(self, warn: bool) -> Iterator[tuple[dict[str, Any], Entry | None]]:
        """Yield each new line, and where it lies if it is a response."""
        if self.path.stat().st_size <= self._offset:
            return
        with self.path.open("rb") as file:
            file.seek(self._offset)
            for line in file:
                try:
                    parsed = self._parse(line) if line.strip() else None
                except (ValueError, KeyError, TypeError):
                    if line.endswith(b"\n"):
                        raise UserError(
                            f"{shown(self.path)}, line {self._lines + 1} is damaged. Restore the "
                            "file from a copy, or delete that line to sample its response again."
                        ) from None
                    if warn:
                        log.warning("%s ends in a torn record, which is skipped.", shown(self.path))
                    return
                self._offset += len(line)
                self._lines += line.endswith(b"\n")
                if parsed:
                    yield parsed

    def _parse(self, line: bytes) -> tuple[dict[str, Any], Entry | None]:
        item = json.loads(line)
        if item["type"] == "header" and item["version"] > VERSION:
            raise UserError(
                f"{shown(self.path)} has store format {item['version']}, and this mirrorlab reads "
                f"format {VERSION}. Upgrade mirrorlab."
            )
        if item["type"] != "response":
            return item, None
        if not item.keys() >= _RECORD_FIELDS:
            raise ValueError
        item["cost_usd"] = float(item["cost_usd"])
        time = datetime.fromisoformat(item["time"]).astimezone(UTC)
        digest = hashlib.sha256(line.strip()).hexdigest()
        return item, Entry(time, digest, self.path, self._offset, item["key"])


class Writer:
    """Appends to files that no other writer touches."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name
        self._file: Any = None
        self._path = folder
        self._count = 0
        self._parts: dict[str, int] = {}

    def append(self, request: Request, response: dict[str, Any]) -> Path:
        """Hands the record to the operating system before returning the file's path."""
        now = datetime.now(UTC)
        record = {"type": "response", "key": request.key, "time": now.isoformat()}
        data = self._encode(record, request, response) if self._file else b""
        try:
            if not self._file or self._file.tell() + len(data) > ROLL_OVER_BYTES:
                self._roll_over(now)
                data = _line(_HEADER) + self._encode(record, request, response)
            while data:
                data = data[self._file.write(data) :]
        except OSError:
            self._file = None  # nothing may follow a torn record
            raise
        return self._path

    def withdraw(self, entries: Iterable[Entry], reason: str) -> Path:
        """Write a file which says that these records are no longer to be used."""
        self._roll_over(datetime.now(UTC))
        items: list[dict[str, Any]] = [
            {"type": "withdrawal", "key": entry.key, "digest": entry.digest, "reason": reason}
            for entry in entries
        ]
        self._file.write(b"".join(map(_line, [_HEADER, *items])))
        self.close()
        return self._path

    def close(self) -> None:
        if self._file:
            os.fsync(self._file.fileno())
            self._file.close()
            self._file = None

    def _roll_over(self, now: datetime) -> None:
        self.close()
        self._folder.mkdir(parents=True, exist_ok=True)
        self._count += 1
        self._parts = {}
        self._path = self._folder / f"{now:%Y%m%dT%H%M%SZ}-{self._name}-{self._count}.jsonl"
        self._file = self._path.open("xb", buffering=0)

    def _encode(self, record: dict[str, Any], request: Request, response: dict[str, Any]) -> bytes:
        lines = []

        def part(value: dict[str, Any]) -> int:
            text = json.dumps(value)
            if text not in self._parts:
                self._parts[text] = len(self._parts)
                lines.append(_line({"type": "part", "id": self._parts[text], "value": value}))
            return self._parts[text]

        stored = request.identity()
        for name in ("messages", "tools"):
            stored[name] = list(map(part, stored[name]))
        return b"".join([*lines, _line(record | {"request": stored} | response)])


def read_whole(path: Path) -> Iterator[dict[str, Any]]:
    """Every complete record of a file, with its messages and tools put back in its request."""
    parts = {}
    with path.open("rb") as file:
        for line in filter(bytes.strip, file):
            try:
                item = json.loads(line)
            except ValueError:
                if line.endswith(b"\n"):
                    raise
                return
            if item["type"] == "part":
                parts[item["id"]] = item["value"]
            elif item["type"] == "response":
                for name in ("messages", "tools"):
                    item["request"][name] = [parts[number] for number in item["request"][name]]
                yield item


def _line(item: dict[str, Any]) -> bytes:
    # backslashreplace writes half a surrogate pair as the JSON escape that it came from.
    return _ENCODER.encode(item).encode(errors="backslashreplace") + b"\n"


def excerpt(path: Path, offsets: Collection[int]) -> bytes:
    """A valid file of the records at these offsets, each line as it was written."""
    lines, needed, offset = [], set(), 0
    with path.open("rb") as file:
        for line in file:
            if line.strip() and (offset in offsets or line.endswith(b"\n")):
                item = json.loads(line)
                if item["type"] != "response":
                    lines.append((item.get("id"), line))
                elif offset in offsets:
                    needed |= {*item["request"]["messages"], *item["request"]["tools"]}
                    lines.append((None, line))
            offset += len(line)
    return b"".join(line for part, line in lines if part is None or part in needed)
