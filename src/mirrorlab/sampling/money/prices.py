"""A model's prices, and what a call may cost."""

import json
import re
from datetime import date
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from mirrorlab.config.models import Model, Price, is_claude
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.request import Request

_MILLION = 1_000_000
_COLUMNS = {
    "input": "input_cost_per_token",
    "output": "output_cost_per_token",
    "cache_read": "cache_read_input_token_cost",
    "cache_write": "cache_creation_input_token_cost",
}
_CLAUDE_CACHE = {"cache_read": 0.1, "cache_write": 1.25}
_TOKENS_ADDED_FOR_TOOLS = 1000
BYTES_A_TOKEN = 4
"""For estimates, never for a bound."""


@cache
def _catalogue() -> Any:
    """litellm's bundled list, read without the seconds that importing litellm takes."""
    spec = find_spec("litellm")
    assert spec and spec.origin
    path = Path(spec.origin).with_name("model_prices_and_context_window_backup.json")
    return json.loads(path.read_bytes())


def listing(model_id: str) -> dict[str, Any]:
    """Return litellm's row for a model; empty when it has none."""
    provider, _, name = model_id.partition("/") if "/" in model_id else ("", "", model_id)
    name = ":".join(name.split(":")[:2]) if name.startswith("ft:") else name
    if row := _catalogue().get(model_id):
        return dict(row)
    row = _catalogue().get(name, {})
    return dict(row) if provider in ("", row.get("litellm_provider")) else {}


def retirement(model: Model) -> str | None:
    """Return the date on which a model was retired, if litellm lists one that has passed."""
    day = None if model.api_base or model.is_local else listing(model.id).get("deprecation_date")
    return day if day and day <= date.today().isoformat() else None


def price_of(name: str, model: Model, input_tokens: int = 0, priority: bool = False) -> Price:
    """Return the price for a prompt of this length. An unknown price is an error, never zero."""
    rates = _list_price(name, model, input_tokens, priority).model_dump(exclude_none=True)
    if is_claude(model.id):
        rates = {kind: share * rates["input"] for kind, share in _CLAUDE_CACHE.items()} | rates
    if model.batch:
        rates = {kind: usd * _batch_share(model, kind) for kind, usd in rates.items()}
    return Price(**rates)


def _batch_share(model: Model, kind: str) -> float:
    """A half, unless litellm lists another discount, as it does for some fine-tuned models."""
    row, column = {} if model.price else listing(model.id), _COLUMNS.get(kind, "")
    column = column if f"{column}_batches" in row else _COLUMNS["input"]
    listed = row.get(f"{column}_batches")
    return float(listed / row[column]) if listed and row.get(column) else 0.5


def _list_price(name: str, model: Model, input_tokens: int, priority: bool) -> Price:
    if model.price or model.is_local:
        return model.price or Price(input=0, output=0)
    row = listing(model.id)
    if _COLUMNS["input"] not in row or _COLUMNS["output"] not in row:
        raise Halt(
            f"No price is known for {model.id}. Set models.{name}.price to "
            "{input: X, output: Y} in USD a million tokens, or to zeros if it is free."
        )
    tiers = [re.fullmatch(r"input_cost_per_token_above_(\d+)k_tokens", column) for column in row]
    passed = [int(tier[1]) for tier in tiers if tier and input_tokens > 1000 * int(tier[1])]
    suffix = f"_above_{max(passed)}k_tokens" if passed else ""
    rates = {}
    for kind, column in _COLUMNS.items():
        if column in row:
            columns = [column + suffix, column]
            if priority:
                columns = [f"{one}_priority" for one in columns] + columns
            rates[kind] = round(next(row[one] for one in columns if one in row) * _MILLION, 9)
    return Price(**rates)


def cost(price: Price, usage: dict[str, int]) -> float:
    """`usage["input"]` includes the tokens that were read from or written to a cache."""
    read, written = usage.get("cache_read", 0), usage.get("cache_write", 0)
    return (
        (usage["input"] - read - written) * price.input
        + read * (price.input if price.cache_read is None else price.cache_read)
        + written * (price.input if price.cache_write is None else price.cache_write)
        + usage["output"] * price.output
    ) / _MILLION


def prompt_bytes(request: Request) -> int:
    extras = [*request.tools, *filter(None, [request.settings.get("response_format")])]
    prompt = json.dumps([request.messages, extras], ensure_ascii=False)
    return len(prompt.encode(errors="replace")) + (_TOKENS_ADDED_FOR_TOOLS if extras else 0)


def output_cap(model: Model, request: Request) -> int:
    """Return the most tokens that a reply may have, or 0 if there is no limit."""
    return int(request.settings.get("max_tokens") or listing(model.id).get("max_output_tokens", 0))


def worst_case(name: str, model: Model, request: Request, further_tokens: int = 0) -> float:
    """Return a bound on the cost: no token is shorter than a byte, and output stops at its cap."""
    tokens = prompt_bytes(request) + further_tokens
    price, cap = price_of(name, model, tokens), output_cap(model, request)
    if price.output and not cap:
        raise Halt(f"A call's cost has no bound. Set max_tokens in models.{name}.params.")
    may_write = request.cache_after or not is_claude(model.id)
    dearest = max(price.input, (price.cache_write or 0) if may_write else 0)
    return (tokens * dearest + cap * price.output) / _MILLION
