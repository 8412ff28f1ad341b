"""`mirrorlab retry`: asking again where the server was at fault, and not the model."""

from pathlib import Path
from typing import Annotated

import typer

from mirrorlab.cli.options import Directory
from mirrorlab.errors import UserError, suggest
from mirrorlab.sampling.reading.record import reply_from
from mirrorlab.sampling.reading.repeats import Repeats
from mirrorlab.sampling.storage.store import STORE, Store
from mirrorlab.sampling.store_file import Entry, read_whole


def retry(
    model: Annotated[str, typer.Argument(help="A model's name in the configuration.")],
    directory: Directory = Path(),
) -> None:
    """Have the next run ask again for prompts that were too long, and for a cache's repeats."""
    store = Store(directory / STORE)
    if model not in store.models():
        raise UserError(f"The store has no model '{model}'. {suggest(model, store.models())}")
    found = {reason: own for reason, own in _to_withdraw(store, model).items() if own}
    for reason, entries in found.items():
        store.withdraw(model, entries, reason)
        print(f"Withdrawn as {reason}: {len(entries):,}.")
    if found:
        print("The next run asks for these again. Every other response is kept.")
    else:
        print(f"No prompt to '{model}' was too long, and no completion is repeated.")


def _to_withdraw(store: Store, model: str) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = {"too_long": [], "repeated": []}
    repeats, seen = Repeats(), set()
    for path in store.files(model):
        for record in read_whole(path):
            entry = store.find(model, record["key"])
            if not entry or entry in seen:
                continue
            seen.add(entry)
            messages, used = record["request"]["messages"], entry.read()
            reply = reply_from(used, messages)
            if reply.status == "too_long":
                found["too_long"].append(entry)
            elif repeats.is_repeat(used, messages, reply.text):
                found["repeated"].append(entry)
    return found
