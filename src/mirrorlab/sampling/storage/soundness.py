"""What must hold of the store before anything is bought: it is all there, and can be written."""

import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from mirrorlab.config.files import shown
from mirrorlab.errors import UserError
from mirrorlab.sampling.storage.bought import bought
from mirrorlab.sampling.storage.store import Store, names_below

Analysed = Mapping[str, Mapping[str, str]]
"""Model, then key, then the start of the digest of the record that earlier results used."""

_RENAMED = re.compile(r"\.?(.+\.jsonl)\.\w+")
"""Such as a compressed file, or the stub of one that has gone to a cloud."""


def require_whole(store: Store, analysed: Analysed) -> None:
    """Raise if responses are out of reach, since they would be bought again, and not be counted."""
    require_readable(store)
    require_nothing_lost(store, analysed)


def require_readable(store: Store) -> None:
    for path in [store.root.parent, store.root, *store.root.glob("*")]:
        if path.is_symlink() and not path.exists():
            _refuse(f"{shown(path)} is a link to {path.readlink()}, which is not there. Attach it")
    for model in store.models():
        for reader in store.index(model).readers.values():
            if reader.is_empty:
                _refuse(f"{shown(reader.path)} is empty. Restore it, or delete it if it always was")
        for name in names_below(store.root / model):
            folder, _, own = name.rpartition("/")
            if (found := _RENAMED.fullmatch(own)) and not Path(folder, found[1]).exists():
                _refuse(f"{shown(Path(name))} cannot be read. Unpack or restore it as {found[1]}")


def require_nothing_lost(store: Store, analysed: Analysed) -> None:
    if gone := lost(store, analysed):
        places = " and ".join(
            f"{len(keys):,} in {shown(store.root / m)}" for m, keys in gone.items()
        )
        raise UserError(
            f"Nothing was bought, since responses that earlier runs bought or used are gone: "
            f"{places}. "
            "Restore them, as with `git stash pop` or from a copy. To give them up, and buy again "
            "those that are needed, run `mirrorlab forget`."
        )


def lost(store: Store, analysed: Analysed) -> dict[str, set[str]]:
    """Return the keys that were bought here or used, and that no model's folder has."""
    known = bought(store.root)
    for model, keys in analysed.items():
        known.setdefault(model, set()).update(keys)
    if gone := _absent(store, known):
        store.refresh()  # another job may have just bought them
        return _absent(store, gone)
    return {}


def _absent(store: Store, known: Mapping[str, set[str]]) -> dict[str, set[str]]:
    """All folders are searched, since a model may have been renamed."""
    indexes, gone = list(map(store.index, store.models())), {}
    for model, keys in known.items():
        elsewhere = keys - store.index(model).used.keys()
        if own := {key for key in elsewhere if not any(one.records(key) for one in indexes)}:
            gone[model] = own
    return gone


def require_writable(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, prefix=".") as file:
            os.write(file.fileno(), b"\n")
    except OSError as error:
        _refuse(f"{shown(folder)} cannot be written: {error.strerror}. Correct that")


def _refuse(reason: str) -> None:
    raise UserError(f"Nothing was bought, since {reason}, then run the same command.")
