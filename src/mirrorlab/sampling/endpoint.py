"""Buying responses from one model: concurrency, retries and when to stop."""

import asyncio
import logging
import random
import time
from typing import Any, Protocol

from mirrorlab.config.models import Model
from mirrorlab.sampling import prices
from mirrorlab.sampling.failures import Exhausted, Halt, Rejected, Transient
from mirrorlab.sampling.ledger import Ledger
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.store import Store

FIRST_WAIT = 1.0
LONGEST_BACKOFF = 60.0
LONGEST_RETRY_AFTER = 600.0
FAILURES_IN_A_ROW = 10

log = logging.getLogger(__name__)


class Sender(Protocol):
    async def send(self, request: Request) -> dict[str, Any]: ...


class Endpoint:
    def __init__(self, name: str, model: Model, store: Store, ledger: Ledger) -> None:
        self.name, self.model = name, model
        self.halted = False
        self.problem = ""
        """Why the model was stopped, or else why its latest call failed."""
        self.has_answered = False
        """In this job, from the store or not. A refused request is then no sign of a bad setup."""
        self._store, self._ledger = store, ledger
        self._slots = asyncio.Semaphore(model.max_concurrency)
        self._resume_at = 0.0
        self._failures = 0
        self._noted: set[str] = set()

    def halt(self, problem: str) -> None:
        if not self.halted:
            self.halted, self.problem = True, problem

    async def buy(self, request: Request, sender: Sender) -> float | None:
        """Put the response in the store and return its cost. None if this job bought nothing."""
        try:
            async with self._slots:
                cost = await self._with_retries(request, sender)
        except Halt as halt:
            if not self.halted:
                log.warning("Stopped calling '%s'. %s", self.name, halt)
            self.halt(str(halt))
        except Rejected as rejection:
            self._failures += isinstance(rejection, Exhausted) or not self.has_answered
            if not self.halted:
                self.problem = str(rejection)
                self.halted = self._failures >= FAILURES_IN_A_ROW
        else:
            self._failures, self.has_answered = 0, True
            return cost
        return None

    async def _with_retries(self, request: Request, sender: Sender) -> float | None:
        worst = prices.worst_case(self.name, self.model, request)
        not_before, last = 0.0, ""
        for attempt in range(self.model.retries + 1):
            while (wait := max(not_before, self._resume_at) - time.monotonic()) > 0:
                self._check()
                await asyncio.sleep(min(wait, 0.2))
            if not await self._ledger.hold(self.name, request.key, worst, self._check):
                return None
            try:
                return await self._attempt(request, sender, worst)
            except Transient as failure:
                last = str(failure)
                not_before = time.monotonic() + self._backoff(attempt, failure)
                log.debug("%s, attempt %d: %s", self.name, attempt + 1, last)
        raise Exhausted(f"A call failed {self.model.retries + 1} times, lastly with: {last}")

    async def _attempt(self, request: Request, sender: Sender, worst: float) -> float:
        maybe_billed = True
        try:
            response = await sender.send(request)
            response |= self._bill(response, worst)
            self._store.add(self.name, request, response)
            maybe_billed = False
        except (Halt, Rejected, Transient) as failure:
            maybe_billed = isinstance(failure, Transient) and failure.maybe_billed
            raise
        finally:
            self._ledger.release(self.name, request.key, maybe_billed)
        for note in set(response["notes"]) - self._noted:
            log.warning("For '%s', %s.", self.name, note)
            self._noted.add(note)
        return float(response["cost_usd"])

    def _bill(self, response: dict[str, Any], worst: float) -> dict[str, Any]:
        usage, notes = response["usage"], response["notes"]
        price = prices.price_of(self.name, self.model, usage["input"])
        cost = prices.cost(price, usage)
        if worst and response["model_version"] and not (usage["input"] or usage["output"]):
            cost, notes = worst, [*notes, "no usage was reported, so the worst case was charged"]
        return {"price": price.model_dump(exclude_none=True), "cost_usd": cost, "notes": notes}

    def _backoff(self, attempt: int, failure: Transient) -> float:
        backoff = min(FIRST_WAIT * 2.0**attempt, LONGEST_BACKOFF) * random.uniform(0.5, 1)
        if failure.wait is None:
            return backoff
        if failure.wait > LONGEST_RETRY_AFTER:
            raise Halt(f"The provider asks for a pause of {failure.wait:.0f} s. ({failure})")
        # The provider's request binds every call to it, not only this one.
        self._resume_at = max(self._resume_at, time.monotonic() + failure.wait)
        return max(failure.wait, backoff)

    def _check(self) -> None:
        if self.halted:
            raise Halt(self.problem)
