"""Finding the stored request that is nearest to one that the store lacks.

The store is read once. A record is filed under what it may share with a miss, such as its place in
the design, so a miss is compared with a few records and not with all.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self

from mirrorlab.config.models import Model
from mirrorlab.digest import digest
from mirrorlab.sampling.request import Message
from mirrorlab.sampling.storage.store import Store
from mirrorlab.sampling.store_file import read_whole

_MOST_CANDIDATES = 50
_LEAST_LIKENESS = 0.5
"""A prompt that another study uses is no earlier form of one that shares fewer of its words."""
_OF_THE_RUN = ("seed", "revision")
"""The parts of a draw that do not say where in the design a request belongs."""


class Turn(NamedTuple):
    role: str
    text: str


@dataclass(frozen=True, slots=True)
class Sketch:
    """A request in little memory, since equal texts are held once."""

    name: str
    """The model's name, which is its folder in the store."""
    key: str
    model_id: str
    settings: str
    """As JSON, and so are the tools."""
    tools: str
    turns: tuple[Turn, ...]
    draw: dict[str, Any]

    @classmethod
    def of(cls, name: str, key: str, identity: Mapping[str, Any]) -> Self:
        settings = sys.intern(json.dumps(identity["settings"], sort_keys=True))
        tools = sys.intern(json.dumps(identity["tools"], sort_keys=True))
        turns = tuple(map(_turn, identity["messages"]))
        return cls(name, key, identity["model"], settings, tools, turns, identity["draw"])

    def place(self) -> str:
        """Return what says which step of which trial it is."""
        return self._draw_without(*_OF_THE_RUN)

    def cell(self) -> str:
        """Return its place, but for the replicate."""
        return self._draw_without(*_OF_THE_RUN, "replicate")

    def form(self) -> Hashable:
        """Return all that it shares with its own replicates."""
        draw = self._draw_without("replicate")
        return self.name, self.model_id, self.settings, self.tools, self.turns, draw

    def _draw_without(self, *names: str) -> str:
        return digest({name: part for name, part in self.draw.items() if name not in names})


def _turn(message: Message) -> Turn:
    text = message.get("content") or ""
    others = {name: part for name, part in message.items() if name not in ("role", "content")}
    if others:
        text = f"{text} {json.dumps(others, sort_keys=True, ensure_ascii=False)}"
    return Turn(message["role"], sys.intern(str(text)))


class Neighbours:
    """The stored requests that have something in common with some misses."""

    def __init__(
        self,
        store: Store,
        models: Mapping[str, Model],
        misses: Sequence[Sketch],
        users: Mapping[tuple[str, str], Collection[str]],
    ) -> None:
        """`users` gives the studies that use a stored response, by its model's name and its key."""
        self._users = users
        self._holders: dict[str, set[str]] = {miss.key: set() for miss in misses}
        self._by_place: dict[Hashable, dict[Hashable, Sketch]] = {}
        self._by_prompt: dict[Hashable, dict[Hashable, Sketch]] = {}
        self._forms: set[Hashable] = set()
        self._cells: set[tuple[str, str]] = set()
        self.known_models: set[str] = set()
        """The names under which anything is stored."""
        for miss in misses:
            self._by_place[miss.name, miss.place()] = {}
            self._by_prompt[miss.name, miss.turns] = {}
        names_by_id = defaultdict(set)
        for miss in misses:
            names_by_id[miss.model_id].add(miss.name)
        lacking = {miss.name for miss in misses}
        for folder in store.models() if misses else []:
            for path in store.files(folder):
                for record in read_whole(path):
                    self.known_models.add(folder)
                    if record["key"] in self._holders:
                        self._holders[record["key"]].add(folder)
                    # A folder that no model has may be that of one that was renamed.
                    if folder in models:
                        names = lacking & {folder}
                    else:
                        names = names_by_id[record["request"]["model"]]
                    for name in names:
                        self._file(name, Sketch.of(folder, record["key"], record["request"]))

    def _file(self, name: str, stored: Sketch) -> None:
        form = stored.form()
        self._forms.add(form)
        self._cells.add((name, stored.cell()))
        same_place = self._by_place.get((name, stored.place()))
        same_prompt = self._by_prompt.get((name, stored.turns))
        for candidates in (same_place, same_prompt):
            if candidates is None:
                continue
            candidates[form] = stored
            if len(candidates) > _MOST_CANDIDATES:
                del candidates[next(iter(candidates))]

    def holders(self, miss: Sketch) -> set[str]:
        """Return the folders that hold this very request."""
        return self._holders[miss.key]

    def has_replicate(self, miss: Sketch) -> bool:
        """Return whether the same request is stored for another replicate."""
        return "replicate" in miss.draw and miss.form() in self._forms

    def has_cell(self, miss: Sketch) -> bool:
        """Return whether any request is stored for this step of its cell."""
        return "replicate" in miss.draw and (miss.name, miss.cell()) in self._cells

    def in_its_place(self, miss: Sketch, study: str) -> Sketch | None:
        """Return the nearest request for the same step of the same trial."""
        return self._nearest(miss, study, self._by_place[miss.name, miss.place()].values())

    def with_its_prompt(self, miss: Sketch, study: str) -> Sketch | None:
        """Return the nearest request with the same messages."""
        return self._nearest(miss, study, self._by_prompt[miss.name, miss.turns].values())

    def users(self, stored: Sketch) -> Collection[str]:
        return self._users.get((stored.name, stored.key), ())

    def _nearest(self, miss: Sketch, study: str, stored: Collection[Sketch]) -> Sketch | None:
        """Of equally near ones, the latest is taken. One that the study uses is never taken."""
        candidates = []
        for one in stored:
            users = self.users(one)
            if study in users or (users and _likeness(one.turns, miss.turns) < _LEAST_LIKENESS):
                continue
            candidates.append(one)
        if len(candidates) <= 1:
            return next(iter(candidates), None)
        return min(reversed(candidates), key=lambda one: self._distance(one, miss))

    def _distance(self, stored: Sketch, miss: Sketch) -> float:
        """Return the number of parts that differ. An unrelated prompt counts as several."""
        parts = ("name", "model_id", "tools", "turns")
        count = sum(getattr(stored, part) != getattr(miss, part) for part in parts)
        count += _settings_apart(stored.settings, miss.settings)
        for part in (stored.draw.keys() | miss.draw.keys()) - {"replicate"}:
            count += stored.draw.get(part) != miss.draw.get(part)
        # What another study still uses is less likely to be what this one had.
        return count + 5 * (1 - _likeness(stored.turns, miss.turns)) + bool(self.users(stored))


@lru_cache(maxsize=1024)
def _settings_apart(first: str, second: str) -> int:
    ours, theirs = json.loads(first), json.loads(second)
    return sum(ours.get(name) != theirs.get(name) for name in ours | theirs)


@lru_cache(maxsize=1024)
def _likeness(first: tuple[Turn, ...], second: tuple[Turn, ...]) -> float:
    """Return the share of their words that two prompts have in common."""
    if first == second:
        return 1
    ours = {word for turn in first for word in turn.text.split()}
    theirs = {word for turn in second for word in turn.text.split()}
    return len(ours & theirs) / len(ours | theirs)
