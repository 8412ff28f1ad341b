"""An append-only list of events that all jobs on a store share, and which of those jobs live.

Each job locks a file of its own for as long as it lives, which shows the others when it has been
killed.
"""

import fcntl
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout


class Journal:
    """Its other methods are for use within `locked`."""

    def __init__(self, folder: Path, me: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        if not (ignore := folder / ".gitignore").exists():
            ignore.write_text("*\n")
        self.folder, self._me = folder, me
        self._lock = (folder / "lock").open("a")
        self.alive = FileLock(folder / f"{me}.alive")
        self._path = folder / "journal"
        self._offset = 0

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The lock that FileLock takes, on a file kept open: this runs twice for every call."""
        fcntl.flock(self._lock, fcntl.LOCK_EX)
        try:
            yield
        finally:
            fcntl.flock(self._lock, fcntl.LOCK_UN)

    def close(self) -> None:
        self._lock.close()

    def news(self) -> list[list[Any]]:
        """The events that others have added since the last call."""
        with self._path.open("a+b", buffering=0) as file:
            file.seek(self._offset)
            *lines, torn = file.read().split(b"\n")
            self._offset = file.tell() - len(torn)
            if torn:
                file.truncate(self._offset)
        return list(map(json.loads, lines))

    def add(self, *event: Any) -> None:
        with self._path.open("ab") as file:
            file.write(json.dumps(event).encode() + b"\n")
            file.flush()
            self._offset = file.tell()

    def restart(self, *event: Any) -> None:
        """With this one event. No other job may be alive."""
        line, fresh = json.dumps(event).encode() + b"\n", self._path.with_suffix(".new")
        fresh.write_bytes(line)
        fresh.replace(self._path)
        self._offset = len(line)

    def living(self) -> set[str]:
        """Removes what dead jobs left behind."""
        living = set()
        for path in self.folder.glob("*.alive"):
            if path.stem == self._me and self.alive.is_locked:
                living.add(self._me)
                continue
            try:
                with FileLock(path, blocking=False):
                    path.unlink(missing_ok=True)
                    path.with_suffix(".spare").unlink(missing_ok=True)
            except Timeout:
                living.add(path.stem)
        return living
