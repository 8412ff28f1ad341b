"""One form for every provider's reply."""

from typing import Any

from mirrorlab.sampling.failures import Transient
from mirrorlab.sampling.providers.errors import OUTCOMES, ProviderError

_ABORTED = {"abort", "error", "network_error"}


def normalise(result: dict[str, Any]) -> dict[str, Any]:
    """`result` is a chat completion in OpenAI's format, without its nulls."""
    if not result.get("choices"):
        raise Transient("the reply held no choices", maybe_billed=True)
    choice = result["choices"][0]
    message, extras = choice["message"], choice.get("provider_specific_fields", {})
    native = extras.get("native_finish_reason")
    finish = choice["finish_reason"]
    if (kind := ProviderError(200, str(extras.get("error", ""))).kind) in OUTCOMES:
        finish = kind
    elif native in _ABORTED or extras.get("error"):
        raise Transient(f"the provider gave up in mid-reply ({native})", maybe_billed=True)
    reply = {
        "finish_reason": finish,
        "native_finish_reason": native,
        "content": message.get("content"),
        "refusal": message.get("refusal")
        or message.get("provider_specific_fields", {}).get("refusal"),
        "thinking": message.get("reasoning_content"),
        "thinking_blocks": message.get("thinking_blocks"),
        "tool_calls": message.get("tool_calls"),
        "logprobs": [
            {
                "token": token["token"],
                "logprob": token["logprob"],
                "top": [[top["token"], top["logprob"]] for top in token.get("top_logprobs", [])],
            }
            for token in choice.get("logprobs", {}).get("content", [])
        ],
    }
    usage = result.get("usage", {})
    details = usage.get("prompt_tokens_details", {})
    return {
        "reply": {name: value for name, value in reply.items() if value},
        "model_version": result.get("model"),
        "usage": {
            "input": usage.get("prompt_tokens", 0),
            "output": usage.get("completion_tokens", 0),
            "thinking": usage.get("completion_tokens_details", {}).get("reasoning_tokens", 0),
            "cache_read": details.get("cached_tokens", 0),
            "cache_write": usage.get("cache_creation_input_tokens")
            or details.get("cache_write_tokens", 0),
        },
    }
