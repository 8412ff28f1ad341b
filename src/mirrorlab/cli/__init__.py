"""The `mirrorlab` command. Experiments themselves are run by Snakemake."""

import contextlib
import json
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


def _overrides(pairs: list[str] | None, flag: str = "--config") -> dict[str, str]:
    if bare := [pair for pair in pairs or [] if "=" not in pair]:
        raise typer.BadParameter(f"write '{bare[0]}' as KEY=VALUE.", param_hint=flag)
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
    from mirrorlab.cli.check import check_project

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
    from mirrorlab.cli.review import write_review
    from mirrorlab.project.loading import load_project

    with _within(directory):
        print(write_review(load_project(Path.cwd(), configfile or []), study, size, rubric, output))


@app.command()
def collect(directory: Directory = Path(), configfile: ConfigFiles = None) -> None:
    """Wait for the batches that earlier runs submitted, and store their responses."""
    from mirrorlab.cli.collect import collect
    from mirrorlab.project.loading import load_project

    with _within(directory):
        for line in collect(load_project(Path.cwd(), configfile or [])):
            print(line)


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    preset: Annotated[
        str | None, typer.Option(help="A published design, in place of the demo.")
    ] = None,
) -> None:
    """Make a project in which `snakemake --cores 8 all` works."""
    from mirrorlab.cli.init import init

    with _within(Path()):
        print("\n".join(init(folder, preset)))


@app.command("list")
def list_(
    kinds: Annotated[list[str] | None, typer.Argument(help="By default, all four.")] = None,
    directory: Directory = Path(),
) -> None:
    """List protocols, presets, identities and organisms."""
    from mirrorlab.cli.list import catalogue

    with _within(directory):
        print("\n".join(catalogue(Path.cwd(), kinds or [])), end="")


@app.command()
def schema(directory: Directory = Path()) -> None:
    """Print a JSON Schema of the configuration, for editors."""
    from mirrorlab.cli.schema import schema

    with _within(directory):
        print(json.dumps(schema(Path.cwd()), indent=1, sort_keys=True))


@app.command()
def show(
    which: Annotated[
        list[str],
        typer.Argument(metavar="[STUDY] [TRIAL]", help="The start of a trial's id is enough."),
    ],
    directory: Directory = Path(),
    where: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=VALUE", help="A model, factor, status or label; may be repeated."
        ),
    ] = None,
    search: Annotated[str, typer.Option(help="Text in a reply or in a judge's reason.")] = "",
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, help="How many trials.")] = 1,
) -> None:
    """Print transcripts, with thinking, tool calls and verdicts."""
    from mirrorlab.cli.show import show

    with _within(directory):
        for text in show(which, _overrides(where, "--where"), search, limit):
            print(text)


Archive = Annotated[Path, typer.Argument(exists=True, dir_okay=False, resolve_path=True)]


@app.command()
def verify(
    archive: Archive,
    cores: Annotated[int, typer.Option(min=1)] = 8,
    keep: Annotated[
        Path | None, typer.Option(resolve_path=True, help="A new folder to rebuild in, and keep.")
    ] = None,
) -> None:
    """Rebuild an archive offline, and compare every table. This runs the archive's own code."""
    from mirrorlab.archive.verify import verify

    with _within(Path()):
        for line in verify(archive, cores, keep):
            print(line, flush=True)


@app.command()
def deposit(
    archive: Archive = Path("results/archive.tar.gz"),
    production: Annotated[bool, typer.Option("--production", help="Not the sandbox.")] = False,
    draft: Annotated[int | None, typer.Option(help="The id of a draft to update.")] = None,
    url: Annotated[str | None, typer.Option(help="Another server with Zenodo's API.")] = None,
) -> None:
    """Upload an archive to Zenodo's sandbox as a draft. It never publishes."""
    from mirrorlab.archive.deposit import deposit

    with _within(Path()):
        print(deposit(archive, production, draft, url))
