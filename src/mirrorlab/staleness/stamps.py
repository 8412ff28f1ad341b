"""A stamp is what a job leaves when it succeeds: what it was built from, and what it made.

Only the job writes it. So no other command, such as a dry run, can change what counts as built.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Stamp:
    digest: str
    """Of the job's settings, stimuli and code."""
    outputs: list[str]
    """From the project's folder, as are `files`."""
    files: dict[str, str]
    """The digest of each further file that a project's own protocol read during the job."""
    contents: str
    """A digest of its outputs, and of the stamps before it.

    Snakemake spares the jobs after a stamp that is written again with the same bytes.
    """


def write_stamp(
    root: Path, path: Path, digest: str, inputs: list[str], outputs: list[str], files: Iterable[str]
) -> None:
    read = {name: file_digest(root / name) for name in sorted(files)}
    tops = [root / name for name in (*inputs, *outputs) if root / name != root / path]
    below = [file for top in tops for file in (top, *sorted(top.rglob("*")))]
    contents = hashlib.sha256(" ".join(map(file_digest, below)).encode()).hexdigest()
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_text(json.dumps(asdict(Stamp(digest, outputs, read, contents))))


def read_stamp(path: Path) -> Stamp | None:
    try:
        return Stamp(**json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def is_built(root: Path, path: Path, digest: str) -> bool:
    """Return whether the stamp's job last ran with this digest, and its outputs are all there."""
    stamp = read_stamp(root / path)
    return (
        stamp is not None
        and stamp.digest == digest
        and all((root / name).exists() for name in stamp.outputs)
        and all(file_digest(root / name) == then for name, then in stamp.files.items())
    )


def file_digest(path: Path) -> str:
    """Return the digest of a file's bytes, or of a folder's names. An absent path has none."""
    if path.is_dir():
        names = sorted(entry.name for entry in path.iterdir() if entry.name != "__pycache__")
        return hashlib.sha256(json.dumps(names).encode()).hexdigest()
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
