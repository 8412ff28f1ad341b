"""Which responses a job used or lacked, so that a change in the store is noticed.

A digest of a model's whole folder would never settle, since sampling changes it.
"""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from mirrorlab.config.files import write_atomically
from mirrorlab.digest import digest
from mirrorlab.results.files import state_folder
from mirrorlab.staleness.analysed import add_analysed
from mirrorlab.staleness.memo import looked_for, remembered

_STORE_SIZE = "usage.size"

Used = Mapping[str, Mapping[str, str | None]]
"""Model, then store key, then the fingerprint of the record, or None where there was none."""


def receipt_path(root: Path, study: str, stage: str) -> Path:
    return state_folder(root, study) / f"{stage}.receipt"


def write_receipt(path: Path, used: Used, missing: int) -> None:
    receipt = {
        "digest": digest(used),
        "missing": missing,
        "keys": {model: sorted(records) for model, records in used.items()},
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    add_analysed(path, used)
    write_atomically(path, [json.dumps(receipt)])


def write_times(receipt: Path, times: Mapping[str, Mapping[str, float]]) -> None:
    """Keep the responses' times beside a receipt, so that statistics need not read the store."""
    write_atomically(receipt.with_suffix(".times"), [json.dumps(times)])


def read_times(receipt: Path) -> dict[str, dict[str, float]]:
    """A withheld study has none."""
    return _read(receipt.with_suffix(".times")) or {}


def used_keys(root: Path, study: str) -> Iterator[tuple[str, str]]:
    """Yield each model and store key on the receipts of a study's jobs."""
    for stage in ("sample", "classify"):
        for model, keys in json.loads(receipt_path(root, study, stage).read_bytes())[
            "keys"
        ].items():
            yield from ((model, key) for key in keys)


def note_store_size(root: Path) -> None:
    """The receipt of a job that counts all stored responses."""
    write_atomically(state_folder(root) / _STORE_SIZE, [json.dumps(_store_size(root))])


def has_store_changed(root: Path) -> bool:
    return bool(_read(state_folder(root) / _STORE_SIZE) != _store_size(root))


def _store_size(root: Path) -> int:
    return sum(path.stat().st_size for path in root.glob("data/raw/[!.]*/**/[!.]*.jsonl"))


def current_receipts(root: Path, paths: list[Path], allow_incomplete: bool) -> set[Path]:
    """Return the receipts whose jobs would get the same answers from the store now."""
    names = list(map(str, paths))
    lacking = remembered(root, ["receipts", names], lambda: _unchanged(root, paths))
    return {Path(name) for name, missing in lacking.items() if allow_incomplete or not missing}


def _unchanged(root: Path, paths: list[Path]) -> dict[str, int]:
    """Return how many responses each receipt lacks, for those that the store still agrees with."""
    # Imported here, because a run with nothing to do should not wait for it.
    from mirrorlab.sampling.storage.store import STORE, Store

    store, found = Store(root / STORE), {}
    for path in paths:
        if not (receipt := _read(path)):
            continue
        answers: dict[str, dict[str, str | None]] = {}
        for model, keys in receipt["keys"].items():
            looked_for(store.root / model)
            answers[model] = {key: store.fingerprint(model, key) for key in keys}
        if digest(answers) == receipt["digest"]:
            found[str(path)] = receipt["missing"]
    return found


def _read(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
