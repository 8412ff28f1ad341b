"""The servers that speak OpenAI's chat format: where they are, and the body that they are sent."""

import os
import re
from typing import Any

from mirrorlab.config.models import Model
from mirrorlab.sampling.failures import Unsendable
from mirrorlab.sampling.money.prices import listing
from mirrorlab.sampling.providers.addresses import USUAL
from mirrorlab.sampling.request import Request

_PROVIDERS = ("openai", "openrouter", "hosted_vllm")
_OPENAI_ACCOUNT = {
    "OPENAI_ORG_ID": "OpenAI-Organization",
    "OPENAI_ORGANIZATION": "OpenAI-Organization",
    "OPENAI_PROJECT_ID": "OpenAI-Project",
}
_REASONS = re.compile(r"(^|ft:)(o\d|chat-latest)|gpt-[5-9](?!-chat)|gpt-[a-z]+-latest")
_NOT_WHILE_REASONING = ("top_p", "logprobs", "top_logprobs")


def route(model_id: str) -> tuple[str, str]:
    """Return the provider, which is empty if only litellm can tell, and the model's name there."""
    provider, slash, name = model_id.partition("/")
    if slash:
        return provider, name
    is_openai = listing(model_id).get("litellm_provider") == "openai"
    return "openai" if is_openai else "", model_id


def is_chat_server(model: Model) -> bool:
    provider, name = route(model.id)
    if provider not in _PROVIDERS or name.startswith("responses/"):
        return False
    return provider != "openai" or listing(model.id).get("mode", "chat") == "chat"


def goes_directly(model: Model, request: Request) -> bool:
    """Return whether a request is posted as it is, rather than translated by litellm."""
    if not is_chat_server(model):
        return False
    if route(model.id)[0] == "hosted_vllm" and "thinking" in request.settings:
        return False
    # Some of these take tools only on the Responses API.
    return not (request.tools and _reasons(model.id) and "gpt-" in model.id)


def address(model: Model) -> str | None:
    """Return the address that requests are posted to, if one is known."""
    base = model.api_base or USUAL.get(route(model.id)[0])
    if not base:
        return None
    path, mark, query = base.partition("?")
    return f"{path.rstrip('/').removesuffix('/chat/completions')}/chat/completions{mark}{query}"


def headers(model: Model, key: str) -> dict[str, str]:
    own = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    if route(model.id)[0] == "openai":
        own |= {name: os.environ[v] for v, name in _OPENAI_ACCOUNT.items() if os.getenv(v)}
    return own


def body(model: Model, request: Request) -> dict[str, Any]:
    """Return what is posted. Raises Unsendable for a setting that the model is known to refuse."""
    provider, name = route(model.id)
    settings = dict(request.settings)
    extra = settings.pop("extra_body", {})
    if _reasons(model.id):
        _require_allowed_while_reasoning(model.id, settings)
        if "max_tokens" in settings:
            settings["max_completion_tokens"] = settings.pop("max_tokens")
    if provider == "openrouter":
        settings["usage"] = {"include": True}
    if request.tools:
        settings["tools"] = request.tools
    messages = [
        {field: value for field, value in message.items() if value is not None}
        for message in request.messages
    ]
    return {"model": name, "messages": messages, **settings, **extra}


def _reasons(model_id: str) -> bool:
    """Return whether it is one of OpenAI's reasoning models, listed or not."""
    provider, name = route(model_id)
    return provider == "openai" and bool(_REASONS.search(name))


def _require_allowed_while_reasoning(model_id: str, settings: dict[str, Any]) -> None:
    row = listing(model_id)
    effort = settings.get("reasoning_effort", row.get("default_reasoning_effort"))
    if not row.get("supports_reasoning"):
        return
    if effort == "none" and row.get("supports_none_reasoning_effort"):
        return
    if settings.get("temperature", 1) != 1:
        raise Unsendable(f"{model_id} takes only temperature 1 while it reasons")
    for name in _NOT_WHILE_REASONING:
        if name in settings:
            raise Unsendable(f"{model_id} takes no {name} while it reasons")
