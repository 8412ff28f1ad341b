"""Remembering a slow answer until a file that it rests on changes.

Snakemake loads the configuration for every command, and checking it takes seconds.
"""

import json
import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from mirrorlab.digest import digest

CACHE = Path(".snakemake/mirrorlab")
"""From the project's folder. All that it holds can be deleted."""

_LOOKED_FOR = "mirrorlab.looked_for"
_MADE_BY_A_RUN = {"__pycache__", "paper.pdf", "latex"}
_SETTLED_NANOSECONDS = 50_000_000
"""A file's times are coarse, so a second edit within this long could leave them as they were."""

States = dict[str, Any]
"""How each path was when it was first consulted."""

_collectors: ContextVar[tuple[States, ...]] = ContextVar("collectors", default=())


def remembered(root: Path, question: Any, answer: Callable[[], Any], given: Any = None) -> Any:
    """Return what `answer` gave last time, unless a file that it consulted has changed since.

    `question` tells this answer from others, and `given` is whatever else it rests on. Those two
    and the answer must be plain data.
    """
    path = root / CACHE / f"{digest([question, str(root)])[:16]}.json"
    if memo := _current_memo(path, digest(given)):
        looked_for(*memo["states"])  # an answer that uses this one rests on them too
        return memo["value"]
    settled = time.time_ns() - _SETTLED_NANOSECONDS
    with files_consulted() as states:
        value = answer()
    if all(state[0] < settled for state in states.values() if isinstance(state, list)):
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps({"given": digest(given), "states": states, "value": value}))
    return value


def _current_memo(path: Path, given: str) -> Any:
    with suppress(OSError, ValueError, KeyError), unobserved():
        memo = json.loads(path.read_bytes())
        if memo["given"] == given and all(_state(n) == s for n, s in memo["states"].items()):
            return memo
    return None


@contextmanager
def files_consulted() -> Iterator[States]:
    """Collect the paths that are read, listed or looked for within the block."""
    _listen()
    states: States = {}
    token = _collectors.set((*_collectors.get(), states))
    try:
        yield states
    finally:
        _collectors.reset(token)


@contextmanager
def unobserved() -> Iterator[None]:
    """Keep what the block reads out of every collection."""
    token = _collectors.set(())
    try:
        yield
    finally:
        _collectors.reset(token)


def looked_for(*paths: Path | str) -> None:
    """Say that an answer rests on these paths, though it may not open them."""
    for path in paths:
        sys.audit(_LOOKED_FOR, path)


def look_below(folders: Iterable[Path]) -> None:
    """Say that an answer rests on all that these folders hold, and on whether they exist."""
    for top in folders:
        looked_for(top)
        for folder, inner, files in os.walk(top, followlinks=True):
            inner[:] = set(inner) - _MADE_BY_A_RUN
            looked_for(*(f"{folder}/{name}" for name in set(files) - _MADE_BY_A_RUN))


@cache
def _listen() -> None:
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "os.listdir", "os.scandir", _LOOKED_FOR) or not _collectors.get():
        return
    writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    importing = sys._getframe(1).f_code.co_filename.startswith("<frozen importlib")
    if writing or importing or not isinstance(arguments[0], str | Path):
        return
    name = str(Path(arguments[0]).absolute())
    for states in _collectors.get():
        if name not in states:
            with unobserved():
                states[name] = _state(name)


def _state(name: str) -> list[int] | str | None:
    """Return what changes when a file is edited or replaced, or a folder's names, if any.

    The change time and the inode betray a file that was replaced with its modification time kept.
    """
    try:
        found = os.stat(name)  # noqa: PTH116, since there are thousands and a Path is slow
        if stat.S_ISDIR(found.st_mode):
            return "/".join(sorted(set(os.listdir(name)) - _MADE_BY_A_RUN)) or None  # noqa: PTH208
    except (OSError, ValueError):
        return None
    return [found.st_ctime_ns, found.st_mtime_ns, found.st_size, found.st_ino]
