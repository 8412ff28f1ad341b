"""What there is to choose from: protocols, presets, identities and organisms."""

import ast
import textwrap
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from mirrorlab.config.files import BUNDLE, Files, read_text
from mirrorlab.config.sources import PRESETS
from mirrorlab.config.yaml_text import read_yaml
from mirrorlab.errors import UserError, suggest
from mirrorlab.project.registry import find_protocols
from mirrorlab.publishing.escaping import printable
from mirrorlab.stimuli.identities import Identities

Entries = dict[str, str]


def catalogue(root: Path, kinds: Sequence[str]) -> Iterator[str]:
    """A project's own stand beside the bundled ones, or in their place."""
    for kind in kinds:
        if kind not in _KINDS:
            raise UserError(f"There is no list of '{kind}'. {suggest(kind, _KINDS)}")
    for kind in kinds or _KINDS:
        entries = _KINDS[kind](root)
        width = max(map(len, entries))
        yield kind.capitalize()
        for name, text in entries.items():
            line = f"  {name:{width}}  {' '.join(text.split())}"
            yield printable(textwrap.fill(line, 100, subsequent_indent=" " * (width + 4)))
        yield ""


def _protocols(root: Path) -> Entries:
    def summary(file: Path) -> str:
        return (file.exists() and ast.get_docstring(ast.parse(read_text(file)))) or ""

    return {
        name: summary(one.folder / "__init__.py") or summary(one.folder / "design.py")
        for name, one in find_protocols(root).items()
    }


def _presets(root: Path) -> Entries:
    def summary(file: Path) -> str:
        header = takewhile(lambda line: line.startswith("#"), read_text(file).splitlines())
        text = " ".join(line.lstrip("# ") for line in header).replace("et al. ", "et al ")
        return text.partition(". ")[0].replace("et al ", "et al. ").removesuffix(".")

    files = (file for top in (BUNDLE, root) for file in sorted((top / PRESETS).glob("*.yaml")))
    return {file.stem: summary(file) for file in files}


def _identities(root: Path) -> Entries:
    known = Identities.model_validate({}, context=Files(root)).bundled_identities
    return {one.name: one.description for one in known}


def _organisms(root: Path) -> Entries:
    folders = reversed(Files(root).stimulus_folders)
    files = [
        file for folder in folders for file in sorted(folder.glob("organisms/*/manifest.yaml"))
    ]
    manifests = {file.parent.name: read_yaml(file) for file in files}
    return {n: str(m.get("title", "")) if isinstance(m, dict) else "" for n, m in manifests.items()}


_KINDS = {
    "protocols": _protocols,
    "presets": _presets,
    "identities": _identities,
    "organisms": _organisms,
}
