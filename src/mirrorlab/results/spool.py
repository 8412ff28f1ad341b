"""Keeping a job's texts out of its memory until they are needed."""

import os
import pickle
import tempfile
from pathlib import Path
from typing import Generic, TypeVar

Item = TypeVar("Item")

_BYTES_IN_MEMORY = 64_000_000


class Spool(Generic[Item]):
    """Items that are put aside in any order. Once they are many, they go to a nameless file.

    That file lies in `folder`, since the system's temporary folder may itself be in memory.
    """

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._file = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY, dir=str(folder))  # noqa: SIM115

    def put(self, item: Item) -> slice:
        """Return the item's place, by which `get` finds it."""
        start = self._file.seek(0, os.SEEK_END)
        return slice(start, start + self._file.write(pickle.dumps(item)))

    def get(self, place: slice) -> Item:
        self._file.seek(place.start)
        item: Item = pickle.loads(self._file.read(place.stop - place.start))
        return item

    def close(self) -> None:
        self._file.close()
