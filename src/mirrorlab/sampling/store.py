"""The store: a folder of append-only files for each model name."""

import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mirrorlab.errors import UserError
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.store_file import Entry, Reader, Writer

STORE = Path("data/raw")


class _Shelf:
    """The index of one model's folder."""

    def __init__(self) -> None:
        self.earliest: dict[str, Entry] = {}
        self.cost_usd = 0.0
        self._readers: dict[Path, Reader] = {}

    def read(self, paths: Iterable[Path], warn: bool = False) -> None:
        for path in paths:
            for entry in self._readers.setdefault(path, Reader(path)).new_entries(warn):
                self.cost_usd += entry.cost_usd
                self.earliest[entry.key] = min(entry, self.earliest.get(entry.key, entry))


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.writer_name = secrets.token_hex(6)
        self._shelves: dict[str, _Shelf] = {}
        self._writers: dict[str, Writer] = {}

    def files(self, model: str) -> list[Path]:
        paths = (self.root / model).rglob("*.jsonl")
        return sorted(path for path in paths if not path.name.startswith("."))

    def find(self, model: str, key: str) -> Entry | None:
        return self._shelf(model).earliest.get(key)

    def add(self, model: str, request: Request, response: dict[str, Any]) -> None:
        writer = self._writers.setdefault(model, Writer(self.root / model, self.writer_name))
        try:
            path = writer.append(request, response)
        except OSError as error:
            raise UserError(
                f"A response could not be written to {self.root / model}: {error.strerror}. "
                "Earlier ones are kept. Make room or allow writing, then run the same command."
            ) from None
        self._shelf(model).read([path])

    def refresh(self) -> None:
        """Take in what other writers have added."""
        for model, shelf in self._shelves.items():
            shelf.read(self.files(model))

    def spent(self) -> float:
        """The cost of every record of every model, duplicates included."""
        models = [path.name for path in self.root.glob("[!.]*") if path.is_dir()]
        return sum(self._shelf(model).cost_usd for model in models)

    def close(self) -> None:
        for writer in self._writers.values():
            writer.close()

    def _shelf(self, model: str) -> _Shelf:
        if model not in self._shelves:
            shelf = _Shelf()
            shelf.read(self.files(model), warn=True)
            self._shelves[model] = shelf
        return self._shelves[model]
