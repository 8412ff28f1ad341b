"""Which files of a Hugging Face dataset hold a split, by its card or else by their names."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import PurePosixPath
from typing import Any

from mirrorlab.config.base import as_list
from mirrorlab.errors import UserError, suggest

_DATA = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".parquet")
_METADATA = ("config.json", "dataset_info.json", "dataset_infos.json", "dataset_dict.json")
_SPLIT_WORDS = {
    "train": "train|training",
    "validation": "validation|valid|val|dev",
    "test": "test|testing|eval|evaluation",
}
_SHARD = re.compile(r"-\d{5}-of-\d{5}[^/.]*")
_WILDCARDS = {"**/": "(.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_NAMES_SHOWN = 30


def files_named(names: Sequence[str], pattern: str) -> list[str]:
    """Return the file with this path, or those that fit it as a pattern."""
    if found := [pattern] if pattern in names else _matching(_data_files(names), pattern):
        return found
    raise UserError(f"the dataset has no file '{pattern}'. {_offer(_data_files(names))}")


def files_of_split(
    names: Sequence[str], configs: Sequence[dict[str, Any]], config: str | None, split: str | None
) -> list[str]:
    """Return a split's files in order, or raise with the choices if it is not clear which."""
    data, declared = _data_files(names), None
    if configs:
        by_name = {str(one.get("config_name", "default")): one for one in configs}
        usual = [name for name, one in by_name.items() if one.get("default") or name == "default"]
        chosen = by_name[_chosen("config", config or next(iter(usual), None), by_name)]
        folder, declared = str(chosen.get("data_dir") or ""), chosen.get("data_files")
    else:
        folders = {name.partition("/")[0] for name in data if "/" in name}
        folder = (
            _chosen("config", config, sorted(folders)) if config not in (None, "default") else ""
        )
    if declared:
        splits = _declared_splits(data, folder, declared)
    else:
        splits = _named_splits(_matching(data, posixpath.join(folder, "**")))
    if not any(splits.values()):
        raise UserError(f"the dataset has no file that can be read. {_offer(data, names)}")
    found = splits[split := _chosen("split", split, splits)]
    if not found or (not declared and len({_SHARD.sub("", name) for name in found}) > 1):
        raise UserError(f"it is not clear which files are the split '{split}'. {_offer(data)}")
    return found


def _data_files(names: Sequence[str]) -> list[str]:
    paths = map(PurePosixPath, sorted(names))
    return [
        str(path)
        for path in paths
        if path.suffix.lower() in _DATA
        and path.name not in _METADATA
        and not any(part.startswith(".") for part in path.parts)
    ]


def _chosen(key: str, given: str | None, known: Collection[str]) -> str:
    if given is None and len(known) > 1:
        raise UserError(f"the dataset has several. Set `{key}` to one of: {', '.join(known)}.")
    if given is not None and given not in known:
        raise UserError(f"the dataset has no {key} '{given}'. {suggest(given, known)}")
    return given or next(iter(known))


def _declared_splits(data: Sequence[str], folder: str, declared: Any) -> dict[str, list[str]]:
    if isinstance(declared, dict):
        declared = [{"split": split, "path": path} for split, path in declared.items()]
    splits: dict[str, dict[str, None]] = defaultdict(dict)
    for entry in as_list(declared):
        named = entry if isinstance(entry, dict) else {"path": entry}
        for pattern in as_list(named.get("path")):
            found = _matching(data, posixpath.join(folder, str(pattern)))
            splits[str(named.get("split", "train"))] |= dict.fromkeys(found)
    return {split: list(found) for split, found in splits.items()}


def _named_splits(data: Sequence[str]) -> dict[str, list[str]]:
    """Return the files by the split in their paths. If no path has one, they are all `train`."""
    splits = defaultdict(list)
    for name in data:
        if shard := re.fullmatch(rf"data/(\w+){_SHARD.pattern}\.\w+", name):
            splits[shard[1]].append(name)
            continue
        for split, words in _SPLIT_WORDS.items():
            if re.search(rf"(^|[-._ /\d])({words})[-._ /\d]", name):
                splits[split].append(name)
    return dict(splits) or {"train": list(data)}


def _matching(names: Sequence[str], pattern: str) -> list[str]:
    parts = re.split(r"(\*\*/|\*\*|\*|\?|\[[\w-]+\])", posixpath.normpath(pattern))
    regex = "".join(
        _WILDCARDS.get(part, part) if index % 2 else re.escape(part)
        for index, part in enumerate(parts)
    )
    return [name for name in names if re.fullmatch(regex, name)]


def _offer(data: Sequence[str], others: Sequence[str] = ()) -> str:
    names = data or others
    listed = ", ".join(names[:_NAMES_SHOWN]) + (", …" if len(names) > _NAMES_SHOWN else "")
    return f"Set `file` to one of: {listed}." if data else f"It holds: {listed or 'no table'}."
