"""The bundled references, with a project's own."""

import re
from collections.abc import Iterable
from pathlib import Path

from mirrorlab.config.files import read_text

_KEY = re.compile(r"\s*@(?!string|comment|preamble)\w+\s*[{(]\s*([^,\s]+)\s*,", re.IGNORECASE)


def entries(files: Iterable[Path]) -> dict[str, str]:
    """Return the files' BibTeX entries by key. Of two with one key, the later file's stands."""
    found = {}
    for file in files:
        for text in re.split(r"^(?=\s*@)", read_text(file), flags=re.MULTILINE):
            key = _KEY.match(text)
            found[key[1] if key else text] = text.strip()
    return {key: text for key, text in found.items() if text}
