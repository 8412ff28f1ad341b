"""A job's source of responses: the store first, then a model if the job may call one."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from mirrorlab.config.models import Model
from mirrorlab.errors import UserError
from mirrorlab.sampling.progress import Progress
from mirrorlab.sampling.receipt import Receipt
from mirrorlab.sampling.reply import Reply, reply_from
from mirrorlab.sampling.request import Message, Request
from mirrorlab.sampling.store import STORE, Store

if TYPE_CHECKING:
    from mirrorlab.sampling.buyer import Buyer

GRACE_SECONDS = 20

Result = TypeVar("Result")
Work = Callable[[], Awaitable[Result]]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Allowance:
    """A job's leave to call models."""

    budget_usd: float
    check_first: Sequence[str] = ()
    """Models that must have a key and a price before anything is bought."""


class Sampler:
    def __init__(
        self,
        project: Path,
        models: Mapping[str, Model],
        allowance: Allowance | None,
        progress: Progress,
    ) -> None:
        self.receipt = Receipt()
        self._project, self.models = project, models
        self._allowance, self._progress = allowance, progress
        self._store = Store(project / STORE)
        self._buyer: Buyer | None = None
        self._buying: dict[tuple[str, str], asyncio.Lock] = {}
        self._interrupted = False

    async def fetch(
        self,
        model: str,
        messages: Sequence[Message],
        settings: dict[str, Any],
        draw: dict[str, Any],
        *,
        tools: Sequence[dict[str, Any]] = (),
        capped: bool = False,
        cache_after: int = 0,
    ) -> Reply:
        """The reply to a request; its status is `missing` if there is none to be had."""
        spec = self.models[model]
        request = Request(
            spec.id, list(messages), spec.settings_for(settings), draw, list(tools), cache_after
        )
        key, used = request.key, self.receipt.used[model]
        async with self._buying.setdefault((model, key), asyncio.Lock()):
            if key not in used:
                cost = None if self._store.find(model, key) else await self._buy(model, request)
                found = self._store.find(model, key)
                used[key] = found.digest if found else None
                self._count(cost, found is not None)
        self._buying.pop((model, key), None)
        entry = self._store.find(model, key) if used[key] else None
        return reply_from(entry.read(), capped) if entry else Reply(key, "missing")

    def run(self, queues: Mapping[str, Sequence[Work[Result]]]) -> list[Result]:
        """Do each model's work side by side, so that a slow one holds up no other."""
        self._progress.total = sum(map(len, queues.values()))
        try:
            results = asyncio.run(self._run(queues))
        except asyncio.CancelledError:
            self._interrupted = True
        finally:
            if self._buyer:
                self._buyer.close()
        if self._interrupted:
            raise UserError("Interrupted. What arrived is kept; run the same command to resume.")
        return results

    def problem(self, model: str) -> str:
        """Why calls to a model failed, if they did."""
        return self._buyer.problem(model) if self._buyer else ""

    async def _run(self, queues: Mapping[str, Sequence[Work[Result]]]) -> list[Result]:
        results: dict[str, dict[int, Result]] = {model: {} for model in queues}
        crashes: list[Exception] = []

        async def work(model: str, tasks: Any) -> None:
            for index, task in tasks:
                if self._interrupted or crashes:
                    return
                try:
                    results[model][index] = await task()
                except Exception as error:  # the other workers' calls are paid for: let them land
                    crashes.append(error)
                    self._stop_buying()
                self._progress.finished += 1
                await asyncio.sleep(0)

        main = asyncio.current_task()
        assert main
        hangup = (
            [] if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN else [signal.SIGHUP]
        )  # nohup
        for stop in (signal.SIGINT, signal.SIGTERM, *hangup):
            asyncio.get_running_loop().add_signal_handler(stop, self._interrupt, main)
        display = asyncio.create_task(self._progress.show())
        await asyncio.sleep(0)
        try:
            async with asyncio.TaskGroup() as group:
                for model, queue in queues.items():
                    tasks = enumerate(queue)
                    slots = self.models[model].max_concurrency if model in self.models else 1
                    for _ in range(min(2 * slots, len(queue))):
                        group.create_task(work(model, tasks))
        finally:
            display.cancel()
        if crashes:
            raise crashes[0]
        return [done[index] for done in results.values() for index in sorted(done)]

    async def _buy(self, model: str, request: Request) -> float | None:
        if self._allowance is None or self._interrupted:
            return None
        if self._buyer is None:
            from mirrorlab.sampling.buyer import Buyer

            self._buyer = Buyer(self._project, self.models, self._store, self._allowance.budget_usd)
            try:
                self._buyer.check(self._allowance.check_first)
            except UserError:
                self._stop_buying()
                raise
            self._progress.start_clock()
        return await self._buyer.buy(model, request, any(self.receipt.used[model].values()))

    def _count(self, cost: float | None, found: bool) -> None:
        if cost is not None:
            self._progress.done += 1
            self._progress.spent += cost
        elif found:
            self._progress.cached += 1
        else:
            self._progress.failed += 1

    def _stop_buying(self) -> None:
        if self._buyer:
            self._buyer.stop()

    def _interrupt(self, main: asyncio.Task[Any]) -> None:
        free = all(self.models[model].is_local for model, _ in self._buying)
        if self._interrupted or free:
            main.cancel()
        else:
            log.warning("Waiting up to %d s for the calls in flight.", GRACE_SECONDS)
            asyncio.get_running_loop().call_later(GRACE_SECONDS, main.cancel)
        self._interrupted = True
        self._stop_buying()
