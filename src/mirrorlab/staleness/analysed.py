"""Every response that a project's results have used, so that none is replaced or rebought unasked.

Beside each receipt, a file keeps those of all earlier runs of that stage.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from mirrorlab.config.files import write_atomically
from mirrorlab.staleness.memo import unobserved

_DIGITS = 16

Records = dict[str, dict[str, str]]
"""Model, then key, then the start of the record's digest, which may be unknown and so empty."""


def analysed(root: Path) -> Records:
    """Return those of all studies. Of two for one key, the one that was used last counts."""
    merged: Records = defaultdict(dict)
    with unobserved():
        for receipt in sorted(_receipts(root), key=lambda path: path.stat().st_mtime):
            for model, records in _read(receipt).items():
                merged[model] |= records
    return merged


def add_analysed(receipt: Path, used: Mapping[str, Mapping[str, str | None]]) -> None:
    """Call this before the receipt is replaced."""
    with unobserved():
        records = _read(receipt)
    for model, own in used.items():
        found = {key: digest[:_DIGITS] for key, digest in own.items() if digest}
        records[model] = records.get(model, {}) | found
    _write(receipt, records)


def forget_analysed(root: Path, keys: Mapping[str, Collection[str]]) -> None:
    for receipt in _receipts(root):
        records = _read(receipt)
        for model in records.keys() & keys.keys():
            for key in keys[model]:
                records[model].pop(key, None)
        _write(receipt, records)


def _receipts(root: Path) -> list[Path]:
    return list(root.glob("results/*/.state/*.receipt"))


def _read(receipt: Path) -> Records:
    if (path := receipt.with_suffix(".used")).exists():
        return dict(json.loads(path.read_bytes()))
    # A receipt alone names its keys, and says only how many of them had no record.
    if not receipt.exists():
        return {}
    last = json.loads(receipt.read_bytes())
    if last["missing"]:
        return {}
    return {model: dict.fromkeys(keys, "") for model, keys in last["keys"].items()}


def _write(receipt: Path, records: Records) -> None:
    write_atomically(receipt.with_suffix(".used"), [json.dumps(records)])
