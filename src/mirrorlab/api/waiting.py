"""Running an async stage from plain code, whether or not this thread has an event loop running."""

import asyncio
import contextvars
import signal
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import Any

from mirrorlab.sampling.sampler import Interrupted

_REFRESH_SECONDS = 0.1


def wait_for(stage: Coroutine[Any, Any, None], refresh: Callable[[], None]) -> None:
    """Run a stage on a loop in another thread, and call `refresh` in this one meanwhile.

    An interrupt cancels the stage, which lets the calls in flight land; a second abandons them.
    KeyboardInterrupt is raised once the stage has ended, so nothing is bought in the background.
    """
    loop, interrupted = asyncio.new_event_loop(), threading.Event()
    task = loop.create_task(stage, context=contextvars.copy_context())

    def work() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(asyncio.wait([task]))

    def interrupt() -> None:
        interrupted.set()
        with suppress(RuntimeError):  # the stage has just ended, and its loop is closed
            loop.call_soon_threadsafe(task.cancel)

    with _on_interrupt(interrupt), ThreadPoolExecutor(1, "mirrorlab") as thread:
        running = thread.submit(work)
        try:
            while wait([running], _REFRESH_SECONDS).not_done:
                refresh()
        except BaseException:
            interrupt()
            raise
    running.result()
    if interrupted.is_set():
        error = None if task.cancelled() else task.exception()
        if error is None or isinstance(error, Interrupted):
            raise KeyboardInterrupt("What arrived is kept. To resume, make the same call again.")
        raise KeyboardInterrupt(str(error)) from error
    task.result()


@contextmanager
def _on_interrupt(action: Callable[[], None]) -> Iterator[None]:
    """Take over Ctrl-C. A running loop has a handler of its own, which raises nothing here."""
    before = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(before):
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: action())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
