"""Studies and analyses, each bound to its code. From statistics onward they are treated alike."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mirrorlab.config.display import FigureLook, TableLook
from mirrorlab.config.models import Model
from mirrorlab.config.settings import IMPORTED, Settings
from mirrorlab.judging.rubric import Check, Rubric
from mirrorlab.project.registry import Protocol
from mirrorlab.protocol import AnalysisDesign, Design


@dataclass(frozen=True)
class Unit:
    name: str
    protocol: Protocol
    design: Design | AnalysisDesign
    settings: Settings

    @property
    def folder(self) -> Path:
        return Path("results", self.name)

    @cached_property
    def _words(self) -> dict[str, str]:
        return self.design.words()

    def figure_look(self, name: str) -> FigureLook:
        return self.settings.display.figure(self.name, name, self._words)

    def table_look(self, name: str = "") -> TableLook:
        return self.settings.display.table(self.name, name, self._words)

    def figure_files(self, name: str) -> list[Path]:
        formats = dict.fromkeys(self.figure_look(name).formats)
        return [Path("figures", self.name, f"{name}.{suffix}") for suffix in formats]

    def table_names(self) -> list[str]:
        """The protocol's, and those that check cases and people's labels add."""
        design, names = self.design, self.design.table_names()
        if isinstance(self, Study) and self.tries_judges and self.design.has_checks():
            names = [*names, "judge_checks"]
        if isinstance(design, Design) and design.reviews:
            names = [
                *names,
                "review",
                "review_confusion",
                *["corrected"] * bool(design.judged_rates()),
            ]
        return names

    def table_files(self, name: str) -> list[Path]:
        return [self.folder / f"tables/{name}.{suffix}" for suffix in ("csv", "md", "tex")]

    @cached_property
    def figures(self) -> list[Path]:
        return [path for name in self.design.figure_names() for path in self.figure_files(name)]

    @cached_property
    def tables(self) -> list[Path]:
        return [path for name in self.table_names() for path in self.table_files(name)]


@dataclass(frozen=True)
class Study(Unit):
    design: Design
    """Without the models that are skipped."""
    excluded: dict[str, str]
    """The skipped models, with their reasons."""
    runs: bool
    """False if it cannot do without them."""
    replaced_judge: str | None
    """The primary judge, if it is skipped and the next takes its place."""

    @classmethod
    def of(cls, name: str, protocol: Protocol, design: Design, settings: Settings) -> "Study":
        roles = [] if design.imported else list(design.roles().values())
        called = [*([] if design.imported else design.models), *_model_judges(design), *roles]
        excluded = {model: reason for model in called if (reason := settings.models[model].skip)}
        models = [model for model in design.models if design.imported or model not in excluded]
        judges = [model for model in design.judges if model not in excluded]
        left = design if design.imported else design.without(set(excluded))
        needed = excluded.keys() & roles & set(left.roles().values())
        runs = bool(models and (judges or not design.judges) and not needed)
        replaced = judges and design.combine == "first" and judges[0] != design.judges[0]
        left = left.model_copy(update={"models": models, "judges": judges})
        first = design.judges[0] if replaced else None
        return cls(name, protocol, left, settings, excluded, runs, first)

    @cached_property
    def size(self) -> int:
        """Its trials."""
        design = self.design
        if design.imported:
            return design.imported.trials
        return sum(1 for model in design.models for _ in design.trials(model))

    def downloaded(self, root: Path) -> str:
        """A digest of its downloads as they are now; empty if it needs none."""
        return " ".join(one.contents(root) for one in self.design.downloads())

    def speakers(self) -> dict[str, Model]:
        """The models that take part in its conversations."""
        names = [*self.design.models, *self.design.roles().values()]
        return {} if self.design.imported else {name: self.settings.models[name] for name in names}

    def judges(self) -> dict[str, Model]:
        return {name: self.settings.models[name] for name in _model_judges(self.design)}

    @property
    def tries_judges(self) -> bool:
        return self.design.check_judges and bool(self.judges())

    def checks(self) -> list[tuple[str, Rubric, Check]]:
        """The cases that each of its judges is tried on, after their rubric and its name."""
        rubrics = self.design.rubrics() if self.tries_judges else {}
        return [(name, rubric, one) for name, rubric in rubrics.items() for one in rubric.checks]


def _model_judges(design: Design) -> list[str]:
    others = {IMPORTED, *design.raters()}
    return [name for name in design.judges if name not in others]


@dataclass(frozen=True)
class Analysis(Unit):
    design: AnalysisDesign
    members: list[Study]
    """Those of its studies that run."""
