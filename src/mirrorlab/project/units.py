"""Studies and analyses, each bound to its code. From statistics onward they are treated alike."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mirrorlab.config.display import FigureLook, TableLook
from mirrorlab.config.models import Model
from mirrorlab.config.settings import IMPORTED, Settings
from mirrorlab.judging.rubric import Check, Rubric
from mirrorlab.project.registry import Protocol
from mirrorlab.project.sources import Imported, Sampled, source_of
from mirrorlab.protocol.design import AnalysisDesign, Design
from mirrorlab.protocol.probe_design import ProbeDesign
from mirrorlab.results.files import TABLE_SUFFIXES, unit_folder


@dataclass(frozen=True)
class Unit:
    """A study or an analysis. `folder` is absolute; other paths are from the project's folder."""

    root: Path
    name: str
    protocol: Protocol
    design: Design | AnalysisDesign
    settings: Settings

    @property
    def folder(self) -> Path:
        return unit_folder(self.root, self.name)

    @property
    def studies(self) -> list["Study"]:
        """The studies whose trials it rests on."""
        raise NotImplementedError

    @cached_property
    def factor_names(self) -> list[str]:
        """Those of its trials, and then those that vary within a trial."""
        return [*self.design.factors(), *self.design.item_factors()]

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
        return self.design.table_names()

    def table_files(self, name: str) -> list[Path]:
        return [Path("results", self.name, f"tables/{name}{suffix}") for suffix in TABLE_SUFFIXES]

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
    def of(
        cls, root: Path, name: str, protocol: Protocol, design: Design, settings: Settings
    ) -> "Study":
        """Return the study that is left of a design when skipped models are taken out."""
        source = source_of(root, protocol, design)
        subjects, roles = source.subjects(), list(source.roles().values())
        called = [*subjects, *_model_judges(design), *roles]
        excluded = {model: reason for model in called if (reason := settings.models[model].skip)}
        models = [model for model in design.models if not (model in subjects and model in excluded)]
        judges = [model for model in design.judges if model not in excluded]
        left = design.without(set(excluded)) if subjects else design
        needed = excluded.keys() & roles & set(left.roles().values())
        runs = bool(models and (judges or not design.judges) and not needed)
        replaced = None
        if judges and design.combine == "first" and judges[0] != design.judges[0]:
            replaced = design.judges[0]
        left = left.model_copy(update={"models": models, "judges": judges})
        return cls(root, name, protocol, left, settings, excluded, runs, replaced)

    @property
    def studies(self) -> list["Study"]:
        return [self]

    @cached_property
    def source(self) -> Sampled | Imported:
        return source_of(self.root, self.protocol, self.design)

    @property
    def has_wordings(self) -> bool:
        """Whether its trials say which wording of a probe they ask."""
        return isinstance(self.design, ProbeDesign) and not self.design.imported

    @property
    def stops_early(self) -> bool:
        return isinstance(self.design, ProbeDesign) and self.design.stop_early

    def downloaded(self) -> str:
        """Return a digest of its downloads as they are now. It is empty if it needs none."""
        return " ".join(one.contents(self.root) for one in self.design.downloads())

    def lacks_downloads(self) -> bool:
        return not all(one.is_kept(self.root) for one in self.design.downloads())

    def speakers(self) -> dict[str, Model]:
        """Return the models that take part in its conversations."""
        names = [*self.source.subjects(), *self.source.roles().values()]
        return {name: self.settings.models[name] for name in names}

    def judges(self) -> dict[str, Model]:
        return {name: self.settings.models[name] for name in _model_judges(self.design)}

    @property
    def tries_judges(self) -> bool:
        return self.design.check_judges and bool(self.judges())

    def checks(self) -> list[tuple[str, Rubric, Check]]:
        """Return the cases that each of its judges is tried on, after their rubric and its name."""
        rubrics = self.design.rubrics() if self.tries_judges else {}
        return [(name, rubric, one) for name, rubric in rubrics.items() for one in rubric.checks]

    def judged_rates(self) -> dict[str, dict[str, str]]:
        """As the design's. Under the default scoring, each rubric's event gives such a rate."""
        if self.protocol.defines("scoring", "scores"):
            return self.design.judged_rates()
        rubrics = self.design.rubrics()
        return {name: {name: one.event} for name, one in rubrics.items() if not one.axes}

    def table_names(self) -> list[str]:
        """Return the protocol's, and those that check cases and people's labels add."""
        names = list(self.design.table_names())
        if self.tries_judges and self.design.has_checks():
            names.append("judge_checks")
        if self.design.reviews:
            names += ["review", "review_confusion"]
            answers = {(one.id.partition("-")[0], one.labeller) for one in self.design.reviews}
            if len(answers) > len({name for name, _ in answers}):
                names.append("review_people")
            if self.judged_rates():
                names.append("corrected")
        return names


def _model_judges(design: Design) -> list[str]:
    others = {IMPORTED, *design.raters()}
    return [name for name in design.judges if name not in others]


@dataclass(frozen=True)
class Analysis(Unit):
    design: AnalysisDesign
    members: list[Study]
    """Those of its studies that run."""

    @property
    def studies(self) -> list[Study]:
        return self.members
