"""The `mirrorlab` command. Experiments themselves are run by Snakemake."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from mirrorlab.errors import UserError

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None)


@app.callback()
def main() -> None:
    """Behavioural experiments on language models."""


@app.command()
def check(
    directory: Annotated[
        Path, typer.Option("--directory", "-d", exists=True, file_okay=False, help="The project.")
    ] = Path(),
    configfile: Annotated[
        list[Path] | None,
        typer.Option(exists=True, dir_okay=False, resolve_path=True, help="Replaces config.yaml."),
    ] = None,
    config: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="An override; may be repeated.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Print every prompt in full.")] = False,
) -> None:
    """Validate every manifest and study, and show how paired arms differ. Calls no model."""
    from mirrorlab.pipeline.check import check_project

    if bare := [pair for pair in config or [] if "=" not in pair]:
        raise typer.BadParameter(f"write '{bare[0]}' as KEY=VALUE.", param_hint="--config")
    overrides = dict(pair.split("=", 1) for pair in config or [])
    try:
        with contextlib.chdir(directory):
            for line in check_project(configfile or [], overrides, full):
                print(line)
    except UserError as error:
        sys.exit(f"Error: {error}")
