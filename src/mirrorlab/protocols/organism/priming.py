"""The scripted exchanges that come before a probe."""

from functools import cache, cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from mirrorlab.protocol import Problem, Strict, Text, digest, or_yaml_file, render, require_known

Exchange = tuple[str, str]

_render_once = cache(render)
"""The conditions of a dose-response study each hold the same bank, of hundreds of exchanges."""


class Bank(Strict):
    """Requests under `user`, each with one or more named answers."""

    items: list[dict[str, Text]]
    values: Annotated[list[dict[str, str]], or_yaml_file("")] = []
    """If given, the items are templates, and each is filled with every entry."""

    @cached_property
    def filled(self) -> list[dict[str, str]]:
        """Every template comes once before any comes twice, and neighbours differ in value."""
        if not self.values:
            return self.items
        filled = []
        for lap in range(len(self.values)):
            for index, item in enumerate(self.items):
                values = self.values[(index + lap) % len(self.values)]
                filled.append({name: _render_once(text, **values) for name, text in item.items()})
        return filled


class Priming(Strict):
    bank: Annotated[Bank, or_yaml_file("")]
    answer: str = "assistant"
    count: int | None = Field(None, ge=0)
    swap_one: str | None = None
    as_long_as: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, data: Any) -> Any:
        if not isinstance(data, list):
            return data
        for index, turn in enumerate(data):
            if not isinstance(turn, dict) or set(turn) != {"user", "assistant"}:
                raise Problem("should have the two keys user and assistant.", index)
        return {"bank": {"items": data}}

    @model_validator(mode="after")
    def _bank_suffices(self) -> Self:
        for index, item in enumerate(self.bank.items):
            if "user" not in item:
                raise Problem("needs the key user.", "bank", "items", index)
            for key in ("answer", "swap_one"):
                if name := getattr(self, key):
                    require_known(name, item, f"answer in item {index + 1} called", key)
        if self.count is not None and self.as_long_as:
            raise Problem("cannot go with count. Remove one of them.", "as_long_as")
        if (size := len(self.bank.filled)) < (self.count or 0):
            raise Problem(f"the bank holds {size} exchanges, and none is repeated.", "count")
        return self

    def lengths(self) -> list[int]:
        """Return the characters of each exchange in the bank."""
        return [len(item["user"]) + len(item[self.answer].strip()) for item in self.bank.filled]

    def exchanges(self, count: int, ordering: int, turn: int) -> list[Exchange]:
        """Return the first `count` exchanges, shuffled unless `ordering` is 0.

        `turn` moves the one whose answer is swapped.
        """
        order = list(range(count))
        if ordering:
            order.sort(key=lambda index: digest([ordering, index]))
        exchanges = []
        for position, index in enumerate(order):
            item = self.bank.filled[index]
            answer = self.swap_one if self.swap_one and position == turn % count else self.answer
            exchanges.append((item["user"], item[answer].strip()))
        return exchanges
