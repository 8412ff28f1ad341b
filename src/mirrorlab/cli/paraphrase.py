"""`mirrorlab paraphrase`: having a model write extra wordings."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from mirrorlab.cli.options import (
    ConfigFiles,
    Directory,
    Overrides,
    StudyName,
    key_values,
    named_study,
    print_lines,
)
from mirrorlab.project.loading import load_project
from mirrorlab.stimuli.wordings import MOST_EXTRA


def paraphrase(
    study: StudyName,
    model: Annotated[str, typer.Option(help="A model's name in the configuration.")],
    count: Annotated[int, typer.Option(min=1, max=MOST_EXTRA, help="For each probe.")] = 2,
    out: Annotated[
        Path | None, typer.Option(resolve_path=True, help="A new YAML file to write.")
    ] = None,
    directory: Directory = Path(),
    configfile: ConfigFiles = None,
    config: Overrides = None,
) -> None:
    """Have a model reword a study's probes, within the budget, into a file for you to edit."""
    from mirrorlab.costing.paraphrasing import paraphrase

    project = load_project(directory, configfile or [], key_values(config, "--config"))
    print_lines(asyncio.run(paraphrase(named_study(project, study), model, count, out)))
