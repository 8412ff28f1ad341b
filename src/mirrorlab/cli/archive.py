"""`mirrorlab verify`, `mirrorlab diff` and `mirrorlab deposit`."""

from pathlib import Path
from typing import Annotated

import typer

from mirrorlab.cli.options import ConfigFiles, Directory, Overrides, key_values, print_lines
from mirrorlab.errors import UserError
from mirrorlab.results.files import ARCHIVE

Archive = Annotated[Path, typer.Argument(exists=True, dir_okay=False, resolve_path=True)]


def verify(
    archive: Archive,
    cores: Annotated[int, typer.Option(min=1)] = 8,
    keep: Annotated[
        Path | None, typer.Option(resolve_path=True, help="A new folder to rebuild in, and keep.")
    ] = None,
) -> None:
    """Rebuild an archive offline, and compare every table. This runs the archive's own code."""
    from mirrorlab.archive.verify import verify

    for line in verify(archive, cores, keep):
        print(line, flush=True)


def diff(
    archive: Archive,
    directory: Directory = Path(),
    configfile: ConfigFiles = None,
    config: Overrides = None,
) -> None:
    """Set an archive's results and design beside those of the last build."""
    from mirrorlab.project.loading import load_project
    from mirrorlab.submission.comparison import compare
    from mirrorlab.workflow.rebuilds import rebuilds

    project = load_project(directory, configfile or [], key_values(config, "--config"))
    if any(job == "statistics" for _, job in rebuilds(project)):
        raise UserError("The results are out of date. Run `snakemake --cores 8 paper` first.")
    print_lines(compare(project, archive))


def deposit(
    archive: Archive = ARCHIVE,
    production: Annotated[bool, typer.Option("--production", help="Not the sandbox.")] = False,
    draft: Annotated[
        int | None, typer.Option(help="A draft to update, or a record to revise.")
    ] = None,
    url: Annotated[str | None, typer.Option(help="Another server with Zenodo's API.")] = None,
) -> None:
    """Upload an archive to Zenodo's sandbox as a draft. It never publishes."""
    from mirrorlab.archive.deposit import deposit

    print(deposit(archive, production, draft, url))
