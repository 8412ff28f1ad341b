"""`mirrorlab list`: the protocols, presets, identities and organisms to choose from."""

import ast
import textwrap
from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer
from tabulate import tabulate

from mirrorlab.cli.options import Directory
from mirrorlab.config.files import BUNDLE, Files, read_text
from mirrorlab.config.sources import PRESETS
from mirrorlab.config.yaml_text import read_yaml
from mirrorlab.errors import UserError, suggest
from mirrorlab.project.registry import find_protocols
from mirrorlab.publishing.escaping import printable
from mirrorlab.stimuli.identities import Identities

Entries = dict[str, str]


def listing(
    kinds: Annotated[list[str] | None, typer.Argument(help="By default, all four.")] = None,
    directory: Directory = Path(),
) -> None:
    """List protocols, presets, identities and organisms."""
    for kind in kinds or []:
        if kind not in _KINDS:
            raise UserError(f"There is no list of '{kind}'. {suggest(kind, _KINDS)}")
    sections = []
    for kind in kinds or _KINDS:
        rows = [(name, " ".join(text.split())) for name, text in _KINDS[kind](directory).items()]
        room = 96 - max(len(name) for name, _ in rows)
        table = tabulate(rows, tablefmt="plain", maxcolwidths=[None, room], disable_numparse=True)
        sections.append(f"{kind.capitalize()}\n{textwrap.indent(table, '  ')}")
    print(printable("\n\n".join(sections)))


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
    """Return those that a study would have, so that a project's files shadow the bundled ones."""
    known = Identities.model_validate({"protocol": "", "models": [""]}, context=Files(root))
    return {one.name: one.description for one in known.bundled_identities}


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
