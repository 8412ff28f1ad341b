"""`mirrorlab check`: what a project's studies are, and what is wrong with them, without a call."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from mirrorlab.cli.options import ConfigFiles, Directory, Overrides, key_values, print_lines
from mirrorlab.config.files import Files
from mirrorlab.config.sources import DEFAULT
from mirrorlab.errors import UserError
from mirrorlab.project.hooks import try_hooks
from mirrorlab.project.loading import load_project
from mirrorlab.project.project import Project
from mirrorlab.project.registry import find_protocols
from mirrorlab.project.units import Study
from mirrorlab.project.warnings import warnings
from mirrorlab.publishing.numbers import counted
from mirrorlab.results.stored import Stored
from mirrorlab.workflow.jobs import Jobs
from mirrorlab.workflow.outline import outline


def check(
    directory: Directory = Path(),
    configfile: ConfigFiles = None,
    config: Overrides = None,
    full: Annotated[bool, typer.Option("--full", help="Print every prompt in full.")] = False,
    live: Annotated[bool, typer.Option("--live", help="Send each model a small request.")] = False,
) -> None:
    """Validate every study and manifest, and show how paired arms differ."""
    problems, project = [], None
    if configfile or config or (directory / DEFAULT).exists():
        try:
            project = load_project(directory, configfile or [], key_values(config, "--config"))
            for unit in project.units:
                try_hooks(unit.protocol)
        except UserError as error:
            problems.append(str(error))
    has_no_studies = not (project or problems)
    finished = _finished(project) if project and not problems else []
    for protocol in find_protocols(directory).values():
        own = [(one.design, Stored(one.folder)) for one in finished if one.protocol == protocol]
        try:
            lines = list(protocol.hook("check", "catalogue")(Files(directory), own, full))
        except UserError as error:
            problems.append(str(error))
        else:
            if has_no_studies or not protocol.is_bundled:
                print_lines(lines)
    if has_no_studies:
        print(f"There is no {DEFAULT} here, so no study was checked.")
    if project:
        print_lines(_describe(project, finished, full))
    if project and not problems:
        from mirrorlab.costing.check_models import obstacles

        found = obstacles(project)
        problems += found.of_the_project
        # A co-author can check a project without its keys.
        print_lines(f"Warning: {line}" for line in found.of_this_machine)
    if problems:
        raise UserError("\n".join(problems))
    if live and project:
        from mirrorlab.costing.check_live import check_live

        print_lines(check_live(project))
        print("No problem was found.")
    else:
        print("No problem was found, and no model was called.")


def _finished(project: Project) -> list[Study]:
    """Return the studies whose statistics are current."""
    if not any(study.folder.exists() for study in project.studies):
        return []
    jobs = Jobs(project.root, outline(project))
    return [study for study in project.studies if jobs.has_current_statistics(study.name)]


def _describe(project: Project, finished: list[Study], full: bool) -> Iterator[str]:
    for study in project.studies:
        design = study.design
        size = counted(study.source.size(), "trial" if study.speakers() else "imported trial")
        yield f"Study {study.name}: {size} of {', '.join(design.models)}"
        stored = Stored(study.folder) if study in finished else None
        lines = list(study.protocol.hook("check", "describe_status")(design, stored))
        if study.speakers():
            lines += study.protocol.hook("check", "study")(design, full)
        yield from (f"  {line}" for line in lines)
        yield ""
    for analysis in project.analyses:
        yield f"Analysis {analysis.name}: {', '.join(analysis.design.members)}\n"
    yield from (f"Warning: {warning}" for warning in warnings(project))
