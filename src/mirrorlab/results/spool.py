"""Keeping a job's texts out of its memory until they are needed."""

import os
import pickle
import tempfile
from pathlib import Path
from typing import Generic, TypeVar

Item = TypeVar("Item")

_BYTES_IN_MEMORY = 64_000_000
_BYTES_BESIDE_TEXT = 2000
"""About what the numbers, keys and containers of an item take."""


class Spool(Generic[Item]):
    """Items that are put aside. The first stay in memory, and the rest go to a nameless file.

    That file lies in `folder`, since the system's temporary folder may itself be in memory.
    """

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._first: list[Item] = []
        self._offsets: list[int] = []
        self._bytes = 0

    def put(self, item: Item, characters: int) -> int:
        """Take an item with so much text, and return the place at which `get` finds it."""
        self._bytes += characters + _BYTES_BESIDE_TEXT
        if self._bytes <= _BYTES_IN_MEMORY:
            self._first.append(item)
        else:
            self._offsets.append(self._file.seek(0, os.SEEK_END))
            pickle.dump(item, self._file)
        return len(self._first) + len(self._offsets) - 1

    def get(self, place: int) -> Item:
        if place < len(self._first):
            return self._first[place]
        self._file.seek(self._offsets[place - len(self._first)])
        item: Item = pickle.load(self._file)
        return item

    def close(self) -> None:
        self._file.close()
