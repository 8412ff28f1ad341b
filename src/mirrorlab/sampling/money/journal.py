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
    """The shared events. Use its other methods within `locked`."""

    def __init__(self, folder: Path, job: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        if not (ignore := folder / ".gitignore").exists():
            ignore.write_text("*\n")
        self.folder, self._job = folder, job
        self._lock = (folder / "lock").open("a")
        self.alive = FileLock(folder / f"{job}.alive")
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

    def new_events(self) -> list[list[Any]]:
        """Return the events that others have added since the last call."""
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
        """Replace all events with this one. No other job may be alive."""
        line, fresh = json.dumps(event).encode() + b"\n", self._path.with_suffix(".new")
        fresh.write_bytes(line)
        fresh.replace(self._path)
        self._offset = len(line)

    def living_jobs(self) -> set[str]:
        """Return the jobs that are alive, and remove what dead ones left behind."""
        living = set()
        for path in self.folder.glob("*.alive"):
            if path.stem == self._job and self.alive.is_locked:
                living.add(self._job)
                continue
            try:
                with FileLock(path, blocking=False):
                    path.unlink(missing_ok=True)
                    path.with_suffix(".spare").unlink(missing_ok=True)
            except Timeout:
                living.add(path.stem)
        return living
