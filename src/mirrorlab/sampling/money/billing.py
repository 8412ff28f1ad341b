"""What a response cost, by what the provider says that it bills."""

import math
from typing import Any

from mirrorlab.config.models import Model
from mirrorlab.sampling.money.prices import cost, price_of

_CACHE = ("cache_read", "cache_write")


def bill(name: str, model: Model, response: dict[str, Any], worst: float) -> dict[str, Any]:
    """Return the fields that say what a response cost. `worst` is what was reserved for it."""
    raw = response.get("raw")
    raw = raw if isinstance(raw, dict) else {}
    stated = raw["usage"] if isinstance(raw.get("usage"), dict) else {}
    usage, notes = _usage(response["usage"], stated), list(response["notes"])
    is_priority = raw.get("service_tier") == "priority"
    price = price_of(name, model, usage["input"], is_priority)
    if model.batch:
        notes.append("requests went in a batch, at its lower price")
    if (usd := _stated_cost(model, stated)) is None:
        usd = cost(price, usage)
        is_reply = response["model_version"] or "choices" in raw  # and no error, which is free
        if worst and is_reply and not _is_credible(response, stated if "choices" in raw else None):
            usd = max(usd, worst)
            notes.append("no sound usage was reported, so the worst case was charged")
    idle = {kind for kind in _CACHE if not (usage.get(kind) or getattr(model.price or price, kind))}
    return {
        "usage": usage,
        "price": price.model_dump(exclude_none=True, exclude=idle),
        "cost_usd": usd,
        "notes": notes,
    }


def _usage(counted: dict[str, Any], stated: dict[str, Any]) -> dict[str, int]:
    """Return the tokens to charge for. Some servers count thinking only in `total_tokens`."""
    usage = {kind: int(count) if _is_amount(count) else 0 for kind, count in counted.items()}
    total, prompt = stated.get("total_tokens"), stated.get("prompt_tokens")
    if _is_amount(total) and _is_amount(prompt) and total and prompt:
        usage["output"] = max(usage["output"], int(total - prompt))
    return usage


def _is_credible(response: dict[str, Any], stated: dict[str, Any] | None) -> bool:
    """Return whether the counts can be true. `stated` has those of a reply in the chat format."""
    usage = response["usage"]
    counts = list(usage.values())
    if stated is not None:  # litellm fills in what the server left out
        counts += [stated.get("prompt_tokens"), stated.get("completion_tokens")]
    if not all(map(_is_amount, counts)):
        return False
    said = response["reply"].keys() & {"content", "refusal", "thinking", "tool_calls"}
    cached = sum(usage.get(kind, 0) for kind in _CACHE)
    return bool(cached <= usage["input"] > 0 and (usage["output"] or not said))


def _stated_cost(model: Model, stated: dict[str, Any]) -> float | None:
    """Return the dollars that OpenRouter says it took. With the user's own key, its host's too."""
    if not model.id.startswith("openrouter/") or not _is_amount(stated.get("cost")):
        return None
    if not stated.get("is_byok"):
        return float(stated["cost"])
    upstream = (stated.get("cost_details") or {}).get("upstream_inference_cost")
    return float(stated["cost"] + upstream) if _is_amount(upstream) else None


def _is_amount(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value) and value >= 0
