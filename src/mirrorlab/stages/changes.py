"""How two sets of settings differ, and which have changed since a study last ran."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from mirrorlab.digest import digest
from mirrorlab.project.units import Study
from mirrorlab.protocol.probe_design import ProbeDesign
from mirrorlab.publishing.word_diff import edits
from mirrorlab.results.files import state_folder, with_folder
from mirrorlab.staleness.settings import read_later

_LONGEST_SHOWN = 40
_MOST_NAMED = 12
_LONGEST_QUOTED = 200
_MOST_EDITS = 5
_ABSENT = object()


class Change(NamedTuple):
    """A key, with its old and its new value. One of them may be absent."""

    key: str
    old: Any
    new: Any

    def told(self) -> str:
        """Return it with both values. Of long texts, the words that differ are given."""
        if self.old is _ABSENT:
            return f"{self.key} added, as {_quoted(self.new)}"
        if self.new is _ABSENT:
            return f"{self.key} removed, which was {_quoted(self.old)}"
        old, new = _written(self.old), _written(self.new)
        if max(len(old), len(new)) <= _LONGEST_QUOTED:
            return f"{self.key} from {old} to {new}"
        found = list(itertools.islice(edits(old, new), _MOST_EDITS + 1))
        told = [
            f"from {_cut(one.before + one.removed + one.after)} to "
            f"{_cut(one.before + one.added + one.after)}"
            for one in found[:_MOST_EDITS]
        ]
        return f"{self.key} {', and '.join(told)}{', and more' if found[_MOST_EDITS:] else ''}"

    def named(self) -> str:
        """Return it in short, for two outlines."""
        if self.old is _ABSENT or self.new is _ABSENT:
            return f"{self.key} ({'new' if self.old is _ABSENT else 'removed'})"
        is_short = all(isinstance(side, str) and side[0] != "#" for side in (self.old, self.new))
        return f"{self.key} ({self.old} to {self.new})" if is_short else self.key


def remember_settings(study: Study) -> None:
    with_folder(_path(study)).write_text(json.dumps(_snapshot(study)))


def changes(study: Study) -> list[str] | None:
    """Return each key that differs from the study's last run, or None if it has not run here."""
    try:
        before = json.loads(_path(study).read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return [one.named() for one in _changes(before, _snapshot(study), "")]


def differences(before: dict[str, Any], now: dict[str, Any]) -> list[str]:
    """Return each key in which two sets of settings differ, with its values if they are short."""
    return [one.named() for one in _changes(_outline(before), _outline(now), "")]


def compare(before: dict[str, Any], now: dict[str, Any]) -> list[Change]:
    """Return each key in which two sets of settings differ, with its whole values."""
    return list(_changes(before, now, ""))


def advice_on(edits: list[str]) -> str:
    """Return how stored answers could be kept, if these changes would set them aside."""
    if any(edit.startswith("probes.") and ".paraphrases" in edit for edit in edits):
        return (
            "A probe's paraphrases take turns, so changing them replaces answers. To keep those, "
            "undo that, and add wordings under extra_wordings: see docs/robustness.md."
        )
    return ""


def listed(edits: list[str]) -> str:
    """Return the first few changes as a phrase."""
    named = edits[:_MOST_NAMED]
    if len(edits) > _MOST_NAMED:
        named.append(f"and {len(edits) - _MOST_NAMED} more")
    return "; ".join(named)


def _path(study: Study) -> Path:
    return state_folder(study.root, study.name) / "settings.json"


def _snapshot(study: Study) -> Any:
    design = study.design.model_dump(mode="json", exclude=read_later(study.design, "classify"))
    if isinstance(study.design, ProbeDesign) and study.design.stop_early:
        design["primary contrasts"] = [one.plan for one in study.design.confirmatory()]
    models = study.speakers() | study.judges()
    return _outline(design | {f"models.{name}": one.identity() for name, one in models.items()})


def _by_id(value: Any) -> Any:
    """Return a list of records as a mapping from their ids, and anything else as it is."""
    if not (isinstance(value, list) and any(isinstance(item, dict) for item in value)):
        return value
    keyed = {}
    for number, item in enumerate(value, start=1):
        name = _id_of(item) if isinstance(item, dict) else ""
        keyed[name if name and name not in keyed else str(number)] = item
    return keyed


def _id_of(record: dict[str, Any]) -> str:
    if "treatment" not in record or "control" not in record:
        return str(record.get("id") or "")
    measure = f" on {record['measure']}" if record.get("measure") else ""
    return f"{record['treatment']} - {record['control']}{measure}"


def _outline(value: Any) -> Any:
    """Return the value with records keyed by their ids, and long texts as their digests."""
    if isinstance(value := _by_id(value), dict):
        return {key: _outline(item) for key, item in value.items()}
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_SHOWN else f"#{digest(text)[:12]}"


def _changes(before: Any, now: Any, key: str) -> Iterator[Change]:
    before, now = _by_id(before), _by_id(now)
    if isinstance(before, dict) and isinstance(now, dict):
        for name in {**now, **before}:
            inner = f"{key}.{name}".lstrip(".")
            if name in before and name in now:
                yield from _changes(before[name], now[name], inner)
            else:
                yield Change(inner, before.get(name, _ABSENT), now.get(name, _ABSENT))
    elif before != now:
        yield Change(key, before, now)


def _written(value: Any) -> str:
    """Return a value for a sentence. A record's empty fields are left out."""
    if isinstance(value, dict):
        filled = {key: item for key, item in value.items() if item not in (None, "", [], {})}
        return f"({', '.join(f'{key}: {_written(item)}' for key, item in filled.items())})"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    return f"“{value}”" if isinstance(value, str) else json.dumps(value)


def _quoted(value: Any) -> str:
    text = _written(value)
    return text if len(text) <= _LONGEST_QUOTED else f"{text[:_LONGEST_QUOTED]}…"


def _cut(text: str) -> str:
    return _quoted(text.strip("“”"))
