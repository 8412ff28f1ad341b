"""The store: a folder of append-only files for each model name."""

import os
import secrets
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from mirrorlab.errors import UserError
from mirrorlab.sampling.money.billing import billed
from mirrorlab.sampling.money.bills import Bills
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.store_file import Entry, Reader, Writer

STORE = Path("data/raw")
_SPARE_BYTES = 8_000_000


class StoreIndex:
    """The index of one model's folder."""

    def __init__(self) -> None:
        self.earliest: dict[str, Entry] = {}
        """For each key, the record that is used."""
        self.cost_usd = 0.0
        self.bills = Bills()
        self._later: dict[str, list[Entry]] = defaultdict(list)
        self._withdrawn: set[str] = set()
        self._readers: dict[Path, Reader] = {}

    def read(self, paths: Iterable[Path], warn: bool = False) -> None:
        for path in paths:
            if path not in self._readers:
                self._readers[path] = Reader(path)
            for item, entry in self._readers[path].new_items(warn):
                if entry:
                    self.cost_usd += billed(item)
                    self.bills.add(item)
                    self._choose(entry.key, entry)
                elif item["type"] == "withdrawal":
                    self._withdrawn.add(item["digest"])
                    self._choose(item["key"])

    def _choose(self, key: str, *new: Entry) -> None:
        known = [*new, self.earliest.pop(key, None), *self._later.pop(key, ())]
        usable = sorted(one for one in known if one and one.digest not in self._withdrawn)
        if usable:
            self.earliest[key] = usable[0]
        if usable[1:]:
            self._later[key] = usable[1:]


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.writer_name = secrets.token_hex(6)
        self._indexes: dict[str, StoreIndex] = {}
        self._writers: dict[str, Writer] = {}
        self._spare: Path | None = None
        self._fault = ""
        self._has_every_model = False

    def models(self) -> list[str]:
        entries = list(os.scandir(self.root)) if self.root.is_dir() else []
        return [entry.name for entry in entries if entry.name[0] != "." and entry.is_dir()]

    def files(self, model: str) -> list[Path]:
        paths = (self.root / model).rglob("*.jsonl")
        return sorted(path for path in paths if not path.name.startswith("."))

    def find(self, model: str, key: str) -> Entry | None:
        return self._index(model).earliest.get(key)

    def bills(self, model: str) -> Bills:
        return self._index(model).bills

    def withdraw(self, model: str, entries: Iterable[Entry], reason: str) -> None:
        """Stop using these records, so that they are asked for again. They still count as spend."""
        path = Writer(self.root / model, secrets.token_hex(6)).withdraw(entries, reason)
        self._index(model).read([path])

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
        self._has_every_model = False
        for model, index in self._indexes.items():
            index.read(self.files(model))

    def spent(self) -> float:
        """Return the cost of every record of every model, duplicates included."""
        if not self._has_every_model:
            for model in self.models():
                self._index(model)
            self._has_every_model = True
        return sum(index.cost_usd for index in self._indexes.values())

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
