"""The store: a folder of append-only files for each model name."""

import os
import secrets
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from mirrorlab.errors import UserError
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.store_file import Entry, Reader, Writer

STORE = Path("data/raw")
_SPARE_BYTES = 8_000_000


class StoreIndex:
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
        self._indexes: dict[str, StoreIndex] = {}
        self._writers: dict[str, Writer] = {}
        self._spare: Path | None = None
        self._fault = ""

    def files(self, model: str) -> list[Path]:
        paths = (self.root / model).rglob("*.jsonl")
        return sorted(path for path in paths if not path.name.startswith("."))

    def find(self, model: str, key: str) -> Entry | None:
        return self._index(model).earliest.get(key)

    def add(self, model: str, request: Request, response: dict[str, Any]) -> None:
        """If the disk is full, the response is kept all the same, and `check` then raises."""
        if model not in self._writers:
            self._writers[model] = Writer(self.root / model, self.writer_name)
        try:
            path = self._writers[model].append(request, response)
        except OSError as error:
            path = self._rescue(model, request, response, error)
        self._index(model).read([path])

    def reserve_disk(self, spare: Path) -> None:
        """Take up space that is given back if the disk fills, for the calls then in flight."""
        self._spare = spare
        try:
            spare.write_bytes(os.urandom(_SPARE_BYTES))
        except OSError:
            spare.unlink(missing_ok=True)

    def check(self) -> None:
        """Nothing more may be bought once a write has failed."""
        if self._fault:
            raise UserError(self._fault)

    def _rescue(
        self, model: str, request: Request, response: dict[str, Any], error: OSError
    ) -> Path:
        if self._spare:
            self._spare.unlink(missing_ok=True)
        self._fault = self._fault or (
            f"A response could not be written to {self.root / model}: {error.strerror}. "
            "Earlier ones are kept. Make room or allow writing, then run the same command."
        )
        with suppress(OSError):
            return self._writers[model].append(request, response)
        try:
            fallback = Path(tempfile.mkdtemp(prefix=f"mirrorlab-{model}-"))
            self._writers[model] = Writer(fallback, self.writer_name)
            path = self._writers[model].append(request, response)
        except OSError:
            raise UserError(self._fault) from None
        self._fault += f" First move the files in {fallback} there: they hold the last responses."
        return path

    def refresh(self) -> None:
        """Take in what other writers have added."""
        for model, index in self._indexes.items():
            index.read(self.files(model))

    def spent(self) -> float:
        """Return the cost of every record of every model, duplicates included."""
        entries = list(os.scandir(self.root)) if self.root.is_dir() else []
        models = [entry.name for entry in entries if entry.name[0] != "." and entry.is_dir()]
        return sum(self._index(model).cost_usd for model in models)

    def close(self) -> None:
        if self._spare:
            self._spare.unlink(missing_ok=True)
        for writer in self._writers.values():
            writer.close()

    def _index(self, model: str) -> StoreIndex:
        if model not in self._indexes:
            index = StoreIndex()
            index.read(self.files(model), warn=True)
            self._indexes[model] = index
        return self._indexes[model]
