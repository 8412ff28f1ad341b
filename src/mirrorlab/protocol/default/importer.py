"""Reading another project's runs, for a study with `import`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from mirrorlab.protocol import Reading, Transcript, UserError

LEVELS: Mapping[str, str] = {}
"""The study's key that lists each factor's levels."""
SELF_CONTAINED = False
"""True if it reads only below a folder. It is then read again only when a file there changes."""


def runs(path: Path, label: str | None, reading: Reading) -> Iterable[list[Transcript]]:
    """Return the transcripts of each run at the path."""
    raise UserError("the study's protocol has no importer. Remove this key.")


def settings(study: Mapping[str, Any], transcripts: list[Transcript]) -> dict[str, Any]:
    """Return further keys of the study that follow from its transcripts."""
    return {}
