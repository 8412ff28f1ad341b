"""`mirrorlab review`."""

from pathlib import Path
from typing import Annotated

import typer

from mirrorlab.cli.options import ConfigFiles, Directory
from mirrorlab.project.loading import load_project


def review(
    study: str,
    directory: Directory = Path(),
    configfile: ConfigFiles = None,
    size: Annotated[int, typer.Option(min=1, help="How many answers.")] = 200,
    rubric: Annotated[str | None, typer.Option(help="Only this rubric's.")] = None,
    output: Annotated[Path | None, typer.Option(resolve_path=True, help=".xlsx or .csv.")] = None,
) -> None:
    """Write a blind sample of a study's answers, for people to label."""
    from mirrorlab.stages.review_sheet import write_review

    print(write_review(load_project(directory, configfile or []), study, size, rubric, output))
