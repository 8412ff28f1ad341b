"""The options that several subcommands share, and how they all end on a user's error."""

import contextlib
import functools
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from mirrorlab.errors import UserError, suggest
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study
from mirrorlab.publishing.escaping import printable
from mirrorlab.sampling.reply import encodable

Directory = Annotated[
    Path,
    typer.Option(
        "--directory", "-d", exists=True, file_okay=False, resolve_path=True, help="The project."
    ),
]
ConfigFiles = Annotated[
    list[Path] | None,
    typer.Option(exists=True, dir_okay=False, resolve_path=True, help="Replaces config.yaml."),
]
Overrides = Annotated[
    list[str] | None, typer.Option(metavar="KEY=VALUE", help="An override; may be repeated.")
]
StudyName = Annotated[str, typer.Argument(help="A study's name in the configuration.")]


def key_values(pairs: list[str] | None, flag: str) -> dict[str, str]:
    """Return the KEY=VALUE words of a repeated option as a mapping."""
    if bare := [pair for pair in pairs or [] if "=" not in pair]:
        raise typer.BadParameter(f"write '{bare[0]}' as KEY=VALUE.", param_hint=flag)
    return dict(pair.split("=", 1) for pair in pairs or [])


def named_study(project: Project, name: str) -> Study:
    """Return one study of a project, as it would run."""
    if name not in project.settings.studies:
        raise UserError(f"There is no study '{name}'. {suggest(name, project.settings.studies)}")
    if not (study := project.study(name)).runs:
        raise UserError(f"'{name}' would not run, since a model that it needs has `skip`.")
    return study


def print_lines(lines: Iterable[str]) -> None:
    """Print lines that may hold users' or models' text."""
    for line in lines:
        print(printable(encodable(line)))


def without_traceback(command: Callable[..., None]) -> Callable[..., None]:
    """Return the command, run in its project's folder, and exiting with a UserError's message."""

    @functools.wraps(command)
    def run(**options: Any) -> None:
        try:
            with contextlib.chdir(options.get("directory", ".")):  # messages give paths from there
                command(**options)
        except UserError as error:
            sys.exit(printable(f"Error: {error}"))

    return run
