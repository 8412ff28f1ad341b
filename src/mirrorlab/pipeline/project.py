"""A checked configuration, with each study bound to its protocol."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from mirrorlab.config.display import FigureLook, TableLook
from mirrorlab.config.files import BUNDLE, Files
from mirrorlab.config.models import Model
from mirrorlab.config.settings import Settings
from mirrorlab.pipeline.registry import Protocol, find_protocols
from mirrorlab.protocol import Design


@dataclass(frozen=True)
class Study:
    name: str
    protocol: Protocol
    design: Design
    """Without the models that are skipped."""
    excluded: dict[str, str]
    """The skipped models, with their reasons."""
    runs: bool
    """False if it cannot do without them."""
    settings: Settings

    @property
    def folder(self) -> Path:
        return Path("results", self.name)

    def speakers(self) -> dict[str, Model]:
        """The models that take part in its conversations."""
        names = [*self.design.models, *self.design.roles().values()]
        return {name: self.settings.models[name] for name in names}

    def judges(self) -> dict[str, Model]:
        return {name: self.settings.models[name] for name in self.design.judges}

    def figure_look(self, name: str) -> FigureLook:
        return self.settings.display.figure(self.name, name, self.design.words())

    def table_look(self, name: str = "") -> TableLook:
        return self.settings.display.table(self.name, name, self.design.words())

    def figure_files(self, name: str) -> list[Path]:
        formats = dict.fromkeys(self.figure_look(name).formats)
        return [Path("figures", self.name, f"{name}.{suffix}") for suffix in formats]

    def table_files(self, name: str) -> list[Path]:
        return [self.folder / f"tables/{name}.{suffix}" for suffix in ("csv", "md", "tex")]


class Project:
    """Its settings hold every stimulus, so a job is unmoved by files edited while it waits."""

    def __init__(self, root: Path, settings: Settings) -> None:
        self.root, self.settings = root, settings
        self._studies: dict[str, Study] = {}

    @classmethod
    def from_dump(cls, root: Path, dump: dict[str, Any]) -> "Project":
        return cls(root, Settings.model_validate(dump))

    def dump(self) -> dict[str, Any]:
        return self.settings.model_dump(mode="json", exclude_unset=True)

    @cached_property
    def chosen(self) -> list[Study]:
        names = [name for name in self.settings.studies if name in (self.settings.only or [name])]
        return [self.study(name) for name in names]

    @property
    def studies(self) -> list[Study]:
        return [study for study in self.chosen if study.runs]

    def study(self, name: str) -> Study:
        if name not in self._studies:
            data = self.settings.studies[name]
            protocol = find_protocols(self.root)[data["protocol"]]
            self.bind(
                name, protocol, protocol.design().model_validate(data, context=Files(self.root))
            )
        return self._studies[name]

    def bind(self, name: str, protocol: Protocol, design: Design) -> None:
        roles = list(design.roles().values())
        excluded = {
            model: reason
            for model in (*design.models, *design.judges, *roles)
            if (reason := self.settings.models[model].skip)
        }
        models = [model for model in design.models if model not in excluded]
        judges = [model for model in design.judges if model not in excluded]
        runs = bool(models and (judges or not design.judges) and not excluded.keys() & roles)
        left = design.model_copy(update={"models": models, "judges": judges})
        self._studies[name] = Study(name, protocol, left, excluded, runs, self.settings)

    def paper_sources(self) -> dict[str, Path]:
        """The bundled template's files, overlaid with the project's own."""
        sources = {}
        for folder in (BUNDLE / "paper", self.root / "paper"):
            for path in sorted(folder.rglob("*")):
                name = path.relative_to(folder).as_posix()
                if path.is_file() and name != "paper.pdf" and not path.name.startswith("."):
                    sources[name] = path
        return sources
