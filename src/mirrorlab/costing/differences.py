"""How a request differs from a stored one, in words."""

import difflib
import itertools
import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from mirrorlab.costing.nearest import Sketch
from mirrorlab.publishing.word_diff import shortened, visible

_MOST_VALUES = 4
_ABSENT = "not set"
_OTHER_TRIAL = (
    "The same prompt is stored for a trial with another id. Ids change when a subject, a factor "
    "or a level is renamed."
)


class Difference(NamedTuple):
    sentence: str
    """Misses with the same sentences are counted together."""
    texts: tuple[str, str] | None = None
    """The stored text and the new one, where the sentence is about a text."""


def differences_beside_messages(stored: Sketch, miss: Sketch) -> Iterator[Difference]:
    if stored.name != miss.name:
        yield _values("The model's name", stored.name, miss.name)
    if stored.model_id != miss.model_id:
        yield _values("The model's id", stored.model_id, miss.model_id)
    yield from _settings(stored.settings, miss.settings)
    yield from _draws(stored.draw, miss.draw)
    if stored.tools != miss.tools:
        yield Difference("The tools differ:", (stored.tools, miss.tools))


def differences_in_messages(stored: Sketch, miss: Sketch) -> Iterator[Difference]:
    matcher = difflib.SequenceMatcher(None, stored.turns, miss.turns)
    for kind, old_start, old_end, start, end in matcher.get_opcodes():
        if kind == "equal":
            continue
        # From the end, since a system message or an example is added or dropped at the start.
        olds, news = stored.turns[old_start:old_end][::-1], miss.turns[start:end][::-1]
        for old, new in reversed(list(itertools.zip_longest(olds, news))):
            if old and new and old.role == new.role:
                yield Difference(f"{_message(new.role)} differs:", (old.text, new.text))
                continue
            if old:
                yield Difference(f"{_message(old.role)} is gone:", (old.text, ""))
            if new:
                yield Difference(f"{_message(new.role)} is new:", ("", new.text))


def _message(role: str) -> str:
    article = {"system": "The", "assistant": "An"}.get(role, "A")
    return f"{article} {role} message"


@lru_cache(maxsize=256)
def _settings(stored: str, new: str) -> list[Difference]:
    found = list(_nested("", json.loads(stored), json.loads(new)))
    if len(found) > _MOST_VALUES:
        rest = Difference(f"{len(found) - _MOST_VALUES + 1} more settings differ.")
        return [*found[: _MOST_VALUES - 1], rest]
    return found


def _nested(path: str, stored: Any, new: Any) -> Iterator[Difference]:
    if isinstance(stored, dict) and isinstance(new, dict):
        for name in stored | new:
            yield from _nested(f"{path}.{name}".lstrip("."), stored.get(name), new.get(name))
    elif stored != new:
        yield _values(f"The setting {visible(path)}", stored, new)


def _draws(stored: dict[str, Any], new: dict[str, Any]) -> Iterator[Difference]:
    for part in stored | new:
        before, now = stored.get(part), new.get(part)
        if before == now or part == "replicate":
            continue
        if part == "trial_id":
            yield Difference(_OTHER_TRIAL)
        elif part == "factors" and before is not None and now is not None:
            yield from _factors(before, now)
        else:
            yield _values(f"The {part}" if part != "shared" else "The shared draw", before, now)


def _factors(stored: dict[str, str], new: dict[str, str]) -> Iterator[Difference]:
    if stored.keys() != new.keys():
        yield _values("The list of factors", list(stored), list(new))
    for name in stored:
        if name in new and stored[name] != new[name]:
            yield _values(f"The level of {name}", stored[name], new[name])


def _values(what: str, stored: Any, new: Any) -> Difference:
    before, now = _written(stored), _written(new)
    if shortened(before) != before or shortened(now) != now:
        return Difference(f"{what} differs:", (before, now))
    return Difference(f"{what} was {visible(before)}, and is now {visible(now)}.")


def _written(value: Any) -> str:
    return _ABSENT if value is None else json.dumps(value, ensure_ascii=False)
