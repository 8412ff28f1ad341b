"""`mirrorlab forget`: giving up responses that the store has lost."""

from pathlib import Path

from mirrorlab.cli.options import Directory
from mirrorlab.sampling.money.ledger import Ledger
from mirrorlab.sampling.storage.bought import LEDGER, forget_bought
from mirrorlab.sampling.storage.soundness import lost
from mirrorlab.sampling.storage.store import STORE, Store
from mirrorlab.staleness.analysed import analysed, forget_analysed


def forget(directory: Directory = Path()) -> None:
    """Give up the responses that are gone from the store, so that a run may buy them again."""
    store = Store(directory / STORE)
    if (store.root / LEDGER).exists():
        Ledger(store, 0).close()  # which tidies up after a run that was killed
    gone = lost(store, analysed(directory))
    forget_bought(store.root, gone)
    forget_analysed(directory, gone)
    for model, keys in gone.items():
        print(f"Responses of '{model}' that are given up: {len(keys):,}.")
    print(
        "They no longer count against budget_usd. The next run buys those that it needs."
        if gone
        else "No response is gone."
    )
