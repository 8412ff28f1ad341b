"""A study's frozen design, in data/frozen/. docs/preregistering.md describes the file."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import AwareDatetime, Field, ValidationError

from mirrorlab.config.base import Strict
from mirrorlab.config.files import is_file, shown, write_atomically
from mirrorlab.config.settings import Frozen
from mirrorlab.digest import digest
from mirrorlab.errors import UserError

FROZEN = Path("data/frozen")


class Freeze(Strict):
    digest: str
    """Of the `design`."""
    time: AwareDatetime
    mirrorlab: str
    stored: int
    """How many responses to the design were there already."""
    redacted: bool = Field(False, exclude_if=lambda value: not value)
    """Whether an anonymous build has changed the design, and so its digest."""
    design: dict[str, Any]


class _File(Strict):
    format: Literal[1]
    freezes: list[Freeze] = Field(min_length=1)


def frozen_path(root: Path, study: str) -> Path:
    return root / FROZEN / f"{study}.json"


def preregistration_path(root: Path, study: str, number: int) -> Path:
    """Return the file of a study's first, second or later freeze. No name has a plus."""
    return root / FROZEN / (f"{study}.md" if number == 1 else f"{study}+{number - 1}.md")


def frozen_studies(root: Path) -> list[str]:
    return sorted(path.stem for path in (root / FROZEN).glob("[!.]*.json"))


def frozen_files(root: Path, study: str) -> list[Path]:
    numbers = range(1, len(read_freezes(root, study)) + 1)
    paths = [frozen_path(root, study), *(preregistration_path(root, study, n) for n in numbers)]
    return [path for path in paths if path.is_file()]


def read_freezes(root: Path, study: str) -> list[Freeze]:
    """Return each time that a study was frozen, oldest first. An edited design is refused."""
    path = frozen_path(root, study)
    if not is_file(path):
        return []
    advice = "Restore it, as with `git checkout`. To change the design, edit the configuration."
    try:
        freezes = _File.model_validate_json(path.read_bytes()).freezes
    except ValidationError:
        raise UserError(f"{shown(path)} is no frozen design of format 1. {advice}") from None
    if any(digest(one.design) != one.digest for one in freezes):
        raise UserError(f"{shown(path)} was edited: its design has another digest. {advice}")
    return freezes


def write_freezes(root: Path, study: str, freezes: list[Freeze]) -> None:
    content = _File(format=1, freezes=freezes).model_dump(mode="json")
    text = json.dumps(content, indent=1, ensure_ascii=False)
    write_atomically(frozen_path(root, study), [text, "\n"])


def binding(freezes: list[Freeze], seed: str) -> Freeze:
    """Return the freeze that says what was planned: the last before any response, or the first.

    Going back to an earlier freeze's seed, and so to its responses, goes back to its plan too.
    """
    of_seed = [one for one in freezes if one.design["study"]["seed"] == seed] or freezes
    return next((one for one in reversed(of_seed) if not one.stored), freezes[0])


def for_statistics(freezes: list[Freeze], seed: str) -> Frozen:
    design = binding(freezes, seed).design
    whole = digest([one.model_dump(mode="json") for one in freezes])
    return Frozen(file_digest=whole, contrasts=design["tests"], levels=design["levels"])


def when(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"
