"""The format of one store file, which docs/store.md describes."""

import hashlib
import io
import json
import logging
from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from mirrorlab.config.files import shown
from mirrorlab.errors import UserError

VERSION = 1
_USUAL_RECORD = 16_384
"""Bytes. Naming the buffer's size also spares each read two calls to the system."""
_RECORD_FIELDS = {"key", "time", "request", "reply", "model_version", "usage", "cost_usd", "notes"}

log = logging.getLogger(__name__)


class Entry(NamedTuple):
    """Where a line lies. Entries sort earliest first."""

    time: datetime
    digest: str
    path: Path
    offset: int
    key: str

    def read(self) -> dict[str, Any]:
        try:
            with self.path.open("rb", buffering=_USUAL_RECORD) as file:
                file.seek(self.offset)
                record: dict[str, Any] = json.loads(file.readline().decode())
            if record["key"] == self.key:
                return record
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            pass
        raise UserError(
            f"{shown(self.path)} was removed or changed during the run. Restore it, as with "
            "`git stash pop`, then run the same command."
        )


class Reader:
    """Follows one file as it grows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_empty = False
        self._offset = 0
        self._lines = 0

    def has_grown(self) -> bool:
        return self.path.stat().st_size > self._offset

    def new_items(
        self, warn: bool, appended: bytes | None = None
    ) -> Iterator[tuple[dict[str, Any], Entry]]:
        """Yield each new line that has a key. `appended` spares reading what was just written."""
        if appended is not None:
            yield from self._items(io.BytesIO(appended), warn)
            return
        with self.path.open("rb", buffering=_USUAL_RECORD) as file:
            file.seek(self._offset)
            yield from self._items(file, warn)
            self.is_empty = not file.tell()

    def _items(self, lines: BinaryIO, warn: bool) -> Iterator[tuple[dict[str, Any], Entry]]:
        for line in lines:
            try:
                parsed = self._parse(line) if line.strip() else None
            except (ValueError, KeyError, TypeError):
                if line.endswith(b"\n") or not (self._offset or line.startswith(b"{")):
                    raise UserError(
                        f"{shown(self.path)}, line {self._lines + 1} is damaged. Restore the file "
                        "from a copy, or delete that line to give its response up."
                    ) from None
                if warn:
                    log.warning("%s ends in a torn record, which is skipped.", shown(self.path))
                return
            self._offset += len(line)
            self._lines += line.endswith(b"\n")
            if parsed:
                yield parsed

    def _parse(self, line: bytes) -> tuple[dict[str, Any], Entry] | None:
        item = json.loads(line)
        if item["type"] == "header" and item["version"] > VERSION:
            raise UserError(
                f"{shown(self.path)} has store format {item['version']}, and this mirrorlab reads "
                f"format {VERSION}. Upgrade mirrorlab."
            )
        if item["type"] == "response":
            if not item.keys() >= _RECORD_FIELDS:
                raise ValueError
            item["cost_usd"] = float(item["cost_usd"])
        elif item["type"] not in ("withdrawal", "choice"):
            return None
        time = datetime.fromisoformat(item["time"]).astimezone(UTC)
        digest = hashlib.sha256(line.strip()).hexdigest()
        return item, Entry(time, digest, self.path, self._offset, item["key"])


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
