"""One attempt at one request, through litellm. Import this only after a miss: it takes seconds."""

import asyncio
import copy
import json
import logging
import os
import secrets
import warnings
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any

os.environ["LITELLM_OFFLINE_MODE"] = "true"
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
os.environ["LITELLM_MODE"] = "PRODUCTION"

import httpx
import httpx2
import litellm
import openai
from litellm.litellm_core_utils.litellm_logging import Logging
from litellm.llms.custom_httpx.http_handler import AsyncHTTPHandler

from mirrorlab.config.models import Model, is_claude
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.providers.audit import Altered
from mirrorlab.sampling.providers.batch_apis import Draft
from mirrorlab.sampling.providers.credentials import (
    SHORTEST_REAL_KEY,
    redact,
    secrets_in_environment,
)
from mirrorlab.sampling.providers.errors import OUTCOMES, ProviderError, refused_setting
from mirrorlab.sampling.providers.normalising import normalise
from mirrorlab.sampling.providers.transport import Transport
from mirrorlab.sampling.providers.wire import Drafted, Wire
from mirrorlab.sampling.request import Message, Request

litellm.drop_params = False
litellm.modify_params = False
litellm.suppress_debug_info = True
logging.getLogger("LiteLLM").disabled = True  # its messages can quote keys
warnings.filterwarnings("ignore", module="pydantic")  # about litellm's own types

_JSON = {"content-type": "application/json"}
_CANNED: ContextVar[dict[str, Any]] = ContextVar("canned")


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
        self.key = self._find_key(provider)
        direct = provider == model.batch_provider == "openai" and self.key
        self._transport = Transport(model, str(self.key), AsyncHTTPHandler) if direct else None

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
        wire = Wire(request)
        if not (self._transport and self._transport.knows(wire)):
            response = await self._exchange(wire)
            if self._transport:
                self._transport.learn(wire, response)
            return response
        try:
            reply = await self._transport.post(wire)
        except (httpx.HTTPError, OSError) as error:
            text = self.describe(error) or repr(error)
            raise ProviderError.of(error).failure(text, self._name, sent=True) from None
        if plain := self._transport.read(wire, reply):
            return self._finish(plain, wire)
        return await self._read(wire, reply.status_code, reply.content, reply.headers)

    async def draft(self, request: Request) -> Draft:
        """What `send` would send. Nothing is."""
        try:
            await self._exchange(Wire(request, drafting=True))
        except Drafted as drafted:
            body, headers = drafted.args
        if "messages" not in body:
            raise Halt(
                "litellm would send these settings to the Responses API, which is not batched "
                f"here. Unset models.{self._name}.batch."
            )
        body |= body.pop("extra_body", None) or {}
        body.pop("extra_headers", None)
        return Draft(body, {name: headers[name] for name in {"anthropic-beta"} & set(headers)})

    async def read(self, request: Request, status: int, body: Any) -> dict[str, Any]:
        """As `send`, for a reply from a batch."""
        return await self._read(Wire(request), status, json.dumps(body).encode(), _JSON)

    async def _read(
        self, wire: Wire, status: int, content: bytes, headers: Mapping[str, str]
    ) -> dict[str, Any]:
        """litellm is handed the reply as if from a server."""
        kept = {name: headers[name] for name in ("content-type", "retry-after") if name in headers}
        token = _CANNED.set({"status_code": status, "content": content, "headers": kept})
        try:
            return await self._exchange(wire, self._canned_client)
        finally:
            _CANNED.reset(token)

    @cached_property
    def _canned_client(self) -> Any:
        def canned(library: Any) -> Any:
            transport = library.MockTransport(lambda _: library.Response(**_CANNED.get()))
            return library.AsyncClient(transport=transport)

        if self._model.batch_provider == "openai":
            return openai.AsyncOpenAI(api_key="none", http_client=canned(httpx2), max_retries=0)
        return AsyncHTTPHandler(client=canned(httpx))

    def describe(self, error: Exception) -> str:
        """Its message, on one line and without secrets."""
        text: str = redact(str(error), [self.key or "", *secrets_in_environment()])
        return " ".join(text.split("Traceback")[0].split("To drop")[0].split())[:500]

    async def _exchange(self, wire: Wire, client: Any = None) -> dict[str, Any]:
        try:
            result = await self._complete(wire, client)
        except Altered as altered:
            raise Halt(refused_setting(self._name, str(altered))) from None
        except Exception as error:
            response = self._from_error(error, wire)
        else:
            response = normalise(result)
        return self._finish(response, wire)

    def _from_error(self, error: Exception, wire: Wire) -> dict[str, Any]:
        """Return the response if the error is an outcome. Otherwise raise its failure."""
        found, text = ProviderError.of(error), self.describe(error)
        if found.kind in OUTCOMES:
            wire.raw = {"error": text}
            reply, usage = {"finish_reason": found.kind}, {"input": 0, "output": 0}
            return {"reply": reply, "model_version": None, "usage": usage}
        if isinstance(wire.raw, dict) and wire.raw.get("choices"):  # served, but unreadable
            found = replace(found, may_be_billed=True)
        raise found.failure(text, self._name, wire.sent is not None) from None

    def _finish(self, response: dict[str, Any], wire: Wire) -> dict[str, Any]:
        if "seed" in wire.request.settings:
            wire.notes.append("the seed was mixed with each draw, so that replicates differ")
        response |= {"notes": wire.notes, "sent": wire.sent, "raw": wire.raw}
        keys = [self.key] if self.key and len(self.key) >= SHORTEST_REAL_KEY else []
        clean: dict[str, Any] = redact(response, keys)
        if clean["reply"] != response["reply"]:
            clean["notes"].append("a reply held the API key, which was removed")
        return clean

    async def _complete(self, wire: Wire, client: Any) -> dict[str, Any]:
        request = wire.request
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
                api_key=self.key,
                timeout=self._model.timeout,
                max_retries=0,
                drop_params=False,
                logger_fn=wire.watch,
                client=client,
                **_Unbilled.for_call(self._model.id, arguments["messages"]),
                **arguments,
            )
        return dict(result.model_dump(exclude_none=True, warnings=False))


class _Unbilled(Logging):  # type: ignore[misc]
    """litellm's log of a call, without its own billing, which takes a third of its CPU."""

    @classmethod
    def for_call(cls, model: str, messages: list[Message]) -> dict[str, Any]:
        name, now = secrets.token_hex(16), datetime.now()
        log = cls(model, messages, False, "acompletion", now, litellm_call_id=name, function_id="")
        log.update_environment_variables({"api_base": ""}, {}, model=model, user="")
        return {"litellm_call_id": name, "litellm_logging_obj": log}

    def _skip(self, *_: Any, **__: Any) -> None:
        return None

    async def _skip_later(self, *_: Any, **__: Any) -> None:
        return None

    response_cost_calculator = handle_sync_success_callbacks_for_async_calls = _skip
    async_success_handler = _skip_later


def _with_breakpoint(request: Request) -> list[Message]:
    """Only Claude needs telling what to cache; other providers find shared prefixes themselves."""
    messages = list(request.messages)
    if request.cache_after and is_claude(request.model_id):
        last = messages[request.cache_after - 1]
        block = {"type": "text", "text": last["content"], "cache_control": {"type": "ephemeral"}}
        messages[request.cache_after - 1] = last | {"content": [block]}
    return messages
