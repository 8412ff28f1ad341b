"""Mending the dates of a project that was built under a clock ahead of this one."""

import os
from contextlib import suppress
from pathlib import Path

from mirrorlab.staleness.memo import CACHE
from mirrorlab.workflow.jobs import NOW

_STAMPS = [
    f"{CACHE}/*.stamp",
    "results/.state/*.stamp",
    "results/*/.state/*.stamp",
    "results/*/.state/shards/*.stamp",
]
_SECOND = 10**9


def date_back(root: Path, given: list[str]) -> None:
    """Move all stamps and `given` files into the past by one amount, if any lies in the future.

    Snakemake goes by their order, which stays. It would skip a stale job whose stamp is newer than
    the present, and fail one whose input is.
    """
    paths = [path for pattern in _STAMPS for path in root.glob(pattern)]
    paths += [root / name for name in given]
    times = {}
    for path in paths:
        with suppress(FileNotFoundError):
            times[path] = path.stat().st_mtime_ns
    # The file system's own clock is read, and last, since another run may be leaving stamps.
    (root / NOW).touch()
    ahead = max(times.values(), default=0) - (root / NOW).stat().st_mtime_ns
    if ahead > 0:
        for path, time in times.items():
            earlier = time - ahead - _SECOND
            os.utime(path, ns=(earlier, earlier))
