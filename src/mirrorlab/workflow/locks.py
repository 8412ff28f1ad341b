"""Keeping Snakemake and Python from building one study's results at the same time.

Each could have another configuration, and would stamp what the other wrote as its own. Runs of
Snakemake share these locks, and keep apart by Snakemake's own. A lock ends with its process.
"""

import fcntl
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from mirrorlab.errors import UserError
from mirrorlab.results.files import with_folder
from mirrorlab.staleness.memo import CACHE


def shared_with_snakemake(root: Path, units: Iterable[str]) -> AbstractContextManager[None]:
    return _locked(root, units, fcntl.LOCK_SH, "A notebook or a Python script")


def held_alone(root: Path, units: Iterable[str]) -> AbstractContextManager[None]:
    return _locked(root, units, fcntl.LOCK_EX, "A run of Snakemake, or another Python process,")


@contextmanager
def _locked(root: Path, units: Iterable[str], mode: int, rival: str) -> Iterator[None]:
    with ExitStack() as files:
        for unit in units:
            file = files.enter_context(with_folder(root / CACHE / f"locks/{unit}").open("a+"))
            try:
                fcntl.flock(file, mode | fcntl.LOCK_NB)
            except BlockingIOError:
                raise UserError(
                    f"{rival} is building the results of '{unit}'. Wait until it ends, or stop it."
                ) from None
            except OSError:
                pass  # some clusters' file systems have no locks
        yield
