"""An append-only list of events that all jobs on a store share."""

import fcntl
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mirrorlab.config.files import shown
from mirrorlab.errors import UserError
from mirrorlab.sampling.money.presence import no_locks


class Journal:
    """The shared events. Use its other methods within `locked`."""

    def __init__(self, folder: Path) -> None:
        if not (ignore := folder / ".gitignore").exists():
            ignore.write_text("*\n")
        self.folder = folder
        self._lock = (folder / "lock").open("a")
        self._path = folder / "journal"
        self._file = -1
        self._inode: int | None = None
        self._offset = 0

    @contextmanager
    def locked(self) -> Iterator[list[list[Any]]]:
        """Give the events that others have added since the last time.

        The file is opened and closed within the lock, which is when NFS shares its changes.
        """
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX)
        except OSError as error:
            raise no_locks(self.folder, str(error.strerror)) from None
        try:
            self._open()
            try:
                yield self._new_events()
            finally:
                os.close(self._file)
        finally:
            fcntl.flock(self._lock, fcntl.LOCK_UN)

    def close(self) -> None:
        self._lock.close()

    def add(self, *event: Any) -> None:
        rest = _lines([event])
        size = len(rest)
        while rest:
            rest = rest[os.write(self._file, rest) :]
        self._offset += size

    def restart(self, events: Iterable[Sequence[Any]]) -> None:
        """Replace all events with these. No other job may be alive."""
        data, fresh = _lines(events), self._path.with_suffix(f".{os.getpid()}")
        fresh.write_bytes(data)
        fresh.replace(self._path)
        os.close(self._file)
        self._inode, self._offset = None, len(data)
        self._open()

    def _open(self) -> None:
        create = os.O_CREAT if self._inode is None else 0
        try:
            self._file = os.open(self._path, os.O_RDWR | os.O_APPEND | create, 0o666)
        except FileNotFoundError:
            raise self._removed() from None
        if self._inode is None:
            self._inode = os.fstat(self._file).st_ino

    def _new_events(self) -> list[list[Any]]:
        state = os.fstat(self._file)
        if state.st_ino != self._inode or state.st_size < self._offset:
            raise self._removed()
        if state.st_size == self._offset:
            return []
        data = os.pread(self._file, state.st_size - self._offset, self._offset)
        *lines, torn = data.split(b"\n")
        self._offset += len(data) - len(torn)
        if torn:
            os.ftruncate(self._file, self._offset)
        return list(map(json.loads, lines))

    def _removed(self) -> UserError:
        return UserError(
            f"{shown(self._path)} was removed or replaced during the run, so the budget cannot be "
            "held. Every response is kept. Run the same command again."
        )


def _lines(events: Iterable[Sequence[Any]]) -> bytes:
    return "".join(f"{json.dumps(event)}\n" for event in events).encode()
