"""The `mirrorlab` command, with a module for each subcommand. Snakemake runs the experiments."""

from collections.abc import Callable

import typer

from mirrorlab.cli import (
    archive,
    check,
    collect,
    forget,
    freeze,
    init,
    keep,
    label,
    listing,
    paraphrase,
    retry,
    review,
    schema,
    show,
    status,
    why,
)
from mirrorlab.cli.options import without_traceback

app = typer.Typer(
    help="Behavioural experiments on language models.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
)

_COMMANDS: dict[str, Callable[..., None]] = {
    "check": check.check,
    "status": status.status,
    "why": why.why,
    "freeze": freeze.freeze,
    "paraphrase": paraphrase.paraphrase,
    "label": label.label,
    "review": review.review,
    "collect": collect.collect,
    "retry": retry.retry,
    "keep": keep.keep,
    "forget": forget.forget,
    "init": init.init,
    "list": listing.listing,
    "schema": schema.schema,
    "show": show.show,
    "verify": archive.verify,
    "diff": archive.diff,
    "deposit": archive.deposit,
}
for _name, _command in _COMMANDS.items():
    app.command(_name)(without_traceback(_command))
