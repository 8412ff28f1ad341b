"""The `mirrorlab` command. Experiments themselves are run by Snakemake."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from mirrorlab.errors import UserError

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None)


@app.callback()
def main() -> None:
    """Behavioural experiments on language models."""


Directory = Annotated[
    Path, typer.Option("--directory", "-d", exists=True, file_okay=False, help="The project.")
]
ConfigFiles = Annotated[
    list[Path] | None,
    typer.Option(exists=True, dir_okay=False, resolve_path=True, help="Replaces config.yaml."),
]
Overrides = Annotated[
    list[str] | None, typer.Option(metavar="KEY=VALUE", help="An override; may be repeated.")
]


def _overrides(pairs: list[str] | None) -> dict[str, str]:
    if bare := [pair for pair in pairs or [] if "=" not in pair]:
        raise typer.BadParameter(f"write '{bare[0]}' as KEY=VALUE.", param_hint="--config")
    return dict(pair.split("=", 1) for pair in pairs or [])


@contextlib.contextmanager
def _within(directory: Path) -> Iterator[None]:
    try:
        with contextlib.chdir(directory):
            yield
    except UserError as error:
        sys.exit(f"Error: {error}")


@app.command()
def check(
    directory: Directory = Path(),
    configfile: ConfigFiles = None,
    config: Overrides = None,
    full: Annotated[bool, typer.Option("--full", help="Print every prompt in full.")] = False,
    live: Annotated[bool, typer.Option("--live", help="Send each model a small request.")] = False,
) -> None:
    """Validate every manifest and study, and show how paired arms differ."""
    from mirrorlab.pipeline.check import check_project

    with _within(directory):
        for line in check_project(configfile or [], _overrides(config), full, live):
            print(line)


@app.command()
def review(
    study: str,
    directory: Directory = Path(),
    configfile: ConfigFiles = None,
    size: Annotated[int, typer.Option(min=1, help="How many answers.")] = 200,
    rubric: Annotated[str | None, typer.Option(help="Only this rubric's.")] = None,
    output: Annotated[Path | None, typer.Option(resolve_path=True, help=".xlsx or .csv.")] = None,
) -> None:
    """Write a blind sample of a study's answers, for people to label."""
    from mirrorlab.pipeline.loading import load_project
    from mirrorlab.pipeline.review_sheet import write_review

    with _within(directory):
        print(write_review(load_project(Path.cwd(), configfile or []), study, size, rubric, output))


@app.command()
def collect(directory: Directory = Path(), configfile: ConfigFiles = None) -> None:
    """Wait for the batches that earlier runs submitted, and store their responses."""
    from mirrorlab.pipeline.collect import collect
    from mirrorlab.pipeline.loading import load_project

    with _within(directory):
        for line in collect(load_project(Path.cwd(), configfile or [])):
            print(line)
