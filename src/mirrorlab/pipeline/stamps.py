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

from mirrorlab.config.base import FirstRead
from mirrorlab.config.files import BUNDLE
from mirrorlab.config.models import Model
from mirrorlab.digest import digest
from mirrorlab.pipeline.project import Project, Study

PACKAGE = Path(__file__).parents[1]

STAGES = ["sample", "classify", "score", "export", "statistics", "table", "figure", "report"]
"""A stage depends on the settings that it, or one before it, is first to read."""

CODE = {
    "classify": ["judging", "pipeline/classify.py"],
    "score": ["pipeline/score.py"],
    "statistics": ["stats", "pipeline/statistics.py"],
    "export": ["publishing/escaping.py", "pipeline/export.py"],
    "table": ["publishing", "pipeline/table.py"],
    "figure": ["plotting", "pipeline/figure.py"],
    "report": ["publishing", "pipeline/report.py", "pipeline/table.py"],
    "paper": ["publishing", "pipeline/paper.py"],
}
PROTOCOL_CODE = {
    "classify": ["scoring.py"],
    "score": ["scoring.py"],
    "statistics": ["analysis.py"],
    "table": ["tables.py"],
    "figure": ["figures.py"],
    "report": ["report.py", "tables.py"],
}
"""A file that neither table names belongs to `sample`, so that editing it rebuilds everything."""


def study_digest(study: Study, stage: str, extra: Any = None) -> str:
    design = study.design
    later = {
        name
        for name, field in type(design).model_fields.items()
        for mark in field.metadata
        if isinstance(mark, FirstRead) and STAGES.index(mark.stage) > STAGES.index(stage)
    }
    models = study.speakers() | ({} if stage == "sample" else study.judges())
    return digest(
        [
            # As text, because the order of conditions and labels matters.
            design.model_dump_json(exclude=later),
            _identities(models),
            _code(PACKAGE, stage),
            _code(study.protocol.folder, stage),
            _file_digest(BUNDLE / "envs/requirements.txt"),
            extra,
        ]
    )


def paper_digest(project: Project, reports: Iterable[str]) -> str:
    sources = {name: _file_digest(path) for name, path in project.paper_sources().items()}
    excluded = {study.name: study.excluded for study in project.chosen}
    front = project.settings.paper.model_dump()
    return digest([front, sources, excluded, list(reports), _code(PACKAGE, "paper")])


def write_stamp(path: Path, value: str, stale: bool = False) -> None:
    """`stale` makes the job run again even though its digest is the same."""
    if stale or not path.exists() or path.read_text().split()[:1] != [value]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{value} {secrets.token_hex(8)}\n" if stale else f"{value}\n")


def _identities(models: Mapping[str, Model]) -> dict[str, Any]:
    """Address, key, price and pace change no answer."""
    return {name: [model.id, model.params] for name, model in models.items()}


def code_files(folder: Path, stage: str) -> list[str]:
    table = CODE if folder == PACKAGE else PROTOCOL_CODE
    if stage != "sample":
        return [name for name in _files(folder) if name.startswith(tuple(table.get(stage, [])))]
    others = (*(name for names in table.values() for name in names), "protocols/", "cli")
    return [name for name in _files(folder) if not name.startswith(others)]


@cache
def _files(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("[!.]*") if "__pycache__" not in path.parts)
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file())


@cache
def _code(folder: Path, stage: str) -> str:
    return digest({name: _file_digest(folder / name) for name in code_files(folder, stage)})


def _file_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
