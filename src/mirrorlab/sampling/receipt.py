"""Which responses a job used or lacked, so that a change in the store is noticed.

A digest of a whole folder would never settle, since sampling changes it.
"""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from mirrorlab.digest import digest
from mirrorlab.sampling.storage.store import Store


class Receipt:
    def __init__(self) -> None:
        self.used: dict[str, dict[str, str | None]] = defaultdict(dict)
        """Model, then key, then the digest of the record, or None where there was none."""

    def missing(self) -> dict[str, int]:
        counts = {model: list(keys.values()).count(None) for model, keys in self.used.items()}
        return {model: count for model, count in counts.items() if count}

    def write(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        keys = {model: sorted(keys) for model, keys in self.used.items()}
        summary = {"digest": digest(self.used), "missing": sum(self.missing().values())}
        path.write_text(json.dumps(summary | {"keys": keys}))


def is_current(path: Path, store: Store, allow_incomplete: bool) -> bool:
    """Whether the job that wrote the receipt at `path` would get the same answers now."""
    cache = path.with_suffix(".checked")
    check = _load(cache)
    if not check or check["files"] != _signature(path, store, check["models"]):
        if not (receipt := _load(path)):
            return False
        models = list(receipt["keys"])
        files = _signature(path, store, models)
        store.refresh()
        answers = {
            model: {key: (entry := store.find(model, key)) and entry.digest for key in keys}
            for model, keys in receipt["keys"].items()
        }
        same = digest(answers) == receipt["digest"]
        check = {"models": models, "files": files, "same": same, "missing": receipt["missing"]}
        cache.write_text(json.dumps(check))
    return bool(check["same"] and (allow_incomplete or not check["missing"]))


def _signature(receipt: Path, store: Store, models: list[str]) -> str:
    # ctime and inode betray a file that was replaced with its mtime kept.
    paths = [receipt, *(path for model in models for path in store.files(model))]
    stats = [(str(path), path.stat()) for path in paths if path.exists()]
    return digest([(n, s.st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino) for n, s in stats])


def _load(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
