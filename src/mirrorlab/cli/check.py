"""Checking a project without a call: its catalogues of stimuli, and its studies."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from mirrorlab.config.files import Files
from mirrorlab.config.sources import DEFAULT
from mirrorlab.costing.check_live import check_live
from mirrorlab.errors import UserError
from mirrorlab.project.loading import load_project, warnings
from mirrorlab.project.project import Project
from mirrorlab.project.registry import find_protocols
from mirrorlab.publishing.escaping import printable
from mirrorlab.publishing.numbers import counted
from mirrorlab.results.stored import Stored
from mirrorlab.workflow.plan import Plan


def check_project(
    files: Sequence[Path], overrides: Mapping[str, Any], full: bool, live: bool = False
) -> Iterator[str]:
    """Lines to print. Raises one UserError at the end, with every problem that was met."""
    root, problems, project = Path.cwd(), [], None
    try:
        if files or overrides or (root / DEFAULT).exists():
            project = load_project(root, files, overrides)
    except UserError as error:
        problems.append(str(error))
    plan = project and Plan(project)
    for protocol in find_protocols(root).values():
        if protocol.defines("check", "catalogue"):
            finished = [
                (study.design, Stored(study.folder))
                for study in (project.studies if project else [])
                if study.protocol == protocol and plan and plan.has_current_statistics(study)
            ]
            try:
                lines = protocol.get("check", "catalogue")(Files(root), finished, full)
                yield from map(printable, lines)
            except UserError as error:
                problems.append(str(error))
    if project:
        yield from map(printable, _studies(project, full))
    elif not problems:
        yield f"There is no {DEFAULT} here, so no study was checked."
    if problems:
        raise UserError("\n".join(problems))
    if live and project:
        yield from map(printable, check_live(project))
    yield "No problem was found" + ("." if live and project else ", and no model was called.")


def _studies(project: Project, full: bool) -> Iterator[str]:
    for study in project.studies:
        design = study.design
        size = counted(study.size, "imported trial" if design.imported else "trial")
        yield f"Study {study.name}: {size} of {', '.join(design.models)}"
        if study.protocol.has("check") and not design.imported:
            yield from (f"  {line}" for line in study.protocol.get("check", "study")(design, full))
        yield ""
    for analysis in project.analyses:
        yield f"Analysis {analysis.name}: {', '.join(analysis.design.members)}\n"
    yield from (f"Warning: {warning}" for warning in warnings(project))
