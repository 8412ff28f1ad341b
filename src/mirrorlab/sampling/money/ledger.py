"""Calls and batches in flight, across all jobs that share a store.

A hold does three things. It claims a key, so that two jobs buy it once. It reserves the call's
worst-case cost, so that together they stay within the budget. And it takes one of the model's
slots, so that together they keep to its limits.
"""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, Literal, NamedTuple

from mirrorlab.config.files import shown
from mirrorlab.errors import UserError
from mirrorlab.sampling.failures import Halt, Suspended
from mirrorlab.sampling.money.journal import Journal
from mirrorlab.sampling.money.presence import Presence
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.storage.bought import BOUGHT, LEDGER, keep_bought
from mirrorlab.sampling.storage.pending import Pending, PendingBatches
from mirrorlab.sampling.storage.soundness import require_writable
from mirrorlab.sampling.storage.store import Store

_POLL_SECONDS = 0.02
_HEARTBEAT_SECONDS = 1.0
"""How often a job that waits says so, and looks for jobs that have died."""
_LISTING_SECONDS = 600
"""How long another node's listing of a folder may lack a new file."""


class Hold(NamedTuple):
    owner: str
    model: str
    key: str
    usd: float


class Pace(NamedTuple):
    slots: float = math.inf
    """How many calls to the model all jobs together may have in flight."""
    gap: float = 0
    """Seconds from this call to the model's next."""
    risk: float = 0
    """What the call may cost if its reservation, which is unproven, does not hold."""


class Ledger:
    def __init__(self, store: Store, budget_usd: float) -> None:
        self._store, self._budget, self._job = store, budget_usd, store.writer_name
        require_writable(store.root / LEDGER)
        self._journal = Journal(store.root / LEDGER)
        self._presence = Presence(store.root / LEDGER, self._job)
        self._bought: list[tuple[str, str]] = []
        self._risks: dict[tuple[str, str], float] = {}
        self._jobs: set[str] = set()
        self._store_files: dict[str, dict[tuple[str, str], float]] = defaultdict(dict)
        """For each job, the model and name of each file that it writes, and when it said so."""
        self.files = PendingBatches(store.root)
        self._holds: dict[tuple[str, str], Hold] = {}
        self.unsettled = 0.0
        """Reserved for calls that were sent and never answered, which may have been billed."""
        self._batches: list[Pending] = []
        self._batched: dict[tuple[str, str], float] = {}
        self._batched_usd = 0.0
        self._next_call: dict[str, float] = defaultdict(float)
        self._waiting: dict[str, dict[str, float]] = defaultdict(dict)
        """When each job last lacked one of a model's slots."""
        self._queues: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._last_reaped = 0.0
        with self._locked():
            self._compact_if_alone()
            self._presence.join()
            self._write("join", self._job, "", "", 0.0)
        try:
            with self._locked():
                self._reap_dead_jobs()  # of two that start at once, one now sees the other
                store.refresh()
                self._read_batches()
        except UserError:
            self._presence.leave()
            raise

    async def hold(
        self,
        model: str,
        key: str,
        usd: float,
        check: Callable[[], None],
        pace: Callable[[], Pace] = Pace,
    ) -> bool:
        """Wait for the key, the money and a slot. False if another job has stored the response.

        `check` is called before each try, and `pace` once the store is current. Either raises to
        give up.
        """
        while True:
            # One call at a time polls, so that a job's calls go out in order.
            async with self._queues[model]:
                while True:
                    check()
                    if (state := self._try(model, key, usd, pace)) != "wait":
                        break
                    await asyncio.sleep(_POLL_SECONDS)
            if state != "claimed":
                return state == "held"
            await asyncio.sleep(5 * _POLL_SECONDS)

    def release(self, model: str, key: str, maybe_billed: bool = False) -> None:
        with self._locked():
            self._name_new_files()
            action = "forfeit" if maybe_billed else "release"
            if not maybe_billed and self._store.find(model, key):
                action = BOUGHT
            self._write(action, *self._holds[model, key])

    def forfeit(self, usd: float) -> None:
        """Count the cost of a response that was billed and cannot be stored."""
        with self._locked():
            self._write("forfeit", self._job, "", "", usd)

    def unclaimed(self, model: str, keys: list[str]) -> list[str]:
        """Return the keys that are neither stored nor on their way."""
        with self._locked():
            self._reap_if_due()
            return [key for key in keys if self._is_free(model, key)]

    def open_batch(self, model: str, offers: Mapping[str, tuple[Request, float]]) -> Pending | None:
        """Reserve and hold a batch of as many of these as are free and affordable."""
        with self._locked():
            batch, room = (
                Pending(model, next(iter(offers.values()))[0].model_id, {}),
                self._budget_left(),
            )
            for key, (_, usd) in offers.items():
                if not self._is_free(model, key):
                    continue
                if usd and (room := room - usd) < 0:
                    if not batch.usd:
                        self._affords(usd)
                    break
                batch.usd[key] = usd
            if not batch.usd:
                return None
            with self._changing_batches():
                self.files.add(batch, (offers[key][0] for key in batch.usd))
            self._write("hold", self._job, model, batch.token, 0.0)
            return batch

    def adopt_batches(self, model: str, model_id: str) -> list[Pending]:
        """Hold and return the model's batches that no job attends to."""
        with self._locked():
            own = [
                batch
                for batch in self._batches
                if (batch.model, batch.model_id) == (model, model_id)
            ]
            if tokens := {b.token for b in own if (model, b.token) not in self._holds}:
                self._read_batches()  # for the ids
            adopted = [batch for batch in self._batches if batch.token in tokens]
            for batch in adopted:
                self._write("hold", self._job, model, batch.token, 0.0)
            return adopted

    def close_batch(self, batch: Pending) -> None:
        with self._locked():
            self._name_new_files()
            stored = [key for key in batch.usd if self._store.find(batch.model, key)]
            keep_bought(self._store.root, ((batch.model, key) for key in stored))
            with self._changing_batches():
                self.files.remove(batch)

    def unspent(self) -> float:
        """Return what is left of the budget, were the calls in flight to cost nothing."""
        return self._budget - self._store.spent() - self.unsettled - self._batched_usd

    def set_aside(self) -> float:
        """Return the money reserved for calls and batches that have not been answered."""
        return self.unsettled + self._batched_usd + sum(h.usd for h in self._holds.values())

    def close(self) -> None:
        try:
            with suppress(OSError, UserError), self._locked():  # or else the next job tidies up
                self._name_new_files(again=True)
                self._presence.leave()
                self._compact_if_alone()
        finally:
            self._presence.leave()
            self._journal.close()

    def _try(
        self, model: str, key: str, usd: float, current_pace: Callable[[], Pace]
    ) -> Literal["stored", "held", "claimed", "wait"]:
        if self._next_call[model] > time.time():
            return "wait"
        with self._locked():
            if self._store.find(model, key):
                return "stored"
            if (model, key) in self._batched:
                raise Suspended
            claimed, pace = (model, key) in self._holds, current_pace()
            if (
                not claimed
                and self._affords(usd)
                and self._bears(pace)
                and self._has_slot(model, pace)
            ):
                self._write("hold", self._job, model, key, usd)
                if pace.risk:
                    self._write("risk", self._job, model, key, pace.risk)
                if pace.gap:
                    self._write("pace", self._job, model, "", time.time() + pace.gap)
                return "held"
            self._reap_if_due()
            return "claimed" if claimed else "wait"

    def _is_free(self, model: str, key: str) -> bool:
        taken = (model, key) in self._holds or (model, key) in self._batched
        return not (taken or self._store.find(model, key))

    def _bears(self, pace: Pace) -> bool:
        """Unproven calls, to whichever model, go alone unless the budget covers them all."""
        if not (pace.risk and self._risks):
            return True
        return sum(self._risks.values()) + pace.risk <= self.unspent()

    def _has_slot(self, model: str, pace: Pace) -> bool:
        """Jobs that compete for a model's slots get equal shares."""
        now, waiting = time.time(), self._waiting[model]
        owners = [hold.owner for hold in self._holds.values() if hold.model == model]
        rivals = {job for job, when in waiting.items() if now - when < 2 * _HEARTBEAT_SECONDS}
        share = pace.slots / len(rivals | {self._job})
        if len(owners) < pace.slots and owners.count(self._job) < share:
            return self._next_call[model] <= now
        if now - waiting.get(self._job, 0) > _HEARTBEAT_SECONDS:
            self._write("wait", self._job, model, "", now)
        return False

    def _budget_left(self) -> float:
        return self._budget - self._store.spent() - self.set_aside()

    def _affords(self, usd: float) -> bool:
        """Return whether the budget allows it now. Raises Halt if waiting cannot help."""
        if not usd or usd <= self._budget_left():
            return True
        attended = any((batch.model, batch.token) in self._holds for batch in self._batches)
        if attended or any(hold.usd for hold in self._holds.values()):
            return False
        text = (
            f"The next call could cost ${usd:.4f}, and budget_usd is {self._budget:g} with "
            f"${self._store.spent() + self.set_aside():.4f} spent."
        )
        if self.unsettled:
            text += (
                f" Of that, ${self.unsettled:.4f} is set aside for calls that were cut off and may "
                f"have been billed; deleting {shown(self._journal.folder)} between runs writes it "
                "off."
            )
        if self._batched_usd:
            text += f" Batches that are not yet collected account for ${self._batched_usd:.4f}."
        raise Halt(f"{text} Raise budget_usd in the configuration, or pass --config budget_usd=X.")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._journal.locked() as events:
            for event in events:
                self._apply(*event)
            # A job stores its record before it releases the hold.
            for job in {event[1] for event in events}:
                for model, name in self._store_files[job]:
                    self._store.follow(model, name)
            if any(event[0] == "batches" for event in events):
                self._read_batches()
            yield

    @contextmanager
    def _changing_batches(self) -> Iterator[None]:
        """The others are told first, so that they look even if this job dies meanwhile."""
        self._write("batches", self._job, "", "", 0.0)
        yield
        self._read_batches()

    def _read_batches(self) -> None:
        self._batches = self.files.all()
        self._batched = {
            (batch.model, key): usd
            for batch in self._batches
            for key, usd in batch.usd.items()
            if not self._store.find(batch.model, key)
        }
        self._batched_usd = sum(self._batched.values())

    def _name_new_files(self, again: bool = False) -> None:
        """Tell the others which files to follow, so that they need not look through the store."""
        for path, model in self._store.written.items():
            name = path.rpartition("/")[2]
            if again or (model, name) not in self._store_files[self._job]:
                self._write("file", self._job, model, name, time.time())

    def _write(self, *event: Any) -> None:
        self._journal.add(*event)
        self._apply(*event)

    def _apply(self, action: str, owner: str, model: str, key: str, number: float) -> None:
        if action == "hold":
            self._holds[model, key] = Hold(owner, model, key, number)
        elif action == "risk":
            self._risks[model, key] = number
        elif action == "join":
            self._jobs.add(owner)
        elif action == "file":
            self._store_files[owner][model, key] = number
        elif action == "pace":
            self._next_call[model] = number
        elif action == "wait":
            self._waiting[model][owner] = number
        else:
            self._holds.pop((model, key), None)
            self._risks.pop((model, key), None)
            if action == "forfeit":
                self.unsettled += number
            elif action == BOUGHT:
                self._bought.append((model, key))

    def _reap_if_due(self) -> None:
        if time.monotonic() - self._last_reaped > _HEARTBEAT_SECONDS / 4:
            self._reap_dead_jobs()
            self._last_reaped = time.monotonic()

    def _reap_dead_jobs(self) -> set[str]:
        """End the holds of jobs that are gone, and return the jobs that are not."""
        living = self._presence.living(self._jobs | {hold.owner for hold in self._holds.values()})
        self._jobs &= living
        if orphans := [hold for hold in self._holds.values() if hold.owner not in living]:
            self._store.refresh()
        for hold in orphans:
            self._write("release" if self._store.find(hold.model, hold.key) else "forfeit", *hold)
        return living

    def _compact_if_alone(self) -> None:
        if not self._reap_dead_jobs():
            keep_bought(self._store.root, self._bought)
            self._bought = []
            recent = [
                ("file", job, model, name, when)
                for job, files in self._store_files.items()
                for (model, name), when in files.items()
                if time.time() - when < _LISTING_SECONDS
            ]
            self._journal.restart([*recent, ("forfeit", "", "", "", self.unsettled)])
