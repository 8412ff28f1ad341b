"""Digests of what each job depends on, kept in files that are the jobs' inputs.

Snakemake sees neither imported code nor the store, and notices a changed parameter only where
its own metadata survives. A stamp is rewritten only when its job should run again.
"""

import hashlib
import secrets
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from mirrorlab.config.base import FirstRead
from mirrorlab.config.files import BUNDLE, read_text
from mirrorlab.config.models import Model
from mirrorlab.digest import digest
from mirrorlab.project.project import Project
from mirrorlab.project.registry import Protocol
from mirrorlab.project.units import Analysis, Study, Unit

PACKAGE = Path(__file__).parents[1]

STAGES = [
    "sample",
    "classify",
    "score",
    "export",
    "statistics",
    "table",
    "figure",
    "profile",
    "report",
    "plan",
]
"""A stage depends on the settings that it, or one before it, is first to read."""

CODE = {
    # Conversations use the rest of `judging` too.
    "classify": [
        *(f"judging/{name}.py" for name in ("combine", "prompt", "rubric", "scale", "verdict")),
        "pipeline/classify.py",
    ],
    "score": ["pipeline/score.py", "pipeline/pool.py"],
    "statistics": [
        "stats",
        "pipeline/statistics.py",
        "pipeline/reviews.py",
        "pipeline/judge_quality.py",
    ],
    "export": ["publishing/escaping.py", "publishing/transcript.py", "pipeline/export.py"],
    "table": ["publishing", "pipeline/table.py", "pipeline/marks.py"],
    "figure": ["plotting", "pipeline/figure.py", "pipeline/marks.py"],
    "report": ["publishing", "pipeline/report.py", "pipeline/table.py", "pipeline/marks.py"],
    "profile": ["publishing", "plotting", "pipeline/profile.py", "pipeline/marks.py"],
    "browser": ["publishing", "pipeline/browser.py", "pipeline/marks.py", "pipeline/export.py"],
    "paper": ["publishing", "pipeline/paper", "pipeline/spend.py", "pipeline/names.py"],
    "names": ["publishing", "pipeline/names.py"],
    "spend": ["publishing", "pipeline/spend.py"],
    "none": [
        "protocols/",
        "cli.py",
        "pipeline/archive",
        "pipeline/catalogue.py",
        "pipeline/check",
        "pipeline/collect.py",
        "pipeline/review_sheet.py",
        "pipeline/plan",
        "pipeline/scaffold.py",
        "pipeline/schema.py",
        "pipeline/shards.py",
        "pipeline/show.py",
        "sampling/forecast.py",
    ],
}
PROTOCOL_CODE = {
    "classify": ["scoring"],
    "score": ["scoring"],
    "export": ["exemplars.py"],
    "statistics": ["analysis"],
    "table": ["tables", "views"],
    "figure": ["figures", "views"],
    "profile": ["headlines", "views"],
    "report": ["report", "tables", "views"],
    "none": ["analyses/", "check.py"],
}
"""These are the starts of paths. A file that neither table names belongs to `sample`, so that
editing it rebuilds everything."""


def read_later(design: BaseModel, stage: str) -> set[str]:
    """The keys that only the stages after this one read."""
    return {
        name
        for name, field in type(design).model_fields.items()
        for mark in field.metadata
        if isinstance(mark, FirstRead) and STAGES.index(mark.stage) > STAGES.index(stage)
    }


def unit_digest(unit: Unit, stage: str) -> str:
    design, later = unit.design, read_later(unit.design, stage)
    sources: Any = None
    if isinstance(unit, Study):
        sources = _identities(unit.speakers() | ({} if stage == "sample" else unit.judges()))
    elif isinstance(unit, Analysis):
        members = {study.name: unit_digest(study, stage) for study in unit.members}
        sources = [members, _code(unit.protocol.folder, "sample")]
    return digest(
        [
            # As text, because the order of conditions and labels matters.
            design.model_dump_json(exclude=later),
            sources,
            _code(PACKAGE, stage),
            _code(unit.protocol.folder, stage),
            _file_digest(BUNDLE / "envs/requirements.txt"),
        ]
    )


def reading_code(protocol: Protocol) -> str:
    """Of the code that reads an import."""
    return digest([_code(PACKAGE, "sample"), _code(protocol.folder, "sample")])


def paper_digest(project: Project, reports: Iterable[str]) -> str:
    sources = {name: _file_digest(path) for name, path in project.paper_sources().items()}
    excluded = {study.name: study.excluded for study in project.chosen}
    front = [project.settings.paper.model_dump(), project.table_look().model_dump()]
    prose = {key: read_text(path) for key, path in project.prose().items()}
    return digest([front, prose, sources, excluded, list(reports), _code(PACKAGE, "paper")])


def profile_digest(project: Project) -> str:
    looks = [project.profile_look(), project.table_look("profile")]
    looks += [study.table_look() for study in project.studies]
    studies = [(study.name, unit_digest(study, "profile")) for study in project.studies]
    return digest([studies, [look.model_dump() for look in looks]])


def names_digest(project: Project) -> str:
    return digest([[unit.name for unit in project.units], _code(PACKAGE, "names")])


def browser_digest(project: Project) -> str:
    units = [
        [unit.name, unit.design.description, unit.table_look().labels, list(map(str, unit.figures))]
        for unit in project.units
    ]
    front = project.settings.paper.model_dump(include={"title", "abstract"})
    return digest([units, front, _code(PACKAGE, "browser")])


def spend_digest(project: Project) -> str:
    names = [study.name for study in project.studies]
    labels = [
        project.settings.display.labels.get(name) for name in (*names, *project.settings.models)
    ]
    return digest([names, list(filter(None, labels)), _code(PACKAGE, "spend")])


def holds(stamp: Path, value: str) -> bool:
    return stamp.exists() and stamp.read_text().split()[:1] == [value]


def write_stamp(path: Path, value: str, stale: bool = False) -> None:
    """`stale` makes the job run again even though its digest is the same."""
    if stale or not holds(path, value):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{value} {secrets.token_hex(8)}\n" if stale else f"{value}\n")


def _identities(models: Mapping[str, Model]) -> dict[str, Any]:
    """Address, key, price and pace change no answer."""
    return {name: model.identity() for name, model in models.items()}


def code_files(folder: Path, stage: str) -> list[str]:
    table = CODE if folder == PACKAGE else PROTOCOL_CODE
    if stage != "sample":
        return [name for name in _files(folder) if name.startswith(tuple(table.get(stage, [])))]
    others = tuple(name for names in table.values() for name in names)
    return [name for name in _files(folder) if not name.startswith(others)]


@cache
def _files(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("[!.]*") if "__pycache__" not in path.parts)
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file())


@cache
def _code(folder: Path, stage: str) -> str:
    return digest({name: _file_digest(folder / name) for name in code_files(folder, stage)})


@cache
def _file_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
