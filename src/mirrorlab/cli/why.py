"""`mirrorlab why`: what a run would buy and rebuild, and for what reason."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from mirrorlab.cli.options import ConfigFiles, Directory, Overrides, key_values, print_lines
from mirrorlab.errors import UserError, suggest
from mirrorlab.project.loading import load_project
from mirrorlab.project.project import Project
from mirrorlab.project.units import Unit


def why(
    study: Annotated[
        str | None, typer.Argument(help="A study or an analysis. By default, all of them.")
    ] = None,
    directory: Directory = Path(),
    configfile: ConfigFiles = None,
    config: Overrides = None,
) -> None:
    """Say what a run would buy and rebuild, and why. It calls no model."""
    from mirrorlab.costing.purchases import describe_purchases
    from mirrorlab.workflow.rebuilds import describe_rebuilds

    project = load_project(directory, configfile or [], key_values(config, "--config"))
    units = _chosen(project, study) if study else project.units
    names = {one.name for unit in units for one in unit.studies}
    print_lines(asyncio.run(describe_purchases(project, names)))
    print_lines(describe_rebuilds(project, names | {unit.name for unit in units}))


def _chosen(project: Project, name: str) -> list[Unit]:
    known = [*project.settings.studies, *project.settings.analyses]
    if name not in known:
        raise UserError(f"There is no study '{name}'. {suggest(name, known)}")
    units = [unit for unit in project.units if unit.name == name]
    if not units:
        raise UserError(
            f"'{name}' would not run: `only` leaves it out, or a model that it needs has `skip`."
        )
    return units
