"""The store: a folder of append-only files for each model name."""

import os
import secrets
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from mirrorlab.errors import UserError
from mirrorlab.sampling.money.bills import Bills
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.storage.index import Index
from mirrorlab.sampling.storage.writer import Writer
from mirrorlab.sampling.store_file import Entry

STORE = Path("data/raw")
_SPARE_BYTES = 8_000_000


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.writer_name = secrets.token_hex(6)
        self.written: dict[str, str] = {}
        """Each file that this has written, and its model."""
        self._indexes: dict[str, Index] = {}
        self._counted: set[str] = set()
        self._writers: dict[str, Writer] = {}
        self._latest: dict[str, Any] = {}
        self._spare: Path | None = None
        self._fault = ""
        self._has_every_model = False

    def models(self) -> list[str]:
        entries = list(os.scandir(self.root)) if self.root.is_dir() else []
        return [entry.name for entry in entries if entry.name[0] != "." and entry.is_dir()]

    def files(self, model: str) -> list[Path]:
        return list(map(Path, self._files(model)))

    def index(self, model: str) -> Index:
        if model not in self._indexes:
            index = Index(self._counted)
            for path in self._files(model):
                index.read(path, warn=True)
            self._indexes[model] = index
        return self._indexes[model]

    def find(self, model: str, key: str) -> Entry | None:
        return self.index(model).used.get(key)

    def read(self, entry: Entry) -> dict[str, Any]:
        """Return a record. The one that has just been added is still at hand."""
        latest, self._latest = self._latest, {}
        is_latest = latest.get("key") == entry.key and latest["time"] == entry.time.isoformat()
        return latest if is_latest else entry.read()

    def fingerprint(self, model: str, key: str) -> str | None:
        """Return the digest of a key's record, and what results say of its rivals."""
        index = self.index(model)
        if not (entry := index.used.get(key)):
            return None
        if not index.rivals(key):
            return entry.digest
        return f"{entry.digest} {'chosen' if index.is_chosen(key) else 'earliest'}"

    def lines_of(self, model: str, key: str) -> list[Entry]:
        """Return the lines that a key's answer rests on: its record, any rivals, and the choice."""
        index = self.index(model)
        if key not in index.used:
            return []
        choice = index.choices[key][:1] if key in index.choices else ()
        return [index.used[key], *index.rivals(key), *choice]

    def bills(self, model: str) -> Bills:
        return self.index(model).bills

    def spent(self) -> float:
        """Return the cost of every response of every model, used or not."""
        if not self._has_every_model:
            for model in self.models():
                self.index(model)
            self._has_every_model = True
        return sum(index.cost_usd for index in self._indexes.values())

    def add(self, model: str, request: Request, response: dict[str, Any]) -> None:
        """If the disk is full, the response is kept all the same, and `check` then raises."""
        self.index(model)
        if model not in self._writers:
            self._writers[model] = Writer(self.root / model, self.writer_name)
        try:
            self._writers[model].append(request, response)
        except OSError as error:
            self._rescue(model, request, response, error)
        self._take_in(model, self._writers[model])

    def withdraw(self, model: str, entries: Iterable[Entry], reason: str) -> Path:
        """Stop using these records, so that they are asked for again. They still count as spend."""
        return self._decide(model, entries, {"type": "withdrawal", "reason": reason})

    def choose(self, model: str, entries: Iterable[Entry]) -> Path:
        """Use these records in place of their rivals. Return the file that says so."""
        return self._decide(model, entries, {"type": "choice"})

    def refresh(self) -> None:
        """Take in all that other writers have added."""
        self._has_every_model = False
        for model, index in self._indexes.items():
            for path in self._files(model):
                with suppress(FileNotFoundError):
                    if path not in index.readers or index.readers[path].has_grown():
                        index.read(path)

    def follow(self, model: str, name: str) -> None:
        """Take in a file that another job names. NFS may not list it yet, or know its size."""
        with suppress(FileNotFoundError):
            self.index(model).read(str(self.root / model / name))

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

    def close(self) -> None:
        if self._spare:
            self._spare.unlink(missing_ok=True)
        for model, writer in self._writers.items():
            writer.close()
            self._take_in(model, writer)

    def _files(self, model: str) -> list[str]:
        return sorted(path for path in names_below(self.root / model) if is_store_file(path))

    def _take_in(self, model: str, writer: Writer) -> None:
        for path, data in writer.take_written():
            self.written[path] = model
            self._latest = self.index(model).read(path, appended=data)

    def _decide(self, model: str, entries: Iterable[Entry], fields: dict[str, str]) -> Path:
        writer = Writer(self.root / model, secrets.token_hex(6))
        writer.write_decisions(fields | {"key": one.key, "digest": one.digest} for one in entries)
        [(path, _)] = writer.take_written()
        self.index(model).read(path)
        return Path(path)

    def _rescue(
        self, model: str, request: Request, response: dict[str, Any], error: OSError
    ) -> None:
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
            self._writers[model].append(request, response)
        except OSError:
            raise UserError(self._fault) from None
        self._fault += f" First move the files in {fallback} there: they hold the last responses."


def names_below(folder: Path) -> Iterator[str]:
    """Yield the path of every file, as text, since a store may have thousands."""
    for inner, _, names in os.walk(folder):
        yield from (f"{inner}/{name}" for name in names)


def is_store_file(path: str) -> bool:
    return path.endswith(".jsonl") and not path.rpartition("/")[2].startswith(".")
