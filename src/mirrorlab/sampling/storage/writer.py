"""Appending to store files that no other writer touches."""

import json
import os
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

from mirrorlab.sampling.request import Request
from mirrorlab.sampling.store_file import VERSION

ROLL_OVER_BYTES = 20_000_000
_HEADER: dict[str, Any] = {"type": "header", "format": "mirrorlab-store", "version": VERSION}
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))

Written = list[tuple[str, bytes]]
"""Each file that has grown, and by what."""


class Writer:
    """It opens its file by name for each record, and closes it again.

    That shows at once if git or a person has taken the file away, and makes NFS share the record.
    """

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name
        self._path, self._size, self._count = "", 0, 0
        self._kept: BinaryIO | None = None
        """The file, kept open so that its records can be saved if it is deleted."""
        self._parts: dict[str, int] = {}
        self._written: Written = []

    def append(self, request: Request, response: dict[str, Any]) -> None:
        """Hand the record to the operating system."""
        record = {"type": "response", "key": request.key, "time": datetime.now(UTC).isoformat()}
        try:
            data = self._encode(record, request, response) if self._kept else b""
            if not self._kept or self._size + len(data) > ROLL_OVER_BYTES:
                self.close()
                self._parts = {}
                self._start(_line(_HEADER) + self._encode(record, request, response))
            elif not self._extend(data):
                self._start(self._contents() + data)
        except OSError:
            self._kept = None  # nothing may follow a torn record
            raise

    def write_decisions(self, lines: Iterable[dict[str, Any]]) -> None:
        """Write a file of withdrawals or choices."""
        time = {"time": datetime.now(UTC).isoformat()}
        self._start(b"".join([_line(_HEADER), *(_line(one | time) for one in lines)]))
        self.close()

    def take_written(self) -> Written:
        written, self._written = self._written, []
        return written

    def close(self) -> None:
        if self._kept and not self._extend(b""):
            self._start(self._contents())
        if self._kept:
            os.fsync(self._kept.fileno())
            self._kept.close()
            self._kept = None

    def _extend(self, data: bytes) -> bool:
        """Append, unless the file is no longer the one that this wrote."""
        assert self._kept
        try:
            file = os.open(self._path, os.O_WRONLY | os.O_APPEND)
        except FileNotFoundError:
            return False
        try:
            if not os.path.sameopenfile(file, self._kept.fileno()):
                return False
            if os.lseek(file, 0, os.SEEK_END) != self._size:
                return False
            rest = data
            while rest:
                rest = rest[os.write(file, rest) :]
        finally:
            os.close(file)
        self._size += len(data)
        if data:
            self._written.append((self._path, data))
        return True

    def _contents(self) -> bytes:
        """Return all that was written to the file, wherever it is now."""
        assert self._kept
        data = os.pread(self._kept.fileno(), self._size, 0)
        if len(data) < self._size:  # it was emptied in place, so its parts are gone
            raise OSError(0, f"{self._path} was cut short during the run")
        return data

    def _start(self, data: bytes) -> None:
        """Begin a file. Its name is new, so that git can put back one that it took away."""
        self._folder.mkdir(parents=True, exist_ok=True)
        self._count += 1
        name = f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{self._name}-{self._count}.jsonl"
        draft = self._folder / f".{name}"
        try:
            draft.write_bytes(data)
            kept = draft.open("r+b")
            draft.rename(self._folder / name)
        finally:
            draft.unlink(missing_ok=True)
        if self._kept:
            self._kept.close()
        self._kept, self._path, self._size = kept, str(self._folder / name), len(data)
        self._written.append((self._path, data))

    def _encode(self, record: dict[str, Any], request: Request, response: dict[str, Any]) -> bytes:
        lines = []

        def part(value: dict[str, Any]) -> int:
            text = repr(value)
            if text not in self._parts:
                self._parts[text] = len(self._parts)
                lines.append(_line({"type": "part", "id": self._parts[text], "value": value}))
            return self._parts[text]

        stored = request.identity()
        for name in ("messages", "tools"):
            stored[name] = list(map(part, stored[name]))
        return b"".join([*lines, _line(record | {"request": stored} | response)])


def _line(item: dict[str, Any]) -> bytes:
    # backslashreplace writes half a surrogate pair as the JSON escape that it came from.
    return _ENCODER.encode(item).encode(errors="backslashreplace") + b"\n"
