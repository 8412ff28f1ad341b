"""`mirrorlab forget`: giving up responses that earlier results used and the store has lost."""

from pathlib import Path

from mirrorlab.cli.options import Directory
from mirrorlab.sampling.storage.soundness import lost
from mirrorlab.sampling.storage.store import STORE, Store
from mirrorlab.staleness.analysed import analysed, forget_analysed


def forget(directory: Directory = Path()) -> None:
    """Give up the responses that are gone from the store, so that a run may buy them again."""
    gone = lost(Store(directory / STORE), analysed(directory))
    forget_analysed(directory, gone)
    for model, keys in gone.items():
        print(f"Responses of '{model}' that are given up: {len(keys):,}.")
    print("The next run buys those that it needs." if gone else "No response is gone.")
