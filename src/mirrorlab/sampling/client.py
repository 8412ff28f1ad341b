"""One attempt at one request, through litellm. Import this only after a miss: it takes seconds."""

import asyncio
import contextlib
import copy
import json
import logging
import os
import warnings
from dataclasses import replace
from typing import Any

os.environ["LITELLM_OFFLINE_MODE"] = "true"
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
os.environ["LITELLM_MODE"] = "PRODUCTION"

import litellm

from mirrorlab.config.models import Model
from mirrorlab.sampling.audit import Altered, audit, settings_sent
from mirrorlab.sampling.credentials import SHORTEST_REAL_KEY, redact, secrets_in_environment
from mirrorlab.sampling.dialects import native_settings
from mirrorlab.sampling.failures import Halt, Transient
from mirrorlab.sampling.request import Message, Request
from mirrorlab.sampling.triage import outcome_of, refused_setting, triage

litellm.drop_params = False
litellm.modify_params = False
litellm.suppress_debug_info = True
logging.getLogger("LiteLLM").disabled = True  # its messages can quote keys
warnings.filterwarnings("ignore", module="pydantic")  # about litellm's own types

_ABORTED = {"abort", "error", "network_error"}


class Client:
    def __init__(self, name: str, model: Model) -> None:
        """Raises Halt if the model's provider is unknown or its key is absent."""
        self._name, self._model = name, model
        if model.is_placeholder:
            raise Halt(f"Its id is a placeholder. Set models.{name}.id to a model of your own.")
        try:
            provider = litellm.get_llm_provider(model.id, api_base=model.api_base)[1]
        except litellm.BadRequestError:
            raise Halt(
                f"litellm knows no provider for '{model.id}'. Start models.{name}.id with one, "
                "such as openai/, anthropic/, openrouter/ or local/."
            ) from None
        self._key = self._find_key(provider)

    def _find_key(self, provider: str) -> str | None:
        model = self._model
        variable = model.api_key_env or f"{provider.upper()}_API_KEY"
        if key := os.environ.get(variable, "").strip():
            return key
        if not model.api_key_env:
            if model.api_base:
                return "none"  # the server may want no key, but litellm's clients insist on one
            if variable not in litellm.validate_environment(model.id)["missing_keys"]:
                return None
        raise Halt(f"It has no API key. Set {variable} in .env or in the environment.")

    async def send(self, request: Request) -> dict[str, Any]:
        """The response, as the store keeps it. Raises Transient, Rejected or Halt."""
        try:
            request = replace(request, settings=native_settings(request))
        except ValueError as error:
            raise Halt(str(error)) from None
        wire = _Wire(request)
        try:
            result = await self._complete(request, wire)
        except Altered as altered:
            raise Halt(refused_setting(self._name, str(altered))) from None
        except Exception as error:
            text = redact(str(error), [self._key or "", *secrets_in_environment()])
            text = " ".join(text.split("Traceback")[0].split("To drop")[0].split())[:500]
            if not (finish := outcome_of(error)):
                raise triage(error, text, self._name, wire.sent is not None) from None
            response: dict[str, Any] = {
                "reply": {"finish_reason": finish},
                "model_version": None,
                "usage": {"input": 0, "output": 0},
            }
            wire.raw = {"error": text}
        else:
            response = _normalise(result)
        if "seed" in request.settings:
            wire.notes.append("the seed was mixed with each draw, so that replicates differ")
        response |= {"notes": wire.notes, "sent": wire.sent, "raw": wire.raw}
        keys = [self._key] if self._key and len(self._key) >= SHORTEST_REAL_KEY else []
        clean: dict[str, Any] = redact(response, keys)
        if clean["reply"] != response["reply"]:
            clean["notes"].append("a reply held the API key, which was removed")
        return clean

    async def _complete(self, request: Request, wire: "_Wire") -> dict[str, Any]:
        # litellm edits what it is given, and the request is stored afterwards.
        arguments = copy.deepcopy(
            request.settings
            | {"messages": _with_breakpoint(request)}
            | ({"tools": request.tools} if request.tools else {})
        )
        # litellm's timeout restarts with each byte, so a trickle would never end without this one.
        async with asyncio.timeout(self._model.timeout + 5):
            result = await litellm.acompletion(
                model=self._model.id,
                api_base=self._model.api_base,
                api_key=self._key,
                timeout=self._model.timeout,
                max_retries=0,
                drop_params=False,
                logger_fn=wire.watch,
                **arguments,
            )
        return dict(result.model_dump(exclude_none=True, warnings=False))


class _Wire:
    """Sees the body before it is sent, and the provider's reply before litellm tidies it."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self.sent: dict[str, Any] | None = None
        self.raw: Any = None
        self.notes: list[str] = []

    def watch(self, call: dict[str, Any]) -> None:
        if call.get("log_event_type") == "pre_api_call":
            body = call["additional_args"].get("complete_input_dict")
            body = json.loads(body if isinstance(body, str) else json.dumps(body, default=str))
            self.sent = settings_sent(body)
            self.notes = audit(self._request, self.sent)
            if self._request.tools:
                self.sent.pop("tools", None)  # the store has them once already
        elif isinstance(raw := call.get("original_response"), str):
            self.raw = raw
            with contextlib.suppress(ValueError):
                self.raw = json.loads(raw)


def _with_breakpoint(request: Request) -> list[Message]:
    """Only Claude needs telling what to cache; other providers find shared prefixes themselves."""
    messages = list(request.messages)
    if request.cache_after and any(word in request.model_id for word in ("claude", "anthropic")):
        last = messages[request.cache_after - 1]
        block = {"type": "text", "text": last["content"], "cache_control": {"type": "ephemeral"}}
        messages[request.cache_after - 1] = last | {"content": [block]}
    return messages


def _normalise(result: dict[str, Any]) -> dict[str, Any]:
    if not result.get("choices"):
        raise Transient("the reply held no choices", maybe_billed=True)
    choice = result["choices"][0]
    message, extras = choice["message"], choice.get("provider_specific_fields", {})
    native = extras.get("native_finish_reason")
    if native in _ABORTED or extras.get("error"):
        raise Transient(f"the provider gave up in mid-reply ({native})", maybe_billed=True)
    reply = {
        "finish_reason": choice["finish_reason"],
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
    return {
        "reply": {name: value for name, value in reply.items() if value},
        "model_version": result.get("model"),
        "usage": {
            "input": usage.get("prompt_tokens", 0),
            "output": usage.get("completion_tokens", 0),
            "thinking": usage.get("completion_tokens_details", {}).get("reasoning_tokens", 0),
            "cache_read": usage.get("prompt_tokens_details", {}).get("cached_tokens", 0),
            "cache_write": usage.get("cache_creation_input_tokens", 0),
        },
    }
