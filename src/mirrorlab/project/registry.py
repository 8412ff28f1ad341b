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

BUNDLED = Path(__file__).parents[1] / "protocols"


@dataclass(frozen=True)
class Protocol:
    """Its modules are imported one at a time, so that parsing the Snakefile loads no library."""

    folder: Path
    parent: "Protocol | None" = None
    """For a kind of analysis: the protocol of its studies."""

    def has(self, module: str) -> bool:
        return (self.folder / f"{module}.py").is_file()

    def defines(self, module: str, name: str) -> bool:
        return self.has(module) and hasattr(self._module(module), name)

    def get(self, module: str, name: str) -> Any:
        file = shown(self.folder / f"{module}.py")
        if not self.has(module):
            raise UserError(f"The protocol needs the file {file}. See docs/protocols.md.")
        loaded = self._module(module)
        if not hasattr(loaded, name):
            raise UserError(f"{file} needs to define '{name}'. See docs/protocols.md.")
        return getattr(loaded, name)

    def design(self) -> Any:
        """Its subclass of Design, or of AnalysisDesign."""
        for module in ["analysis"] if self.parent else ["scoring", "analysis"]:
            if not self.has(module):
                self.get(module, "")
        return self.get("design", "Analysis" if self.parent else "Study")

    def _module(self, name: str) -> ModuleType:
        return importlib.import_module(f"{self._package()}.{name}")

    def _package(self) -> str:
        if self.parent:
            return f"{self.parent._package()}.analyses.{self.folder.name}"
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


def find_analyses(project: Path) -> dict[str, Protocol]:
    return {
        design.parent.name: Protocol(design.parent, protocol)
        for protocol in find_protocols(project).values()
        for design in sorted(protocol.folder.glob("analyses/*/design.py"))
    }
