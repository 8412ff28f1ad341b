"""The scripted exchanges that come before a probe."""

from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from mirrorlab.protocol import (
    Problem,
    Strict,
    Text,
    UserError,
    blaming,
    digest,
    files_of,
    or_yaml_file,
    read_chats,
    read_yaml,
    render,
    require_known,
)

Exchange = tuple[str, str]

_render_once = cache(render)
"""The conditions of a dose-response study each hold the same bank, of hundreds of exchanges."""


class Bank(Strict):
    """Requests under `user`, each with one or more named answers."""

    items: list[dict[str, Text]]
    values: Annotated[list[dict[str, str]], or_yaml_file("")] = []
    """If given, the items are templates, and each is filled with every entry."""
    systems: list[str] = []
    """The different system prompts of the conversations that the items came from."""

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


def _read_bank(value: Any, info: ValidationInfo) -> Any:
    if not isinstance(value, str):
        return value
    with blaming():
        path = files_of(info).find(value)
        if path.suffix.lower() in (".jsonl", ".ndjson", ".parquet", ".csv", ".tsv", ".xlsx"):
            return _bank_of_chats(path)
        bank = read_yaml(path)
        return _bank_of_chats(path) if isinstance(bank, list) else bank


def _bank_of_chats(path: Path) -> dict[str, Any]:
    """Return every exchange in a file of `messages`, in order."""
    items, chats = [], read_chats(path)
    for place, chat in chats:
        roles, texts = ([turn[key] for turn in chat.turns] for key in ("role", "content"))
        if roles != ["user", "assistant"] * max(1, len(roles) // 2):
            raise UserError(f"{place}: to prime, every user's turn needs one answer after it.")
        pairs = zip(texts[::2], texts[1::2], strict=True)
        items += [{"user": asked, "assistant": answered} for asked, answered in pairs]
    return {"items": items, "systems": list(dict.fromkeys(chat.system for _, chat in chats))}


class Priming(Strict):
    bank: Annotated[Bank, BeforeValidator(_read_bank)]
    answer: str = "assistant"
    count: int | None = Field(None, ge=0)
    swap_one: str | None = None
    as_long_as: str | None = None
    drop_system: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, data: Any) -> Any:
        if isinstance(data, str):
            return {"bank": data}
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
        if len(self.bank.systems) > 1 and not self.drop_system:
            raise Problem(
                "its conversations differ in their system prompts, and only one can be sent. "
                "Give priming `drop_system: true` to send none of them.",
                "bank",
            )
        if self.count is not None and self.as_long_as:
            raise Problem("cannot go with count. Remove one of them.", "as_long_as")
        if (size := len(self.bank.filled)) < (self.count or 0):
            raise Problem(f"the bank holds {size} exchanges, and none is repeated.", "count")
        return self

    @property
    def system(self) -> str:
        """The system prompt that comes with the bank, if any."""
        return "" if self.drop_system else next(iter(self.bank.systems), "")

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
