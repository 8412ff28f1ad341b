"""Remembering what followed from a configuration, until a file that it rests on changes.

Checking every stimulus takes seconds, and Snakemake loads the configuration for every command.
"""

import json
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from mirrorlab.config.files import BUNDLE, STIMULI
from mirrorlab.config.reviews import LABELS
from mirrorlab.digest import digest
from mirrorlab.sampling.storage.store import STORE

_WATCHED: list[str | Path] = ["config", STIMULI, LABELS, "paper", "protocols", STORE / ".batches"]
_SETTLED_SECONDS = 0.1
CONSULTED: set[Path] = set()


def remembered(root: Path, arguments: Any, make: Callable[[], tuple[Any, bool]]) -> Any:
    """`make` gives plain data, and whether that rests only on what `CONSULTED` can know of."""
    path = root / "results/.state/loaded" / f"{digest([arguments, str(root)])[:16]}.json"
    with suppress(OSError, ValueError, KeyError):
        memo = json.loads(path.read_bytes())
        if memo["signature"] == _signature(root, memo["consulted"])[0]:
            return memo["value"]
    started = time.time()
    value, complete = make()
    consulted = sorted(map(str, CONSULTED))
    signature, changed = _signature(root, consulted)
    if complete and changed < started - _SETTLED_SECONDS:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(
                json.dumps({"signature": signature, "consulted": consulted, "value": value})
            )
    return value


def _signature(root: Path, consulted: Iterable[str]) -> tuple[str, float]:
    """Of the files, and when the latest of them changed. Warnings depend on the day too."""
    tops = [top / name for top in {root, BUNDLE} for name in _WATCHED]
    tops += [BUNDLE / "envs", Path(__file__).parents[1]]
    files = stats_of({*consulted, *files_below(tops)})
    return digest([files, str(date.today())]), max(ctime for ctime, *_ in files.values()) / 1e9


def stats_of(names: Iterable[str]) -> dict[str, list[int]]:
    """What changes when a file is edited or replaced, for those that exist."""
    stats = {}
    for name in names:
        with suppress(OSError, ValueError):
            stats[name] = Path(name).stat()
    return {name: [s.st_ctime_ns, s.st_mtime_ns, s.st_size, s.st_ino] for name, s in stats.items()}


def files_below(tops: Iterable[Path]) -> Iterator[str]:
    for top in tops:
        for folder, folders, names in os.walk(top, followlinks=True):
            folders[:] = set(folders) - {"__pycache__", *["latex"] * folder.endswith("/paper")}
            yield from (f"{folder}/{name}" for name in names if name != "paper.pdf")
