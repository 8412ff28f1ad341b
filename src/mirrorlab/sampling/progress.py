"""How far a job has come with each model. It is logged, and whoever runs the job displays it."""

import asyncio
import itertools
import logging
import time
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

REPLAY = "replay"
"""The title of work that only looks at what the store has."""

_REPORT_EVERY_SECONDS = 0.5
_LINE_EVERY_SECONDS = 10
_NUMBERS = itertools.count()
"""They tell apart the samplers of one job."""

log = logging.getLogger(__name__)


@dataclass
class ModelProgress:
    total: int = 0
    """Its trials or verdicts."""
    finished: int = 0
    bought: int = 0
    """Calls, as are `cached` and `failed`."""
    cached: int = 0
    failed: int = 0
    spent: float = 0
    _start: tuple[float, int] | None = None

    def start_clock(self) -> None:
        """Note the first miss. Replay before it is no guide to the time that calls will take."""
        if self._start is None:
            self._start = (time.monotonic(), self.finished)

    @property
    def is_buying(self) -> bool:
        return self._start is not None or self.bought > 0

    def seconds_left(self) -> float | None:
        """Return the time that the rest would take at its pace so far, if it has a pace yet."""
        if self.finished == self.total:
            return 0
        if self._start is None or self.finished == self._start[1]:
            return None
        started, finished_then = self._start
        each = (time.monotonic() - started) / (self.finished - finished_then)
        return each * (self.total - self.finished)


class Progress:
    def __init__(self, title: str, unit: str) -> None:
        self._title, self._unit = title, unit
        self._number = next(_NUMBERS)
        self.models: dict[str, ModelProgress] = defaultdict(ModelProgress)

    def totals(self) -> dict[str, Any]:
        """Return its title and unit, and each count summed over the models."""
        counts = ("total", "finished", "bought", "cached", "failed", "spent")
        sums = {name: sum(getattr(one, name) for one in self.models.values()) for name in counts}
        return {"title": self._title, "unit": self._unit, **sums}

    def line(self) -> str:
        """Return the totals over all models. The time left is that of the slowest."""
        line = (
            "{title}: {finished}/{total} {unit}; calls: {bought} done, {cached} cached, "
            "{failed} failed; ${spent:.4f} spent".format_map(self.totals())
        )
        times = [model.seconds_left() for model in self.models.values() if model.is_buying]
        if times and None not in times and (longest := max(filter(None, times), default=0)):
            line += f"; {timedelta(seconds=round(longest))} left"
        return line

    async def report(self) -> None:
        """Log the progress until this is cancelled, and once more then."""
        next_line = time.monotonic() + _LINE_EVERY_SECONDS
        try:
            while True:
                await asyncio.sleep(_REPORT_EVERY_SECONDS)
                self._log_numbers()
                if time.monotonic() >= next_line:
                    next_line = time.monotonic() + _LINE_EVERY_SECONDS
                    log.info("%s", self.line())
        finally:
            self._log_numbers()
            log.info("%s", self.line())

    def _log_numbers(self) -> None:
        """Log a record with the `totals`, and the `progress` of each model that is being called."""
        numbers = {
            name: {
                "sampler": self._number,
                "unit": self._unit,
                "total": model.total,
                "finished": model.finished,
                "bought": model.bought,
                "failed": model.failed,
                "spent": model.spent,
                "seconds_left": model.seconds_left(),
            }
            for name, model in self.models.items()
            if model.is_buying
        }
        log.debug("progress", extra={"progress": numbers, "totals": self.totals()})
