"""The bundled references, with a project's own."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from mirrorlab.config.files import read_text, shown

_KEY = re.compile(r"@(?!string|comment|preamble)\w+\s*[{(]\s*([^,\s]+)\s*,", re.IGNORECASE)


class Entry(NamedTuple):
    text: str
    key: str | None
    """None for what cannot be cited, such as an abbreviation or a comment."""
    place: str
    """The file and the line."""


def entries(files: Iterable[Path]) -> list[Entry]:
    """Return the files' BibTeX entries. Of two with one key, the later stands."""
    found = {}
    for file in files:
        line = 1
        for part in re.split(r"^(?=[ \t]*@)", read_text(file), flags=re.MULTILINE):
            if text := part.strip():
                start = _KEY.match(text)
                key = start[1] if start else None
                found[key or text] = Entry(text, key, f"{shown(file)}, line {line}")
            line += part.count("\n")
    return list(found.values())
