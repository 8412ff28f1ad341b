"""The keys that were bought in this copy of the store, by runs that finished or not.

They are kept beside the ledger, which git leaves alone, so that a loss is noticed.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from mirrorlab.config.files import write_atomically

LEDGER = ".ledger"
BOUGHT = "bought"
"""The journal's event for a response that was stored, and the file that keeps those of old."""


def bought(store: Path) -> dict[str, set[str]]:
    """Return the keys by model."""
    keys = defaultdict(set)
    for name in ("journal", BOUGHT):  # in this order, since they move from one to the other
        for action, _, model, key, _ in _events(store / LEDGER / name):
            if action == BOUGHT:
                keys[model].add(key)
    return keys


def keep_bought(store: Path, keys: Iterable[tuple[str, str]]) -> None:
    """Keep these models' keys, before the journal that has them is cleared."""
    if lines := _lines(keys):
        with (store / LEDGER / BOUGHT).open("a") as file:
            file.write(f"\n{''.join(lines)}")


def forget_bought(store: Path, keys: Mapping[str, Collection[str]]) -> None:
    path = store / LEDGER / BOUGHT
    if path.exists():
        kept = [(model, key) for _, _, model, key, _ in _events(path)]
        write_atomically(path, _lines(one for one in kept if one[1] not in keys.get(one[0], ())))


def _lines(keys: Iterable[tuple[str, str]]) -> list[str]:
    return [f"{json.dumps([BOUGHT, '', model, key, 0])}\n" for model, key in keys]


def _events(path: Path) -> Iterable[list[str]]:
    """A line that a crash has torn is passed over."""
    with suppress(FileNotFoundError, NotADirectoryError), path.open() as file:
        for line in file:
            with suppress(ValueError):
                yield json.loads(line)
