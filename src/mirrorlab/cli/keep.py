"""`mirrorlab keep`: choosing among rival responses, once two stores have been merged."""

from pathlib import Path
from typing import Annotated

import typer

from mirrorlab.cli.options import Directory
from mirrorlab.config.files import shown
from mirrorlab.publishing.numbers import counted
from mirrorlab.sampling.storage.store import STORE, Store
from mirrorlab.staleness.analysed import analysed


def keep(
    directory: Directory = Path(),
    earliest: Annotated[
        bool, typer.Option("--earliest", help="Keep the earliest, whatever was analysed here.")
    ] = False,
) -> None:
    """Where a request has rival responses, keep the one that the results here have used."""
    store, used = Store(directory / STORE), analysed(directory)
    has_chosen = False
    for model in sorted(store.models()):
        index, kept = store.index(model), []
        for key in index.contested():
            candidates = [index.used[key], *index.rivals(key)]
            if earliest:
                choice = min(candidates)
            else:
                start = used.get(model, {}).get(key, "")
                ours = [one for one in candidates if one.digest.startswith(start)]
                choice = (ours or candidates)[0]
            if choice != index.used[key] or not index.is_chosen(key):
                kept.append(choice)
        if kept:
            path, has_chosen = store.choose(model, kept), True
            print(f"Chose {counted(len(kept), 'response')} of '{model}'. Commit {shown(path)}.")
    if not has_chosen:
        print("There is nothing to choose.")
