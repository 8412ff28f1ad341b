"""Buying one model's responses in batches: submitting, waiting and collecting."""

import asyncio
import json
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NoReturn, TypeVar

from mirrorlab.config.files import shown
from mirrorlab.sampling.batch_queue import BatchQueue
from mirrorlab.sampling.endpoint import Endpoint
from mirrorlab.sampling.failures import Amended, Halt, Rejected, Transient
from mirrorlab.sampling.money.bills import reservation
from mirrorlab.sampling.money.ledger import Ledger
from mirrorlab.sampling.providers.batch_apis import Draft, Lost, NoRoom, batch_api, means_no_room
from mirrorlab.sampling.providers.client import Client
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.storage.pending import Pending
from mirrorlab.sampling.storage.store import Store

FIRST_POLL = 1.0
LONGEST_POLL = 60.0
DOUBT_SECONDS = 20.0
"""How long a batch whose submission went unanswered gets to appear in the provider's list."""

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Batcher:
    def __init__(self, endpoint: Endpoint, client: Client, store: Store, ledger: Ledger) -> None:
        self._endpoint, self._client, self._store, self._ledger = endpoint, client, store, ledger
        self._name, self._model = endpoint.name, endpoint.model
        self._api = batch_api(self._model, client.key)
        self._drafts: dict[str, Draft] = {}
        self._queue = BatchQueue(self._name)
        self._tries = Counter[str]()
        self.failed: set[str] = set()
        """Keys that this job will not ask for again."""
        self.costs: dict[str, float] = {}

    async def settle(self, requests: Sequence[Request]) -> None:
        """One round: as many as the budget and the provider take. The rest are asked for again.

        So on a short budget the first trials get their next step before the last get their first.
        """
        name, wanted = self._name, {request.key: request for request in requests}
        tasks: list[asyncio.Task[None]] = []
        may_submit = self._model.batch
        while not self._endpoint.halted:
            self._store.check()
            left = [k for k in wanted if k not in self.failed and not self._store.find(name, k)]
            free = self._ledger.unclaimed(name, left)
            batches = self._ledger.adopt_batches(name, self._model.id)
            tasks += [asyncio.create_task(self._complete(batch, {})) for batch in batches]
            has_more = may_submit and bool(free)
            if has_more and self._queue.is_due():
                try:
                    submitted = await self._submit([wanted[k] for k in free[: self._queue.size]])
                except Halt as halt:
                    return self._endpoint.give_up(halt)
                tasks, may_submit = tasks + submitted, not submitted
            elif len(left) == len(free) and not tasks and not has_more:
                return None
            if not tasks:  # the queue is full, or another job has the keys or the money
                await asyncio.sleep(FIRST_POLL / 4)
                continue
            done, _ = await asyncio.wait(tasks, timeout=1, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                tasks.remove(task)
                task.result()

    async def _submit(self, requests: Sequence[Request]) -> list[asyncio.Task[None]]:
        reserved = {r.key: reservation(self._name, self._model, r) for r in requests}
        dearest = max(requests, key=lambda request: reserved[request.key])
        bills, usd = self._store.bills(self._name), reserved[dearest.key]
        if usd and not bills.are_proof(dearest):
            bearable = self._ledger.unspent() // self._endpoint.unforeseen(usd)
            requests = requests[: max(1, int(min(bearable, len(requests))))]
        for request in requests:
            bills.require_bounded(self._name, request, reserved[request.key])
            if request.key not in self._drafts:
                self._endpoint.check()
                self._drafts[request.key] = await self._client.draft(request)
                await asyncio.sleep(0)
        tasks = []
        for part in self._parts(requests):
            offers = {r.key: (r, reserved[r.key]) for r in part}
            if batch := self._ledger.open_batch(self._name, offers):
                batch.without_temperature = self._client.refuses_temperature
                drafts = {key: self._drafts.pop(key) for key in batch.usd}
                tasks.append(asyncio.create_task(self._complete(batch, drafts)))
        return tasks

    def _parts(self, requests: Sequence[Request]) -> Iterator[list[Request]]:
        """Yield lists that each fit one batch, and need the same headers throughout."""
        parts: dict[str, list[Request]] = {}
        sizes = Counter[str]()
        for request in requests:
            body, headers = self._drafts[request.key]
            kind, size = json.dumps(headers), len(json.dumps(body)) + 200
            full = len(parts.get(kind, ())) == self._api.most_requests
            if kind in parts and (full or sizes[kind] + size > self._api.most_bytes):
                yield parts.pop(kind)
                sizes[kind] = 0
            parts.setdefault(kind, []).append(request)
            sizes[kind] += size
        yield from parts.values()

    async def _complete(self, batch: Pending, drafts: Mapping[str, Draft]) -> None:
        """See a batch through, and stop the model if that fails."""
        try:
            try:
                await self._see_through(batch, drafts)
            except NoRoom as refusal:
                self._ledger.close_batch(batch)
                self._drafts.update(drafts)
                self._queue.refused(len(batch.usd), self._client.describe(refusal))
        except Halt as halt:
            if (path := self._ledger.files.path(batch)).exists():
                halt = Halt(
                    f"{halt} The batch is remembered in {shown(path)}, and the next run collects "
                    "it. Delete that file only to give the batch up."
                )
            self._endpoint.give_up(halt)
        finally:
            with suppress(OSError, KeyError):
                self._ledger.release(self._name, batch.token)

    async def _see_through(self, batch: Pending, drafts: Mapping[str, Draft]) -> None:
        """Submit a batch, wait for it, and store its results.

        One without `drafts` is an earlier run's, and may never have reached the provider.
        """
        if not batch.ids:
            if drafts:
                batch.ids = await self._create(batch, drafts)
            else:
                batch.ids = await self._find(batch, batch.created)
            self._ledger.files.save(batch)
        problem, loss = "", ""
        for batch_id in batch.ids:
            try:
                problem = await self._collect(batch, batch_id) or problem
            except Lost as lost:
                loss = f"Its batch {batch_id} is lost: {lost}."
        lacking = [key for key in batch.usd if not self._store.find(self._name, key)]
        if lacking and loss:
            self._write_off(batch, lacking, loss)
        self._ledger.close_batch(batch)
        if lacking and problem:
            raise Halt(f"Its batch {batch.ids[0]} {problem.rstrip('.')}.")
        if drafts:
            self._queue.took(len(batch.usd))
            self._tries.update(lacking)
        if spent := {k for k in lacking if self._tries[k] > self._model.retries} - self.failed:
            self.failed |= spent
            self._endpoint.problem = "Its batches came back without them, again and again."

    def _write_off(self, batch: Pending, lacking: list[str], loss: str) -> NoReturn:
        """Forget a batch whose results are gone, and keep what they may have cost."""
        usd = sum(batch.usd[key] for key in lacking)
        self._ledger.forfeit(usd)
        self._ledger.close_batch(batch)
        raise Halt(
            f"{loss} The ${usd:.4f} reserved for it stays counted against budget_usd. Run the "
            "same command to buy those responses again."
        )

    async def _find(self, batch: Pending, sent: float) -> list[str]:
        await asyncio.sleep(sent + DOUBT_SECONDS - time.time())
        return await self._with_retries(partial(self._api.find, batch))

    async def _create(self, batch: Pending, drafts: Mapping[str, Draft]) -> list[str]:
        in_doubt = False

        async def once() -> list[str]:
            nonlocal in_doubt
            if in_doubt and (ids := await self._find(batch, time.time())):
                return ids
            try:
                return [await self._api.create(batch, drafts)]
            except Exception as error:
                in_doubt |= not 400 <= getattr(error, "status_code", 0) < 500
                raise

        try:
            return await self._with_retries(once)
        except Halt as halt:
            if in_doubt:
                raise
            if means_no_room(halt.__cause__):
                raise NoRoom(str(halt)) from None
            self._ledger.close_batch(batch)
            raise

    async def _collect(self, batch: Pending, batch_id: str) -> str:
        """Wait for the batch to end and store what it holds. Return its problem, if it has one."""
        log.info("Waiting for batch %s: %d requests to '%s'.", batch_id, len(batch.usd), self._name)
        pause = FIRST_POLL
        poll = partial(self._api.status, batch, batch_id)
        while not (status := await self._with_retries(poll)).ended:
            await asyncio.sleep(pause)
            pause = min(1.3 * pause, LONGEST_POLL)
        await self._with_retries(partial(self._store_results, batch, batch_id))
        return status.problem

    async def _store_results(self, batch: Pending, batch_id: str) -> None:
        requests = {request.key: request for request in self._ledger.files.requests(batch)}
        async for outcome in self._api.outcomes(batch_id):
            key = outcome.key
            if key not in requests or self._store.find(self._name, key):
                continue
            self._store.check()
            request = requests[key]
            model = self._model.model_copy(update={"batch": True})
            try:
                response = await self._client.read(request, outcome, batch.without_temperature)
            except Amended:
                self._drafts.clear()
                self._tries[key] -= 1
            except (Halt, Rejected, Transient) as failure:
                if outcome.status == 200:
                    self._ledger.forfeit(batch.usd[key])
                if not isinstance(failure, Transient):
                    self.failed.add(key)
                    self._endpoint.problem = str(failure)
            else:
                self.costs[key] = self._endpoint.keep(model, request, response, batch.usd[key])

    async def _with_retries(self, call: Callable[[], Awaitable[Result]]) -> Result:
        """Return the call's result. Raises Halt, caused by the last error, if there is none."""
        attempt = 0
        while True:
            try:
                return await call()
            except Exception as error:
                # The SDKs' own errors, and those of their HTTP library in mid-download.
                if not type(error).__module__.startswith(("openai", "anthropic", "httpx")):
                    raise
                status = getattr(error, "status_code", 500)
                may_pass = status >= 500 or status in (408, 409, 429)
                if not may_pass or attempt == self._model.retries:
                    text = self._client.describe(error).rstrip(".")
                    raise Halt(f"Its batch API failed: {text}.") from error
            await asyncio.sleep(min(FIRST_POLL * 2**attempt, LONGEST_POLL))
            attempt += 1
