"""What a response cost, by what the provider says that it bills."""

from typing import Any

from mirrorlab.config.models import Model, Price
from mirrorlab.sampling.money.prices import cost, price_of
from mirrorlab.sampling.reading.formats import Completion, as_completion
from mirrorlab.sampling.reading.usage import is_amount, is_sound, read_usage, stated_usage

_CACHE = ("cache_read", "cache_write")


def bill(
    name: str,
    model: Model,
    response: dict[str, Any],
    completion: Completion | None,
    reserved: float,
) -> dict[str, Any]:
    """Return the fields that say what a response cost. An error has no completion, and is free."""
    usage, notes, raw = read_usage(completion or {}), list(response["notes"]), response["raw"]
    raw = raw if isinstance(raw, dict) else {}
    served = raw["usage"] if isinstance(raw.get("usage"), dict) else {}
    price = price_of(name, model, usage["input"], raw.get("service_tier") == "priority", served)
    if model.batch:
        notes.append("requests went in a batch, at its lower price")
    if (usd := _stated_cost(model.id, completion or {})) is None:
        usd = cost(price, usage)
        has_output = bool(
            response["reply"].keys() & {"content", "refusal", "thinking", "tool_calls"}
        )
        if reserved and completion is not None and not is_sound(completion, has_output):
            usd = max(usd, reserved)
            notes.append("no sound usage was reported, so the worst case was charged")
    idle = {kind for kind in _CACHE if not (usage.get(kind) or getattr(model.price or price, kind))}
    return {
        "usage": usage,
        "price": price.model_dump(exclude_none=True, exclude=idle),
        "cost_usd": usd,
        "reserved_usd": reserved,
        "notes": notes,
    }


def billed(record: dict[str, Any]) -> float:
    """Return what a record cost. One without its reservation was charged for too few tokens."""
    charged = max(0.0, float(record["cost_usd"]))
    completion = None if "reserved_usd" in record else as_completion(record.get("raw"))
    if not completion:
        return charged
    if (stated := _stated_cost(record["request"]["model"], completion)) is not None:
        return stated
    usage = read_usage(completion)
    if usage["output"] > record["usage"]["output"] and "price" in record:
        return max(charged, cost(Price(**record["price"]), usage))
    return charged


def _stated_cost(model_id: str, completion: Completion) -> float | None:
    """Return the dollars that OpenRouter says it took. With the user's own key, its host's too."""
    stated = stated_usage(completion)
    is_openrouter = model_id.startswith("openrouter/") or "is_byok" in stated
    if not (is_openrouter and is_amount(stated.get("cost"))):
        return None
    if not stated.get("is_byok"):
        return float(stated["cost"])
    upstream = (stated.get("cost_details") or {}).get("upstream_inference_cost")
    return float(stated["cost"] + upstream) if is_amount(upstream) else None
