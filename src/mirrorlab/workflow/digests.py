"""The digest of each job: of the settings, stimuli and code that it rests on.

What it reads of other jobs' results is not in it. Snakemake follows that from job to job.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from mirrorlab.config.files import read_text
from mirrorlab.digest import digest
from mirrorlab.project.frozen import frozen_studies
from mirrorlab.project.hooks import legal_hooks
from mirrorlab.project.project import Project
from mirrorlab.project.registry import DEFAULT, PYTHON, Protocol
from mirrorlab.project.units import Study, Unit
from mirrorlab.protocol.probe_design import ProbeDesign
from mirrorlab.staleness.code import Code, Reach
from mirrorlab.staleness.named_files import data_files, named_by, texts_in
from mirrorlab.staleness.names import HOOK
from mirrorlab.staleness.settings import read_later
from mirrorlab.staleness.stamps import file_digest
from mirrorlab.workflow.functions import FUNCTIONS

_ONLY_STOPS = ("mirrorlab.stages.judge_trial.",)
"""Trying the judges can stop sampling, but changes no trial."""
_LOOKS = ("mirrorlab.stages.looks.",)
"""Only a study that stops early takes them."""


class JobDigest(NamedTuple):
    digest: str
    """That of its settings and stimuli, a space, and that of its code."""
    modules: list[str]
    """Those that the warm server should import for it."""


class Digests:
    def __init__(self, project: Project) -> None:
        self._project, self._code = project, Code()

    def up_to_statistics(self, unit: Unit) -> dict[str, JobDigest]:
        """Return the digest of each job that makes a unit's numbers, by the name of its stamp."""
        jobs = {}
        if isinstance(unit, Study):
            jobs["sample"] = self._job("sample", [unit], _for_sampling(unit))
            for stage in ("classify", "score"):
                jobs[stage] = self._job(stage, [unit], _settings(unit, stage))
        else:
            jobs["score"] = self._job("pool", [unit], _settings(unit, "score"))
        jobs["statistics"] = self._job("statistics", [unit], _settings(unit, "statistics"))
        return jobs

    def publishing(self, unit: Unit) -> dict[str, JobDigest]:
        """Return those of its other jobs."""
        jobs = {}
        if isinstance(unit, Study):
            jobs["export"] = self._job("export", [unit], _settings(unit, "export"))
        display = unit.settings.display
        looks = {
            name: [
                unit.table_look(name).model_dump(),
                display.printing(unit.name, name).model_dump(),
            ]
            for name in unit.table_names()
        }
        # An author's function may draw on any table or figure of its studies.
        theirs = display.model_dump() if unit.protocol == PYTHON else None
        jobs["tables"] = self._job("tables", [unit], [_settings(unit, "table"), looks, theirs])
        drawn = [_settings(unit, "figure"), theirs]
        for name in unit.design.figure_names():
            look, function = (
                unit.figure_look(name).model_dump(),
                unit.design.made_by("figures", name)[0],
            )
            jobs[f"figure-{name}"] = self._job("figure", [unit], [drawn, look], function)
        jobs["report"] = self._job("report", [unit], _reported(unit))
        return jobs

    def of_project(self) -> dict[str, JobDigest]:
        """Return the digest of each job that covers all studies, by the name of its stamp."""
        project, settings = self._project, self._project.settings
        studies, units = project.studies, project.units
        names = [study.name for study in studies]
        labels = [settings.display.labels.get(name) for name in (*names, *settings.models)]
        profile = [
            [(study.name, _settings(study, "profile")) for study in studies],
            [study.table_look().model_dump() for study in studies],
            [project.profile_look().model_dump(), project.table_look("profile").model_dump()],
            list(map(settings.display.label, settings.studies)),
            settings.display.printing("", "profile").model_dump(),
        ]
        browser = [
            [[unit.name, settings.display.label(unit.name), *_reported(unit)] for unit in units],
            settings.paper.model_dump(include={"title", "abstract"}),
        ]
        paper = [
            [settings.paper.model_dump(), project.table_look().model_dump()],
            {key: read_text(path) for key, path in project.prose().items()},
            {name: file_digest(path) for name, path in project.paper_sources().items()},
            {study.name: study.excluded for study in project.chosen},
            [*settings.studies, *settings.analyses, *settings.models],  # what prose may cite
            list(map(_reported, units)),
            [settings.display.caption("", "profile"), settings.anonymous],
        ]
        every = list(map(project.study, settings.studies))
        usage = [
            names,
            [[one.name, _for_sampling(one), _settings(one, "classify")] for one in every],
        ]
        return {
            "usage": self._job("usage", [], [usage, frozen_studies(project.root)]),
            "spend": self._job("spend", [], [names, list(filter(None, labels))]),
            "profile": self._job("profile", studies, profile),
            "browser": self._job("browser", units, browser),
            "names": self._job("names", [], [unit.name for unit in units]),
            "paper": self._job("paper", units, paper),
        }

    def _job(self, kind: str, units: Sequence[Unit], settings: Any, hook: str = "") -> JobDigest:
        function, code, modules = FUNCTIONS[kind], [], set[str]()
        protocols = [unit.protocol for unit in units]
        if protocols == [PYTHON]:  # its functions may use any hook of its studies
            protocols += [study.protocol for study in units[0].studies]
            settings = [settings, self._named_files(set(texts_in(units[0].design.own_code())))]
        for protocol in dict.fromkeys(protocols) or [DEFAULT]:
            names = [function, *(self._unreached(protocol) if kind == "sample" else [])]
            reach = self._reach(names, protocol, hook, _not_followed(kind, units))
            code.append([self._code.digest(reach), self._named_files(reach.texts)])
            modules.update(reach.hook_modules)
        ours = sorted(module for module in modules if module.startswith("mirrorlab."))
        both = f"{digest(settings)} {digest(code)}"
        return JobDigest(both, [function.rpartition(".")[0], *ours])

    def _named_files(self, texts: Collection[str]) -> dict[str, str]:
        root = self._project.root
        files = named_by(texts, self._data_files) if texts else []
        return {path.relative_to(root).as_posix(): file_digest(path) for path in files}

    @cached_property
    def _data_files(self) -> list[Path]:
        return data_files(self._project.root)

    def _reach(
        self, names: list[str], protocol: Protocol, hook: str = "", but: tuple[str, ...] = ()
    ) -> Reach:
        return self._code.reach(names, [protocol.package(), DEFAULT.package()], hook, but)

    def _unreached(self, protocol: Protocol) -> Iterator[str]:
        """Yield the modules of a project's own protocol that no hook leads to.

        One may be imported in a way that its text does not show, so every stage rests on it.
        """
        if protocol.is_bundled:
            return
        hooks = [f"{HOOK}.{file}." for file in ("design", *legal_hooks())]
        reached = self._reach(hooks, protocol).files
        for path in sorted(protocol.folder.rglob("[!.]*.py")):
            parts = path.relative_to(protocol.folder).with_suffix("").parts
            if path not in reached and parts[0] != "analyses":
                yield ".".join([protocol.package(), *parts])


def _not_followed(kind: str, units: Sequence[Unit]) -> tuple[str, ...]:
    if kind != "sample":
        return ()
    return () if units[0].studies[0].stops_early else (*_ONLY_STOPS, *_LOOKS)


def _for_sampling(study: Study) -> Any:
    """A study that stops early is judged, scored and compared while it is sampled."""
    if isinstance(study.design, ProbeDesign) and study.design.stop_early:
        return [_settings(study, "score"), study.design.confirmatory()]
    return _settings(study, "sample")


def _settings(unit: Unit, stage: str) -> str:
    """Return a digest of the settings and stimuli that this stage, or one before it, reads."""
    if isinstance(unit, Study):
        models = unit.speakers() if stage == "sample" else unit.speakers() | unit.judges()
        sources: Any = {name: model.identity() for name, model in models.items()}
    else:
        sources = {study.name: _settings(study, stage) for study in unit.studies}
    # As text, because the order of conditions and labels matters.
    return digest([unit.design.model_dump_json(exclude=read_later(unit.design, stage)), sources])


def _reported(unit: Unit) -> list[Any]:
    left_out = [unit.excluded, unit.replaced_judge] if isinstance(unit, Study) else None
    look, edition = unit.table_look().model_dump(), unit.settings.edition
    captions = [unit.settings.display.caption(unit.name, one) for one in unit.design.figure_names()]
    return [_settings(unit, "report"), look, _figures(unit), captions, left_out, edition]


def _figures(unit: Unit) -> list[str]:
    return list(map(Path.as_posix, unit.figures))
