"""Buying responses from one model: pace, retries and when to stop."""

import asyncio
import logging
import random
import time
from functools import partial
from typing import Protocol

from mirrorlab.config.models import Model
from mirrorlab.sampling.failures import Amended, Exhausted, Halt, Rejected, Transient
from mirrorlab.sampling.money import prices
from mirrorlab.sampling.money.billing import bill
from mirrorlab.sampling.money.bills import is_overrun, overrun, reservation
from mirrorlab.sampling.money.ledger import Ledger, Pace
from mirrorlab.sampling.providers.client import Response
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.storage.address import address_digest
from mirrorlab.sampling.storage.store import Store
from mirrorlab.sampling.window import Window

FIRST_WAIT = 1.0
LONGEST_BACKOFF = 60.0
LONGEST_RETRY_AFTER = 600.0
FAILURES_IN_A_ROW = 10
ROUNDS_OF_RETRIES = 3
"""A call that used up its retries while others were answered was unlucky, and gets more."""

_CALLS_FOR_EACH_BILL = 8
_UNFORESEEN_TOKENS = 32_000
_UNFORESEEN_TIMES = 100
"""Until its bills are proof, a call may cost so many more tokens, or so many reservations."""

log = logging.getLogger(__name__)


class Sender(Protocol):
    async def send(self, request: Request) -> Response: ...

    async def close(self) -> None: ...


class Endpoint:
    def __init__(self, name: str, model: Model, store: Store, ledger: Ledger) -> None:
        self.name, self.model = name, model
        self.halted = False
        self.problem = ""
        """Why the model was stopped, or else why its latest call failed."""
        self.has_answered = False
        """In this job, from the store or not. A refused request is then no sign of a bad setup."""
        self._store, self._ledger = store, ledger
        self._window = Window(model.max_concurrency)
        self._answers = 0
        self._resume_at = 0.0
        self._failures = 0
        self._noted: set[str] = set()

    def halt(self, problem: str) -> None:
        if not self.halted:
            self.halted, self.problem = True, problem

    def give_up(self, halt: Halt) -> None:
        if not self.halted:
            log.warning("Stopped calling '%s'. %s", self.name, halt)
        self.halt(str(halt))

    async def buy(self, request: Request, sender: Sender) -> float | None:
        """Put the response in the store and return its cost. None if this job bought nothing."""
        try:
            try:
                cost = await self._with_retries(request, sender)
            except Amended:
                cost = await self._with_retries(request, sender)
        except Halt as halt:
            self.give_up(halt)
        except Rejected as rejection:
            if isinstance(rejection, Exhausted) or not self.has_answered:
                self._failures += 1
            if not self.halted:
                self.problem = str(rejection)
                self.halted = self._failures >= FAILURES_IN_A_ROW
        else:
            self._failures, self.has_answered = 0, True
            return cost
        return None

    async def _with_retries(self, request: Request, sender: Sender) -> float | None:
        worst, gap = reservation(self.name, self.model, request), self._gap(request)
        pace = partial(self._pace, request, worst, self.unforeseen(worst), gap)
        not_before, last, attempts = 0.0, "", 0
        rounds = ROUNDS_OF_RETRIES if self.model.retries else 1
        for _ in range(rounds):
            answers = self._answers
            for attempt in range(self.model.retries + 1):
                await self._wait(not_before)
                async with self._window:
                    await self._wait(0)
                    if not await self._ledger.hold(self.name, request.key, worst, self.check, pace):
                        return None
                    try:
                        return await self._attempt(request, sender, worst)
                    except Transient as failure:
                        if failure.rate_limited:
                            self._window.narrow()
                        last, attempts = str(failure), attempts + 1
                        not_before = time.monotonic() + self._backoff(attempt, failure)
                        log.debug("%s, attempt %d: %s", self.name, attempts, last)
            if answers == self._answers:
                break
        raise Exhausted(f"A call failed {attempts} times, lastly with: {last}")

    def unforeseen(self, reserved: float) -> float:
        """Return what a call is taken to cost if its reservation does not hold."""
        more = _UNFORESEEN_TOKENS * prices.price_of(self.name, self.model).output / 1e6
        return min(reserved + more, _UNFORESEEN_TIMES * reserved)

    def _pace(self, request: Request, reserved: float, unforeseen: float, gap: float) -> Pace:
        """A model that costs money opens with one call, and widens as its bills come in."""
        bills, most = self._store.bills(self.name), self.model.max_concurrency
        if not reserved:
            return Pace(most, gap)
        bills.require_bounded(self.name, request, reserved)
        opened = _CALLS_FOR_EACH_BILL * bills.within(request)
        bearable = self._ledger.unspent() // (unforeseen * bills.doubt(request))
        risk = 0 if bills.are_proof(request) else unforeseen
        return Pace(max(1, min(most, opened, bearable)), gap, risk)

    def _gap(self, request: Request) -> float:
        """Return the seconds to the next call. Like providers, this counts a call's whole cap."""
        model = self.model
        minutes = 1 / model.requests_per_minute if model.requests_per_minute else 0
        if model.tokens_per_minute:
            tokens = prices.prompt_bytes(request) / prices.BYTES_A_TOKEN
            tokens += prices.output_cap(model, request)
            minutes = max(minutes, tokens / model.tokens_per_minute)
        return 60 * minutes

    async def _wait(self, not_before: float) -> None:
        while (wait := max(not_before, self._resume_at) - time.monotonic()) > 0:
            self.check()
            await asyncio.sleep(min(wait, 0.2))

    async def _attempt(self, request: Request, sender: Sender, worst: float) -> float:
        maybe_billed = True
        try:
            cost = self.keep(self.model, request, await sender.send(request), worst)
            maybe_billed = False
        except (Amended, Halt, Rejected, Transient) as failure:
            maybe_billed = isinstance(failure, Transient) and failure.maybe_billed
            raise
        finally:
            self._ledger.release(self.name, request.key, maybe_billed)
        self._answers += 1
        self._window.widen()
        return cost

    def keep(self, model: Model, request: Request, response: Response, worst: float) -> float:
        """Store a response at `model`'s price, and return its cost."""
        fields = response.fields | bill(self.name, model, *response, worst)
        if not model.is_local:
            fields["address"] = address_digest(model)
        self._store.add(self.name, request, fields)
        for note in set(fields["notes"]) - self._noted:
            log.warning("For '%s', %s.", self.name, note)
            self._noted.add(note)
        usd = float(fields["cost_usd"])
        if is_overrun(usd, worst):
            self.give_up(overrun(self.name, usd, worst))
        return usd

    def _backoff(self, attempt: int, failure: Transient) -> float:
        backoff = min(FIRST_WAIT * 2.0**attempt, LONGEST_BACKOFF) * random.uniform(0.5, 1)
        if failure.wait is None:
            return backoff
        if failure.wait > LONGEST_RETRY_AFTER:
            raise Halt(f"The provider asks for a pause of {failure.wait:.0f} s. ({failure})")
        # The provider's request binds every call to it, not only this one.
        self._resume_at = max(self._resume_at, time.monotonic() + failure.wait)
        return max(failure.wait, backoff)

    def check(self) -> None:
        self._store.check()
        if self.halted:
            raise Halt(self.problem)
