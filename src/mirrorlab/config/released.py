"""Reading the files of another project's runs. A bad row is reported, never skipped."""

import hashlib
import json
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from mirrorlab.config.base import explain
from mirrorlab.config.files import in_project, read_text, shown
from mirrorlab.config.whole_table import WholeTable, read_table
from mirrorlab.errors import UserError

_MOST_SHOWN = 20


class Row(BaseModel):
    """The fields of a record that an importer needs. Others are ignored."""

    model_config = ConfigDict(protected_namespaces=())


Parsed = TypeVar("Parsed", bound=Row)


class Reading:
    """Reads an import's files, and collects their faults, notes on them, and their digest.

    A place says where something stands: a file's path from the project's folder, and any line.
    """

    def __init__(self, project: Path, study: Mapping[str, Any] | None = None) -> None:
        self._project = project
        self.study = study or {}
        """The study's keys. They are not yet checked when the files are first read."""
        self._met = Counter[Hashable]()
        self._fitting: set[str] = set()
        """The files of which some row could be read."""
        self.problems: list[str] = []
        self._notes: dict[str, list[str]] = {}
        self._hash = hashlib.sha256()
        self.seen: set[Path] = set()
        """The files that were read."""

    def place(self, path: Path) -> str:
        """Return a file's name for notes and faults. Notes are published, so it is relative."""
        return in_project(path, self._project)

    def text(self, path: Path) -> str:
        """Return a file's text, and add it to the digest."""
        text = read_text(path)
        self.seen.add(path.resolve())
        self._hash.update(json.dumps([path.name, text]).encode())
        return text

    def include(self, path: Path) -> None:
        """Add to the digest a file that is read in some other way."""
        try:
            with path.open("rb") as file:
                own = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise UserError(f"{shown(path)} cannot be read: {error.strerror}.") from None
        self.seen.add(path.resolve())
        self._hash.update(json.dumps([path.name, own]).encode())

    def table(self, path: Path, wanted: Sequence[str | Sequence[str]], advice: str) -> WholeTable:
        """Return every column of a file, as `read_table` does, and add it to the digest."""
        self.include(path)
        return read_table(path, wanted, self._project, advice)

    def repeats(self, thing: Hashable) -> int:
        """Count a thing, and return how often it was met before in any of the study's files."""
        self._met[thing] += 1
        return self._met[thing] - 1

    def lines(self, path: Path) -> Iterator[tuple[str, Any]]:
        """Yield the place and value of each line of a JSON Lines file."""
        text, file = self.text(path), self.place(path)
        if not text.strip():
            self.note("Empty files", file)
        for number, line in enumerate(text.split("\n"), start=1):
            if line.strip():
                yield from self._decoded(file, line, number)

    def rows(self, path: Path, kind: type[Parsed]) -> Iterator[tuple[str, Parsed]]:
        """Yield the place and row of each line of a JSON Lines file that fits `kind`."""
        for place, value in self.lines(path):
            if row := self.parse(place, value, kind):
                yield place, row

    def document(self, path: Path, kind: type[Parsed]) -> Parsed | None:
        """Return a whole JSON file as a `kind`, or None if it is at fault."""
        for place, value in self._decoded(self.place(path), self.text(path), 1):
            return self.parse(place, value, kind)
        return None

    def optional_document(self, path: Path, kind: type[Parsed]) -> Parsed | None:
        """Return the same as `document`, or None if there is no such file."""
        return self.document(path, kind) if path.is_file() else None

    def value(self, path: Path) -> Any:
        """Return a whole JSON file, or None if it is at fault."""
        for _, value in self._decoded(self.place(path), self.text(path), 1):
            return value
        return None

    def parse(self, place: str, value: Any, kind: type[Parsed]) -> Parsed | None:
        """Return `value` as a `kind`. If it is none, blame `place` and return None."""
        file = place.rpartition(", ")[0]
        try:
            row = kind.model_validate(value)
        except ValidationError as error:
            if file not in self._fitting and (absent := _absent_if_foreign(value, kind)):
                self._blame_layout(file, place, list(value), absent)
                return None
            keys, text = explain(error.errors()[0])
            text = text.replace("this key is required. Add it.", "this field is absent.")
            self.blame(place, f"{'.'.join(map(str, keys)) or 'the row'}: {text}")
            return None
        self._fitting.add(file)
        return row

    def _blame_layout(self, file: str, place: str, fields: list[str], absent: list[str]) -> None:
        """Say once of a file that it is another project's."""
        if not self.repeats(("layout", file)):
            self.blame(
                place,
                f"this looks like another project's layout. It has {', '.join(fields[:8])}, and "
                f"lacks {', '.join(absent)}. The protocol questions imports any table with a row "
                "for each answer.",
            )

    def blame(self, place: str | Path, text: str) -> None:
        """Record a fault, which stops the import once every file has been read."""
        self.problems.append(f"{self._named(place)}: {text}")

    def note(self, what: str, place: str | Path) -> None:
        """Count a row for the report. `what` names its kind, and says what became of it."""
        self._notes.setdefault(what, []).append(self._named(place))

    @property
    def notes(self) -> list[str]:
        return [
            f"{what}: {len(places):,}, the first at {places[0]}."
            for what, places in self._notes.items()
        ]

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()

    def raise_problems(self) -> None:
        if self.problems:
            lines = self.problems[:_MOST_SHOWN]
            if len(self.problems) > _MOST_SHOWN:
                lines.append(f"and {len(self.problems) - _MOST_SHOWN} more.")
            raise UserError(
                "\n    ".join(["correct or remove these in a copy of the files:", *lines])
            )

    def _named(self, place: str | Path) -> str:
        return self.place(place) if isinstance(place, Path) else place

    def _decoded(self, file: str, text: str, line: int) -> Iterator[tuple[str, Any]]:
        """Yield the place and value of a JSON text that starts on `line`, unless it is at fault."""
        try:
            value = json.loads(text)
        except json.JSONDecodeError as error:
            self.blame(f"{file}, line {line + error.lineno - 1}", f"not JSON: {error.msg}.")
        else:
            yield f"{file}, line {line}", value


def _absent_if_foreign(value: Any, kind: type[Row]) -> list[str]:
    """Return the fields that a record needs and lacks, if they are several and the most of them."""
    if not (isinstance(value, dict) and value):
        return []
    needed = [name for name, field in kind.model_fields.items() if field.is_required()]
    absent = [name for name in needed if name not in value]
    return absent if len(absent) > max(1, len(needed) / 2) else []


def find_files(path: Path, pattern: str) -> list[Path]:
    """Return `path` if it is a file, else the files at any depth below it that match."""
    found = [path] if path.is_file() else sorted(path.rglob(pattern))
    if not (found := [file for file in found if not file.name.startswith("._")]):
        raise UserError(f"{shown(path)} holds no {pattern}. Give a run's folder or file.")
    return found


def rank_in(known: Sequence[str], name: str) -> tuple[int, str]:
    """Return a key that sorts the `known` names first, as listed, and the rest alphabetically."""
    return known.index(name) if name in known else len(known), name
