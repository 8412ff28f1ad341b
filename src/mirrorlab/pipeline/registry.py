"""Finding protocols: a project's own `protocols/<name>/` first, then the bundled ones."""

import importlib
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from mirrorlab.config.files import shown
from mirrorlab.digest import digest
from mirrorlab.errors import UserError
from mirrorlab.protocol import Design

BUNDLED = Path(__file__).parents[1] / "protocols"
REQUIRED = ("design", "scoring", "analysis")


@dataclass(frozen=True)
class Protocol:
    """Its modules are imported one at a time, so that parsing the Snakefile loads no library."""

    folder: Path

    def has(self, module: str) -> bool:
        return (self.folder / f"{module}.py").is_file()

    def get(self, module: str, name: str) -> Any:
        file = shown(self.folder / f"{module}.py")
        if not self.has(module):
            raise UserError(f"The protocol needs the file {file}. See docs/protocols.md.")
        loaded = importlib.import_module(f"{self._package()}.{module}")
        if not hasattr(loaded, name):
            raise UserError(f"{file} needs to define '{name}'. See docs/protocols.md.")
        return getattr(loaded, name)

    def design(self) -> type[Design]:
        for module in REQUIRED:
            if not self.has(module):
                self.get(module, "")
        kind: type[Design] = self.get("design", "Study")
        return kind

    def _package(self) -> str:
        if self.folder.parent == BUNDLED:
            return f"mirrorlab.protocols.{self.folder.name}"
        name = f"project_protocol_{digest(str(self.folder))[:8]}"
        if name not in sys.modules:
            sys.modules[name] = ModuleType(name)
            sys.modules[name].__path__ = [str(self.folder)]
        return name


def find_protocols(project: Path) -> dict[str, Protocol]:
    designs = [*sorted(BUNDLED.glob("*/design.py")), *project.glob("protocols/*/design.py")]
    return {design.parent.name: Protocol(design.parent) for design in designs}
