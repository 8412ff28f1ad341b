"""Reading the files of another project's runs. A bad row is reported, never skipped."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from mirrorlab.config.base import explain
from mirrorlab.config.files import read_text, shown
from mirrorlab.errors import UserError

_MOST_SHOWN = 20


class Row(BaseModel):
    """The fields of a record that an importer needs. Others are ignored."""

    model_config = ConfigDict(protected_namespaces=())


Parsed = TypeVar("Parsed", bound=Row)


class Reading:
    """Collects what is wrong with the files, what is worth saying of them, and their digest."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self._notes: dict[str, list[str]] = {}
        self._hash = hashlib.sha256()
        self.seen: set[Path] = set()
        """The files that were read."""

    def text(self, path: Path) -> str:
        text = read_text(path)
        self.seen.add(path.resolve())
        self._hash.update(json.dumps([path.name, text]).encode())
        return text

    def lines(self, path: Path) -> Iterator[tuple[str, Any]]:
        """Each JSON value of a JSON Lines file, after its place."""
        if not (text := self.text(path)).strip():
            self.note("Empty files", shown(path))
        for number, line in enumerate(text.split("\n"), start=1):
            if line.strip():
                yield from self._decoded(path, line, number)

    def rows(self, path: Path, kind: type[Parsed]) -> Iterator[tuple[str, Parsed]]:
        for place, value in self.lines(path):
            if row := self.parse(place, value, kind):
                yield place, row

    def document(self, path: Path, kind: type[Parsed]) -> Parsed | None:
        found = [self.parse(*one, kind) for one in self._decoded(path, self.text(path), 1)]
        return found[0] if found else None

    def value(self, path: Path) -> Any:
        """A whole JSON file; None if it is at fault."""
        return next((value for _, value in self._decoded(path, self.text(path), 1)), None)

    def parse(self, place: str, value: Any, kind: type[Parsed]) -> Parsed | None:
        try:
            return kind.model_validate(value)
        except ValidationError as error:
            keys, text = explain(error.errors()[0])
            text = text.replace("this key is required. Add it.", "this field is absent.")
            self.blame(place, f"{'.'.join(map(str, keys)) or 'the row'}: {text}")
            return None

    def blame(self, place: str, text: str) -> None:
        self.problems.append(f"{place}: {text}")

    def note(self, what: str, place: str) -> None:
        """`what` names a kind of row, and says what became of it."""
        self._notes.setdefault(what, []).append(place)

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
            lines += [f"and {more} more."] if (more := len(self.problems) - len(lines)) else []
            raise UserError(
                "\n    ".join(["correct or remove these in a copy of the files:", *lines])
            )

    def _decoded(self, path: Path, text: str, line: int) -> Iterator[tuple[str, Any]]:
        try:
            value = json.loads(text)
        except json.JSONDecodeError as error:
            self.blame(f"{shown(path)}, line {line + error.lineno - 1}", f"not JSON: {error.msg}.")
        else:
            yield f"{shown(path)}, line {line}", value


def find_files(path: Path, pattern: str) -> list[Path]:
    """`path` if it is a file, else the files at any depth below it that match."""
    found = [path] if path.is_file() else sorted(path.rglob(pattern))
    if not (found := [file for file in found if not file.name.startswith("._")]):
        raise UserError(f"{shown(path)} holds no {pattern}. Give a run's folder or file.")
    return found
