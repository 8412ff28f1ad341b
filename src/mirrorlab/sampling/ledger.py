"""Calls in flight, across all jobs that share a store.

A hold does two things. It claims a key, so that two jobs buy it once, and it reserves the call's
worst-case cost, so that together they stay within the budget. The ledger is a locked journal of
holds. Each job also locks a file of its own for as long as it lives, which shows the others when
it has been killed.
"""

import asyncio
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from mirrorlab.config.files import shown
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.store import Store

_POLL_SECONDS = 0.05


class Hold(NamedTuple):
    owner: str
    model: str
    key: str
    usd: float


class Ledger:
    def __init__(self, store: Store, budget_usd: float) -> None:
        self._store, self._budget, self._me = store, budget_usd, store.writer_name
        self._folder = store.root / ".ledger"
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / ".gitignore").write_text("*\n")
        self._journal = self._folder / "journal"
        self._lock = FileLock(self._folder / "lock", poll_interval=0.002)
        self._offset = 0
        self._holds: dict[tuple[str, str], Hold] = {}
        self._unsettled = 0.0
        """Reserved for calls that were sent and never answered, which may have been billed."""
        self._alive = FileLock(self._folder / f"{self._me}.alive")
        with self._locked():
            self._compact_if_alone()
            self._alive.acquire()
            store.refresh()

    async def hold(self, model: str, key: str, usd: float, check: Callable[[], None]) -> bool:
        """Wait for the key and the money. False if another job has stored the response.

        `check` is called before each try, and raises to give up.
        """
        while True:
            check()
            with self._locked():
                if self._store.find(model, key):
                    return False
                if (model, key) not in self._holds and self._affords(usd):
                    self._write("hold", self._me, model, key, usd)
                    return True
                self._bury_the_dead()
            await asyncio.sleep(_POLL_SECONDS)

    def release(self, model: str, key: str, maybe_billed: bool = False) -> None:
        with self._locked():
            self._write("forfeit" if maybe_billed else "release", *self._holds[model, key])

    def close(self) -> None:
        with self._locked():
            self._alive.release()
            self._compact_if_alone()

    def _affords(self, usd: float) -> bool:
        if not usd:
            return True
        spent = self._store.spent() + self._unsettled
        in_flight = sum(hold.usd for hold in self._holds.values())
        if spent + in_flight + usd <= self._budget:
            return True
        if in_flight:
            return False
        unsettled = (
            f" Of that, ${self._unsettled:.4f} is set aside for calls that were cut off and may "
            f"have been billed; deleting {shown(self._folder)} between runs writes it off."
        )
        raise Halt(
            f"The next call could cost ${usd:.4f}, and budget_usd is {self._budget:g} with "
            f"${spent:.4f} spent.{unsettled if self._unsettled else ''} Raise budget_usd in the "
            "configuration, or pass --config budget_usd=X."
        )

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._lock:
            with self._journal.open("a+b") as file:
                file.seek(self._offset)
                *lines, torn = file.read().split(b"\n")
                self._offset = file.tell() - len(torn)
                if torn:
                    file.truncate(self._offset)
            for line in lines:
                self._apply(*json.loads(line))
            if lines:  # a job stores its record before it releases the hold
                self._store.refresh()
            yield

    def _write(self, *event: Any) -> None:
        with self._journal.open("ab") as file:
            file.write(json.dumps(event).encode() + b"\n")
            self._offset = file.tell()
        self._apply(*event)

    def _apply(self, action: str, owner: str, model: str, key: str, usd: float) -> None:
        if action == "hold":
            self._holds[model, key] = Hold(owner, model, key, usd)
        else:
            self._holds.pop((model, key), None)
            self._unsettled += usd if action == "forfeit" else 0

    def _living(self) -> set[str]:
        living = set()
        for path in self._folder.glob("*.alive"):
            if path.stem == self._me and self._alive.is_locked:
                living.add(self._me)
                continue
            try:
                with FileLock(path, blocking=False):
                    path.unlink(missing_ok=True)
            except Timeout:
                living.add(path.stem)
        return living

    def _bury_the_dead(self) -> set[str]:
        """End the holds of jobs that are gone, and return the jobs that are not."""
        living = self._living()
        if orphans := [hold for hold in self._holds.values() if hold.owner not in living]:
            self._store.refresh()
        for hold in orphans:
            self._write("release" if self._store.find(hold.model, hold.key) else "forfeit", *hold)
        return living

    def _compact_if_alone(self) -> None:
        if not self._bury_the_dead():
            line = json.dumps(["forfeit", "", "", "", self._unsettled]).encode() + b"\n"
            fresh = self._journal.with_suffix(".new")
            fresh.write_bytes(line)
            fresh.replace(self._journal)
            self._offset = len(line)
