"""A sampler that calls nothing. It replays what is stored, and prices what is not.

Past a miss it answers with a stand-in, which says how long the real reply is expected to be and may
be. A later prompt that quotes the stand-in is priced at those lengths.
"""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mirrorlab.config.models import Model
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.money import prices
from mirrorlab.sampling.money.bills import reservation
from mirrorlab.sampling.outlook import Outlook
from mirrorlab.sampling.replayer import Replayer
from mirrorlab.sampling.reply import Reply
from mirrorlab.sampling.request import Message, Request

_STAND_IN = re.compile(r"~\d{12}:(\d+):(\d+)~")
_LONGEST_GUESS = 500
_TOKENS_A_MESSAGE = 4


@dataclass(frozen=True)
class Need:
    """One request, with any that the protocol declares in its place."""

    study: str
    role: str
    replicate: int
    model: str = ""
    state: str = "new"
    """Or `cached`, or `shared` if an earlier study needs it too."""
    calls: int = 0
    most_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    expected_usd: float = 0
    worst_usd: float = 0
    """Both costs are as if it were new. NaN if its price is unknown."""
    key: str = ""
    spent_usd: float = 0
    """What its stored response cost."""
    is_repeat: bool = False
    """Whether that response is a cache's repeat of another, and so is no answer."""
    chance: float = 1
    """That it is needed at all. It is less for a later look of a study that stops early."""


@dataclass
class _Mean:
    total: float = 0
    count: float = 0

    def add(self, total: float, count: float = 1) -> None:
        self.total, self.count = self.total + total, self.count + count

    def or_else(self, guess: float) -> float:
        return self.total / self.count if self.total else guess


@dataclass
class Forecast:
    needs: list[Need] = field(default_factory=list)
    unpriced: dict[str, str] = field(default_factory=dict)
    """Why a model's new calls have no cost."""
    examples: dict[str, dict[str, Request]] = field(default_factory=lambda: defaultdict(dict))
    """For each model, a request with each combination of settings that it is sent."""


class Forecaster(Replayer):
    def __init__(self, project: Path, models: Mapping[str, Model], blank: bool = False) -> None:
        """`blank` takes the store as empty."""
        super().__init__(project, models)
        self.forecast, self._blank = Forecast(), blank
        self._next, self._kind, self._outlook = Need("", "", 0), "", Outlook()
        self._first_need: dict[tuple[str, str], Reply] = {}
        self._misses: list[tuple[Need, Request]] = []
        self._counted: set[tuple[str, str, str]] = set()
        self._cached_prefixes: set[int] = set()
        self._lengths: dict[tuple[str, ...], _Mean] = defaultdict(_Mean)
        self._tokens_a_byte: dict[str, _Mean] = defaultdict(_Mean)

    def spent(self) -> float:
        return 0 if self._blank else self._store.spent()

    def expect(self, need: Need, kind: str, outlook: Outlook) -> None:
        """Describes the next calls. Replies of one `kind` in a study are taken to be alike."""
        self._next, self._kind, self._outlook = need, kind, outlook

    def take_misses(self) -> list[tuple[Need, Request]]:
        """Return the requests that the store has lacked since this was last called."""
        misses, self._misses = self._misses, []
        return misses

    def is_stored(self, model: str, request: Request) -> bool:
        return not self._blank and super().is_stored(model, request)

    async def reply_to(self, model: str, request: Request, capped: bool = False) -> Reply:
        key = request.key
        stored = None if self._blank else self._stored_reply(model, request, capped)
        if (self._next.study, model, key) not in self._counted:
            self._counted.add((self._next.study, model, key))
            self._add_need(model, request, stored)
        return stored or self._first_need[model, key]

    def _add_need(self, name: str, request: Request, stored: Reply | None) -> None:
        self.forecast.examples[name].setdefault(repr(request.settings), request)
        model, outlook = self.models[name], Outlook() if stored else self._outlook
        lengths = self._lengths[self._next.study, name, self._kind]
        size, quoted, quoted_at_most = _measure(request)
        if stored and stored.input_tokens:
            lengths.add(stored.output_tokens)
            self._tokens_a_byte[name].add(stored.input_tokens, size)
        rate = self._tokens_a_byte[name].or_else(1 / prices.BYTES_A_TOKEN)
        cap = prices.output_cap(model, request) or _LONGEST_GUESS
        guess = outlook.tokens or (cap if cap <= 16 else min(cap / 2, _LONGEST_GUESS))
        reply = math.ceil(min(cap, lengths.or_else(guess)))
        # In a loop, every turn lengthens the prompts of those after it.
        loops = outlook.growth is not None
        turn = reply + rate * (outlook.growth or 0)
        longest_turn = cap + (outlook.growth or 0)
        added, added_at_most = 0.0, 0
        if loops:
            added = turn * (outlook.calls - 1) / 2
            added_at_most = longest_turn * (outlook.most - 1)
        prompt = math.ceil(size * rate + quoted + added)
        state = "new"
        if stored:
            state = "cached"
        elif (name, request.key) in self._first_need:
            state = "shared"
        try:
            usage = {"input": prompt, "output": reply} | self._caching(name, request, prompt, size)
            expected = prices.cost(prices.price_of(name, model, prompt), usage)
            worst = reservation(name, model, request, quoted_at_most + added_at_most)
        except Halt as halt:
            expected = worst = math.nan
            if not stored:
                self.forecast.unpriced[name] = str(halt)
        self.forecast.needs.append(
            replace(
                self._next,
                model=name,
                state=state,
                calls=outlook.calls,
                most_calls=outlook.most,
                input_tokens=prompt * outlook.calls,
                output_tokens=reply * outlook.calls,
                expected_usd=expected * outlook.calls,
                worst_usd=worst * outlook.most,
                key=request.key,
                spent_usd=stored.cost_usd if stored else 0,
                is_repeat=request.key in self.repeated[name],
            )
        )
        if not stored:
            self._misses.append((self.forecast.needs[-1], request))
        if state == "new":
            sizes = (turn * outlook.calls, longest_turn * outlook.most) if loops else (reply, cap)
            mark = f"~{int(request.key[:9], 16):012}:{round(sizes[0])}:{sizes[1]}~"
            self._first_need[name, request.key] = _stand_in(request, outlook, mark)

    def _caching(self, name: str, request: Request, tokens: int, size: int) -> dict[str, int]:
        """Only where the provider's least length for caching is known, and reached."""
        least = prices.listing(request.model_id).get("prompt_cache_min_tokens")
        if not (request.cache_after and least):
            return {}
        prefix = request.messages[: request.cache_after]
        if (part := round(tokens * min(1, _size(prefix) / size))) < least:
            return {}
        mark = hash((name, repr(prefix)))
        seen = mark in self._cached_prefixes and not self.models[name].batch
        self._cached_prefixes.add(mark)
        return {"cache_read" if seen else "cache_write": part}


def is_stand_in(reply: Reply) -> bool:
    return reply.finish_reason == "planned"


def follows_from_stand_in(request: Request, earlier: Iterable[Reply]) -> bool:
    """Return whether a request is built from a reply that is not stored yet.

    A stand-in that a protocol wrote may have no mark, and then all that comes after it counts.
    """
    if any(is_stand_in(reply) and not _STAND_IN.search(reply.text) for reply in earlier):
        return True
    return any(_STAND_IN.search(message.get("content") or "") for message in request.messages)


def _stand_in(request: Request, outlook: Outlook, mark: str) -> Reply:
    if outlook.ends:
        return Reply(request.key, "missing")
    schema = (request.settings.get("response_format") or {}).get("json_schema", {}).get("schema")
    usual = json.dumps(_instance(schema, mark)) if schema else mark
    text = outlook.reply.replace("<text>", mark) if outlook.reply else usual
    return Reply(request.key, "ok", text, finish_reason="planned")


def _instance(schema: dict[str, Any], text: str) -> Any:
    match schema:
        case {"enum": [first, *_]}:
            return first
        case {"properties": fields}:
            return {name: _instance(inner, text) for name, inner in fields.items()}
        case {"items": inner}:
            return [_instance(inner, text)] * schema.get("minItems", 1)
    return text if schema.get("type") == "string" else 1


def _size(messages: Sequence[Message]) -> int:
    texts = (message.get("content") or json.dumps(message) for message in messages)
    overhead = _TOKENS_A_MESSAGE * prices.BYTES_A_TOKEN
    return sum(len(text.encode(errors="replace")) + overhead for text in texts)


def _measure(request: Request) -> tuple[int, int, int]:
    """Return its bytes, and the expected and greatest tokens of the stand-ins that it quotes."""
    found = [
        x for message in request.messages for x in _STAND_IN.findall(message.get("content") or "")
    ]
    extras = [*request.tools, *filter(None, [request.settings.get("response_format")])]
    size = _size(request.messages) + sum(len(json.dumps(extra)) for extra in extras)
    return size, sum(int(one[0]) for one in found), sum(int(one[1]) for one in found)
