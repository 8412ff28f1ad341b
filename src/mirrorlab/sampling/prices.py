"""What a call may cost, and what it did."""

import json
import re
from datetime import date
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from mirrorlab.config.models import Model, Price
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.request import Request

_MILLION = 1_000_000
_COLUMNS = {
    "input": "input_cost_per_token",
    "output": "output_cost_per_token",
    "cache_read": "cache_read_input_token_cost",
    "cache_write": "cache_creation_input_token_cost",
}
_TOKENS_ADDED_FOR_TOOLS = 1000


@cache
def _catalogue() -> Any:
    """litellm's bundled list, read without the seconds that importing litellm takes."""
    spec = find_spec("litellm")
    assert spec and spec.origin
    path = Path(spec.origin).with_name("model_prices_and_context_window_backup.json")
    return json.loads(path.read_bytes())


def listing(model_id: str) -> dict[str, Any]:
    """litellm's row for a model; empty when it has none."""
    provider, _, name = model_id.partition("/") if "/" in model_id else ("", "", model_id)
    name = ":".join(name.split(":")[:2]) if name.startswith("ft:") else name
    if row := _catalogue().get(model_id):
        return dict(row)
    row = _catalogue().get(name, {})
    return dict(row) if provider in ("", row.get("litellm_provider")) else {}


def retirement(model: Model) -> str | None:
    """The date on which its provider retired a model, if litellm lists one that has passed."""
    day = None if model.api_base or model.is_local else listing(model.id).get("deprecation_date")
    return day if day and day <= date.today().isoformat() else None


def price_of(name: str, model: Model, input_tokens: int = 0) -> Price:
    """The price for a prompt of this length. An unknown price is an error, never zero."""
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
    return Price(
        **{
            kind: round(row.get(column + suffix, row[column]) * _MILLION, 9)
            for kind, column in _COLUMNS.items()
            if column in row
        }
    )


def cost(price: Price, usage: dict[str, int]) -> float:
    """`usage["input"]` includes the tokens that were read from or written to a cache."""
    read, written = usage.get("cache_read", 0), usage.get("cache_write", 0)
    return (
        (usage["input"] - read - written) * price.input
        + read * (price.input if price.cache_read is None else price.cache_read)
        + written * (price.input if price.cache_write is None else price.cache_write)
        + usage["output"] * price.output
    ) / _MILLION


def worst_case(name: str, model: Model, request: Request) -> float:
    """A bound on the cost: no token is shorter than a byte, and output stops at its cap."""
    extras = [*request.tools, *filter(None, [request.settings.get("response_format")])]
    prompt = json.dumps([request.messages, extras], ensure_ascii=False)
    tokens = len(prompt.encode(errors="replace")) + (_TOKENS_ADDED_FOR_TOOLS if extras else 0)
    price = price_of(name, model, tokens)
    cap = request.settings.get("max_tokens") or listing(model.id).get("max_output_tokens", 0)
    if price.output and not cap:
        raise Halt(f"A call's cost has no bound. Set max_tokens in models.{name}.params.")
    return float(tokens * max(price.input, price.cache_write or 0) + cap * price.output) / _MILLION
