"""Which of the jobs that share a store are alive.

Each job locks a file of its own for as long as it lives, which shows the others when it has been
killed. It also keeps rewriting a second file, which shows where a lock does not reach other nodes.
"""

import itertools
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from mirrorlab.config.files import shown
from mirrorlab.errors import UserError

BEAT_SECONDS = 0.25
_BEATS_TO_WAIT = 6


class Presence:
    def __init__(self, folder: Path, job: str) -> None:
        self._folder, self._job = folder, job
        self._lock = FileLock(folder / f"{job}.alive")
        self._has_left = threading.Event()
        self._heart = threading.Thread(target=self._beat, daemon=True)

    def join(self) -> None:
        self._lock.acquire()
        (self._folder / f"{self._job}.pulse").touch()
        self._heart.start()

    def leave(self) -> None:
        self._has_left.set()
        if self._heart.is_alive():
            self._heart.join()
        self._lock.release()
        self._tidy(self._job)

    def living(self, known: Iterable[str]) -> set[str]:
        """Return the jobs that are alive, and remove what dead ones left behind.

        `known` names jobs that a listing of the folder may not show yet.
        """
        jobs = {*known, *(path.stem for path in self._folder.glob("*.alive"))}
        living = set(filter(self._holds_its_lock, jobs))
        pulses = {job: self._pulse(job) for job in jobs - living}
        if any(pulse is not None for pulse in pulses.values()):
            time.sleep(_BEATS_TO_WAIT * BEAT_SECONDS)
        for job, pulse in pulses.items():
            if self._pulse(job) not in (pulse, None):
                raise no_locks(
                    self._folder, "another job is at work, and its lock is not seen here"
                )
            self._tidy(job)
        return living

    def _holds_its_lock(self, job: str) -> bool:
        if job == self._job:
            return self._lock.is_locked
        try:
            with FileLock(self._folder / f"{job}.alive", blocking=False):
                return False
        except Timeout:
            return True

    def _pulse(self, job: str) -> bytes | None:
        try:
            return (self._folder / f"{job}.pulse").read_bytes()
        except FileNotFoundError:
            return None

    def _beat(self) -> None:
        for count in itertools.count():
            with suppress(OSError), (self._folder / f"{self._job}.pulse").open("r+") as file:
                file.write(str(count))
            if self._has_left.wait(BEAT_SECONDS):
                return

    def _tidy(self, job: str) -> None:
        for suffix in ("alive", "pulse", "spare"):
            (self._folder / f"{job}.{suffix}").unlink(missing_ok=True)


def no_locks(folder: Path, reason: str) -> UserError:
    return UserError(
        f"Locks do not hold in {shown(folder)} ({reason}), so jobs cannot share the budget, and "
        "this one buys nothing. Use a file system with shared locks, as Lustre has under `flock`, "
        "or run all jobs on one node with the store on its own disk."
    )
