"""Buying responses from one model: pace, retries and when to stop."""

import asyncio
import logging
import math
import random
import time
from typing import Any, Protocol

from mirrorlab.config.models import Model
from mirrorlab.sampling.failures import Exhausted, Halt, Rejected, Transient
from mirrorlab.sampling.money import prices
from mirrorlab.sampling.money.billing import bill
from mirrorlab.sampling.money.ledger import Ledger, Pace
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.storage.store import Store
from mirrorlab.sampling.window import Window

FIRST_WAIT = 1.0
LONGEST_BACKOFF = 60.0
LONGEST_RETRY_AFTER = 600.0
FAILURES_IN_A_ROW = 10
ROUNDS_OF_RETRIES = 3
"""A call that used up its retries while others were answered was unlucky, and gets more."""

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
        worst, pace = prices.worst_case(self.name, self.model, request), self._pace(request)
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

    def _pace(self, request: Request) -> Pace:
        """Calls are spaced evenly. Like providers, this counts a call's whole cap on output."""
        model = self.model
        minutes = 1 / model.requests_per_minute if model.requests_per_minute else 0
        if model.tokens_per_minute:
            tokens = prices.prompt_bytes(request) / prices.BYTES_A_TOKEN
            tokens += prices.output_cap(model, request)
            minutes = max(minutes, tokens / model.tokens_per_minute)
        return Pace(model.max_concurrency, 60 * minutes)

    async def _wait(self, not_before: float) -> None:
        while (wait := max(not_before, self._resume_at) - time.monotonic()) > 0:
            self.check()
            await asyncio.sleep(min(wait, 0.2))

    async def _attempt(self, request: Request, sender: Sender, worst: float) -> float:
        maybe_billed = True
        try:
            cost = self.keep(self.model, request, await sender.send(request), worst)
            maybe_billed = False
        except (Halt, Rejected, Transient) as failure:
            maybe_billed = isinstance(failure, Transient) and failure.maybe_billed
            raise
        finally:
            self._ledger.release(self.name, request.key, maybe_billed)
        self._answers += 1
        self._window.widen()
        return cost

    def keep(self, model: Model, request: Request, response: dict[str, Any], worst: float) -> float:
        """Store a response at `model`'s price, and return its cost."""
        response |= bill(self.name, model, response, worst)
        self._store.add(self.name, request, response)
        for note in set(response["notes"]) - self._noted:
            log.warning("For '%s', %s.", self.name, note)
            self._noted.add(note)
        usd = float(response["cost_usd"])
        if usd > worst and not math.isclose(usd, worst):
            self.give_up(
                Halt(
                    f"A call cost ${usd:.4f} where ${worst:.4f} was reserved, so the budget cannot "
                    "be held. The provider may bill thinking beyond max_tokens, or charge more "
                    f"than the price. Raise max_tokens, or correct models.{self.name}.price."
                )
            )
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
