"""A job's source of responses: the store first, then a model if the job may call one."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Collection,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from mirrorlab.config.models import Model
from mirrorlab.errors import UserError
from mirrorlab.sampling.failures import Suspended
from mirrorlab.sampling.progress import Progress
from mirrorlab.sampling.reading.record import reply_from
from mirrorlab.sampling.reading.repeats import Repeats
from mirrorlab.sampling.reply import Reply
from mirrorlab.sampling.request import Message, Request
from mirrorlab.sampling.storage.rivals import NOTES, Standing, standing
from mirrorlab.sampling.storage.soundness import Analysed, require_nothing_lost, require_readable
from mirrorlab.sampling.storage.store import STORE, Store

if TYPE_CHECKING:
    from mirrorlab.sampling.scheduler import Scheduler

GRACE_SECONDS = 20
_REPLAYS_A_TURN = 50

_CACHED = (
    "Different draws got one and the same completion, so a cache lies between mirrorlab and the "
    "model. The repeats are no answers. Switch that cache off, and run `mirrorlab retry {model}` "
    "to have them asked for again."
)

Result = TypeVar("Result")
Work = Callable[[], Awaitable[Result]]

_Wanted = dict[str, dict[str, Request]]
_WANTED: ContextVar[_Wanted] = ContextVar("wanted")
"""What the current queue's round needs from batches, by model and key."""
_QUEUE: ContextVar[str] = ContextVar("queue")
"""The model whose trials or verdicts the current work is among. It may call others too."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Allowance:
    """A job's leave to call models."""

    budget_usd: float
    later: Callable[[], Mapping[str, Sequence[Request]]] = dict
    """Gives the models that a later job needs, with requests like those that it will send."""
    rehearsal: Callable[[], Awaitable[None]] | None = None
    """Raises if nothing is worth buying. It runs before the first purchase."""
    barred: Collection[str] = ()
    """The models that may not be called."""


class Interrupted(UserError):
    def __init__(self) -> None:
        super().__init__("Interrupted. What arrived is kept; run the same command to resume.")


class Shortfall(UserError):
    """Models were called, and responses are still lacking."""

    RESUMING = (
        "Every response that arrived is kept. To resume, run the same command again: it asks only "
        "for the rest."
    )


class Sampler:
    def __init__(
        self,
        project: Path,
        models: Mapping[str, Model],
        allowance: Allowance | None,
        progress: Progress,
        analysed: Callable[[], Analysed] = dict,
    ) -> None:
        """`analysed` gives the responses that the project's results have used so far."""
        self._analysed = cache(analysed)
        self.rivalled: dict[str, dict[str, Standing]] = defaultdict(dict)
        """The keys that have rival records."""
        self.used: dict[str, dict[str, str | None]] = defaultdict(dict)
        """Model, then key, then the fingerprint of the record, or None where there was none."""
        self.repeated: dict[str, set[str]] = defaultdict(set)
        """The keys whose stored completion is another draw's, and so is no response."""
        self.too_long: dict[str, set[str]] = defaultdict(set)
        self.thinks_at_length: set[str] = set()
        """The judges that have spent a verdict's whole limit on thinking."""
        self._repeats: dict[str, Repeats] = defaultdict(Repeats)
        self._opening = asyncio.Lock()
        self._project, self.models = project, models
        self._allowance, self._progress = allowance, progress
        self._store = Store(project / STORE)
        self._scheduler: Scheduler | None = None
        self._buying: dict[tuple[str, str], asyncio.Lock] = {}
        self._batch_costs: dict[str, dict[str, float]] = {}
        self._crashes: list[Exception] = []
        self._interrupted = False
        self._holders = 0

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
        request = self.request(model, messages, settings, draw, tools, cache_after)
        return await self.reply_to(model, request, capped)

    def is_stored(self, model: str, request: Request) -> bool:
        return self._store.find(model, request.key) is not None

    async def reply_to(self, model: str, request: Request, capped: bool = False) -> Reply:
        key, used = request.key, self.used[model]
        if key not in used and not self._store.find(model, key):
            try:
                async with self._buying.setdefault((model, key), asyncio.Lock()):
                    if key not in used:
                        self._note(model, key, await self._buy(model, request))
            finally:
                self._buying.pop((model, key), None)
        elif key not in used and (model, key) not in self._buying:
            self._note(model, key, self._batch_costs.get(model, {}).get(key))
        entry = self._store.find(model, key) if used.get(key, True) else None
        if not entry:
            return Reply(key, "missing")
        return self._read(model, request, self._store.read(entry), capped)

    def _read(self, model: str, request: Request, record: dict[str, Any], capped: bool) -> Reply:
        reply = reply_from(record, request.messages, capped)
        if reply.status == "too_long":
            self.too_long[model].add(request.key)
        elif self._repeats[model].is_repeat(record, request.messages, reply.text):
            self.repeated[model].add(request.key)
            if self._scheduler:
                self._scheduler.halt(model, _CACHED.format(model=model))
            return Reply(request.key, "missing")
        if (index := self._store.index(model)).rivals(request.key):
            found = standing(model, index, request.key, self._analysed())
            self.rivalled[model][request.key] = found
            return replace(reply, notes=[*reply.notes, NOTES[found]])
        return reply

    def request(
        self,
        model: str,
        messages: Sequence[Message],
        settings: dict[str, Any],
        draw: dict[str, Any],
        tools: Sequence[dict[str, Any]] = (),
        cache_after: int = 0,
    ) -> Request:
        spec = self.models[model]
        if spec.revision is not None:
            draw = draw | {"revision": spec.revision}
        return Request(
            spec.id, list(messages), spec.settings_for(settings), draw, list(tools), cache_after
        )

    async def run(self, queues: Mapping[str, Sequence[Work[Result]]]) -> list[Result]:
        """Do each model's work side by side, so that a slow one holds up no other.

        When this is cancelled, the calls in flight get time to land, and it raises Interrupted. A
        second cancellation abandons them.
        """
        for model, queue in queues.items():
            self._progress.models[model].total += len(queue)
        work = asyncio.create_task(self._run(queues))
        async with self.kept_open():
            while not work.done():
                try:
                    await asyncio.wait([work])
                except asyncio.CancelledError:
                    self._interrupt(work)
            crash = None if work.cancelled() else work.exception()
        if self._interrupted and not crash:
            raise Interrupted
        return work.result()

    @asynccontextmanager
    async def kept_open(self) -> AsyncIterator[None]:
        """Let several calls of `run` share their connections, local servers and failures."""
        self._holders += 1
        try:
            yield
        finally:
            self._holders -= 1
            try:
                if self._scheduler and not self._holders:
                    await self._scheduler.close()
            finally:
                self._store.check()  # over any other error, since it may say where responses lie

    def times(self) -> dict[str, dict[str, float]]:
        """Return when each response that was used had come, in seconds, by model and key."""
        return {
            model: {
                key: entry.time.timestamp()
                for key in keys
                if keys[key] and (entry := self._store.find(model, key))
            }
            for model, keys in self.used.items()
        }

    def missing(self) -> dict[str, int]:
        """Return how many responses each model lacks, if it lacks any."""
        counts = {model: list(keys.values()).count(None) for model, keys in self.used.items()}
        for model, keys in self.repeated.items():
            counts[model] += len(keys)
        return {model: count for model, count in counts.items() if count}

    @property
    def is_buying(self) -> bool:
        """Whether the store has lacked a response that may be bought."""
        return self._scheduler is not None and not self._stopping

    def problem(self, model: str) -> str:
        """Why calls to a model failed, if they did."""
        if model in self.repeated:
            return _CACHED.format(model=model)
        return self._scheduler.problem(model) if self._scheduler else ""

    async def _run(self, queues: Mapping[str, Sequence[Work[Result]]]) -> list[Result]:
        display = asyncio.create_task(self._progress.report())
        await asyncio.sleep(0)
        try:
            async with asyncio.TaskGroup() as group:
                done = [group.create_task(self._work_off(*item)) for item in queues.items()]
        finally:
            display.cancel()
            await asyncio.wait([display])
        if self._crashes:
            raise self._crashes[0]
        return [result for queue in done for result in queue.result()]

    async def _work_off(self, model: str, queue: Sequence[Work[Result]]) -> list[Result]:
        """In rounds: work that waits for a batch starts again from the top once that is in."""
        results: dict[int, Result] = {}
        wanted: _Wanted = defaultdict(dict)
        _WANTED.set(wanted)
        _QUEUE.set(model)

        async def work(indexes: Iterator[int]) -> None:
            for index in indexes:
                if self._stopping:
                    return
                with self._sparing_others(), suppress(Suspended):
                    results[index] = await queue[index]()
                    self._progress.models[model].finished += 1
                if self._scheduler or index % _REPLAYS_A_TURN == 0:
                    await asyncio.sleep(0)

        slots = self.models[model].max_concurrency if model in self.models else 1
        while len(results) < len(queue) and not self._stopping:
            left = iter([index for index in range(len(queue)) if index not in results])
            await asyncio.gather(*(work(left) for _ in range(min(2 * slots, len(queue)))))
            await asyncio.gather(*(self._settle(name, wanted.pop(name)) for name in list(wanted)))
        return [results[index] for index in sorted(results)]

    async def _settle(self, model: str, requests: dict[str, Request]) -> None:
        assert self._scheduler
        with self._sparing_others():
            self._batch_costs[model] = await self._scheduler.settle(model, list(requests.values()))

    @property
    def _stopping(self) -> bool:
        return self._interrupted or bool(self._crashes)

    @contextmanager
    def _sparing_others(self) -> Iterator[None]:
        """After an error, the calls in flight are paid for, so they get to land."""
        try:
            yield
        except Exception as error:
            self._crashes.append(error)
            self.stop_buying()

    async def _buy(self, model: str, request: Request) -> float | None:
        async with self._opening:
            if self._allowance is None or self._stopping or model in self.repeated:
                return None
            if model in self._allowance.barred:
                return None
            try:
                scheduler = await self._open(self._allowance, model, request)
            except Exception:
                self._allowance = None
                raise
        self._progress.models[_QUEUE.get()].start_clock()
        try:
            return await scheduler.buy(model, request, any(self.used[model].values()))
        except Suspended:
            _WANTED.get()[model][request.key] = request
            raise

    async def _open(self, allowance: Allowance, model: str, request: Request) -> "Scheduler":
        """Return the scheduler, once all that can be found out before paying is well."""
        if self._scheduler is None:
            from mirrorlab.sampling.scheduler import Scheduler

            require_readable(self._store)
            budget = allowance.budget_usd
            self._scheduler = Scheduler(self._project, self.models, self._store, budget)
            require_nothing_lost(self._store, self._analysed())
            self._scheduler.check(allowance.later())
        if allowance.rehearsal and self._scheduler.is_ready(model, request):
            self._allowance = replace(allowance, rehearsal=None)
            await allowance.rehearsal()
        return self._scheduler

    def _note(self, model: str, key: str, cost: float | None) -> None:
        found = self.used[model][key] = self._store.fingerprint(model, key)
        progress = self._progress.models[model]
        if cost is not None:
            progress.bought += 1
            progress.spent += cost
        elif found:
            progress.cached += 1
        elif not self._interrupted:
            progress.failed += 1

    def stop_buying(self) -> None:
        if self._scheduler:
            self._scheduler.stop()

    def _interrupt(self, work: asyncio.Task[Any]) -> None:
        free = all(self.models[model].is_local for model, _ in self._buying)
        if self._interrupted or free:
            work.cancel()
        else:
            log.info("Waiting up to %d s for the calls in flight.", GRACE_SECONDS)
            asyncio.get_running_loop().call_later(GRACE_SECONDS, work.cancel)
        self._interrupted = True
        self.stop_buying()
