"""Settings that each provider spells in its own way. They are translated after the key is made."""

from typing import Any

from mirrorlab.config.models import THINKING_BUDGET
from mirrorlab.digest import digest
from mirrorlab.sampling.money.prices import listing
from mirrorlab.sampling.request import Request

# These would otherwise shorten a prompt that does not fit, and report success.
_NEVER_CUT: dict[str, dict[str, Any]] = {
    "openrouter": {"plugins": [{"id": "context-compression", "enabled": False}]},
    "ollama_chat": {"truncate": False, "shift": False},
}


def native_settings(request: Request) -> dict[str, Any]:
    model_id, settings = request.model_id, dict(request.settings)
    if "seed" in settings:  # one seed for all would make every replicate the same answer
        settings["seed"] = int(digest([settings["seed"], request.draw])[:7], 16)
    if (budget := settings.pop(THINKING_BUDGET, None)) is not None:
        settings |= thinking_settings(model_id, budget)
    if extra := _NEVER_CUT.get(model_id.partition("/")[0]):
        settings["extra_body"] = extra | settings.get("extra_body", {})
    return settings


def thinking_settings(model_id: str, budget: int) -> dict[str, Any]:
    """Raises ValueError unless the model is known to run both with and without thinking."""
    row = listing(model_id)
    provider = row.get("litellm_provider")
    thinks = row.get("supports_reasoning") and not row.get("thinking_always_on")
    if provider == "anthropic" and thinks:
        if not budget:
            return {"thinking": {"type": "disabled"}}
        if row.get("supports_adaptive_thinking") and not row.get("supports_legacy_thinking"):
            return {"thinking": {"type": "adaptive"}}
        return {"thinking": {"type": "enabled", "budget_tokens": budget}}
    if provider in ("openai", "azure") and row.get("supports_none_reasoning_effort"):
        return {"reasoning_effort": "medium" if budget else "none"}
    raise ValueError(f"{model_id} is not known to switch thinking on and off.")
