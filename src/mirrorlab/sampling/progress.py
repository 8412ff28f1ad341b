"""Progress of a job: one changing line on a terminal, plain lines anywhere else."""

import asyncio
import logging
import shutil
import sys
import time
from datetime import timedelta

LINE_EVERY_SECONDS = 10

log = logging.getLogger(__name__)


class Progress:
    def __init__(self, title: str, unit: str) -> None:
        self._title, self._unit = title, unit
        self.total = self.finished = 0
        self.done = self.cached = self.failed = 0
        self.spent = 0.0
        self._start: tuple[float, int] | None = None

    def start_clock(self) -> None:
        """Called at the first miss: replay is no guide to the time that calls will take."""
        self._start = self._start or (time.monotonic(), self.finished)

    def line(self) -> str:
        return (
            f"{self._title}: {self.finished}/{self.total} {self._unit}; calls: {self.done} done, "
            f"{self.cached} cached, {self.failed} failed; ${self.spent:.4f} spent{self._left()}"
        )

    async def show(self) -> None:
        terminal = sys.stderr.isatty()
        next_line = time.monotonic() + LINE_EVERY_SECONDS
        try:
            while True:
                await asyncio.sleep(0.5)
                if terminal:
                    _redraw(self.line())
                if time.monotonic() >= next_line:
                    next_line = time.monotonic() + LINE_EVERY_SECONDS
                    log.log(logging.DEBUG if terminal else logging.INFO, self.line())
        finally:
            if terminal:
                _redraw("")
            log.info(self.line())

    def _left(self) -> str:
        if self._start is None or self.finished in (self._start[1], self.total):
            return ""
        each = (time.monotonic() - self._start[0]) / (self.finished - self._start[1])
        return f"; {timedelta(seconds=round(each * (self.total - self.finished)))} left"


def _redraw(line: str) -> None:
    width = shutil.get_terminal_size((120, 24)).columns - 1
    print(f"\r\x1b[K{line[:width]}\r", end="", file=sys.stderr, flush=True)
