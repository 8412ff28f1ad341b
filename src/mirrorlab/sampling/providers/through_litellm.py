"""The path through litellm, for every other provider. Importing this takes seconds."""

import asyncio
import copy
import json
import logging
import os
import warnings
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

os.environ["LITELLM_OFFLINE_MODE"] = "true"
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
os.environ["LITELLM_MODE"] = "PRODUCTION"

import httpx
import litellm
from litellm.integrations.custom_logger import CustomLogger
from litellm.llms.custom_httpx.http_handler import AsyncHTTPHandler

from mirrorlab.config.models import Model
from mirrorlab.sampling.failures import Halt, Unsendable
from mirrorlab.sampling.providers.audit import Altered, audit, settings_sent
from mirrorlab.sampling.providers.errors import ProviderError
from mirrorlab.sampling.providers.exchange import Exchange
from mirrorlab.sampling.request import Request


class _Drafted(BaseException):
    """Stops a request on its way out, with its body and headers."""


@dataclass
class _Call:
    request: Request
    exchange: Exchange
    is_draft: bool = False


_CALL: ContextVar[_Call | None] = ContextVar("call", default=None)


class _Watcher(CustomLogger):  # type: ignore[misc]
    """Sees a body before it is sent, and the provider's reply before litellm tidies it."""

    def log_pre_api_call(self, model: str, messages: Any, kwargs: dict[str, Any]) -> None:
        if not (call := _CALL.get()):
            return
        given = kwargs["additional_args"]
        body = given.get("complete_input_dict")
        body = json.loads(body if isinstance(body, str) else json.dumps(body, default=str))
        if isinstance(body, dict):
            call.exchange.notes += audit(call.request, settings_sent(body))
            call.exchange.sent = settings_sent(body, without_tools=bool(call.request.tools))
        if call.is_draft:
            raise _Drafted(body, given.get("headers") or {})

    def log_post_api_call(
        self, kwargs: dict[str, Any], response_obj: Any, start_time: Any, end_time: Any
    ) -> None:
        raw = kwargs.get("original_response")
        if (call := _CALL.get()) and isinstance(raw, str):
            call.exchange.receive(raw.encode(errors="backslashreplace"))


async def _keep_reply(reply: httpx.Response) -> None:
    if call := _CALL.get():
        call.exchange.receive(await reply.aread())


litellm.callbacks.append(_Watcher())
litellm.modify_params = False
litellm.suppress_debug_info = True
logging.getLogger("LiteLLM").disabled = True  # its messages can quote keys
warnings.filterwarnings("ignore", module="pydantic")  # about litellm's own types


def provider_of(name: str, model: Model) -> str:
    try:
        return str(litellm.get_llm_provider(model.id, api_base=model.api_base)[1])
    except litellm.BadRequestError:
        raise Halt(
            f"litellm knows no provider for '{model.id}'. Start models.{name}.id with one, "
            "such as openai/, anthropic/, openrouter/ or local/."
        ) from None


def missing_variables(model: Model, usual: str) -> list[str]:
    """Return the environment's variables that litellm would look for in vain."""
    _, provider, key, _ = litellm.get_llm_provider(model.id, api_base=model.api_base)
    if key:
        return []
    missing = litellm.validate_environment(model.id, api_base=model.api_base)["missing_keys"]
    # It reports nothing for a provider that it has no rule for.
    return list(missing or ([usual] if provider in litellm.openai_compatible_providers else []))


def require_supported(model: Model, request: Request) -> None:
    """Raise Unsendable if litellm refuses a setting. This reaches no server."""
    name, provider, *_ = litellm.get_llm_provider(model.id, api_base=model.api_base)
    try:
        litellm.get_optional_params(
            name, custom_llm_provider=provider, drop_params=False, **_arguments(request)
        )
    except litellm.UnsupportedParamsError as error:
        raise Unsendable(str(error)) from None


class Litellm:
    def __init__(self, model: Model, provider: str, key: str | None) -> None:
        self._timeout = model.timeout
        self._options: dict[str, Any] = {
            "model": model.id,
            "api_base": model.api_base,
            "api_key": key,
            "timeout": model.timeout,
            "max_retries": 0,
            "drop_params": False,
        }
        if provider in litellm.openai_compatible_providers:
            # Otherwise litellm drops this on some of them, and OpenAI's SDK resends on its own.
            self._options["allowed_openai_params"] = ["max_retries"]
        if provider.startswith("ollama"):  # or litellm asks the server for a price after each call
            free = {"input_cost_per_token": 0, "output_cost_per_token": 0}
            litellm.register_model(
                {model.id: free | {"litellm_provider": provider, "mode": "chat"}}
            )
        if provider == "ollama":  # litellm shows its replies to no callback
            self._options["client"] = AsyncHTTPHandler(event_hooks={"response": [_keep_reply]})

    async def post(self, request: Request, exchange: Exchange) -> None:
        """Put the reply in `exchange`, or the error. Raises Unsendable if nothing was sent."""
        try:
            result = await self._complete(_Call(request, exchange))
        except Altered as altered:
            raise Unsendable(str(altered)) from None
        except Exception as error:
            exchange.error = ProviderError.of(error)
            has_left = exchange.sent is not None or exchange.error.is_from_server
            if not (has_left or exchange.error.may_be_billed):
                raise Unsendable(exchange.error.message) from None
        else:
            exchange.translated = result.model_dump(exclude_none=True, warnings=False)
            if exchange.sent is None:
                exchange.notes.append("what litellm sent could not be checked on this route")

    async def draft(self, request: Request, exchange: Exchange) -> tuple[Any, dict[str, str]]:
        """Return the body and headers that `post` would send. Nothing is."""
        try:
            await self._complete(_Call(request, exchange, is_draft=True))
        except _Drafted as drafted:
            return drafted.args[0], drafted.args[1]
        except (Altered, Exception) as error:
            raise Unsendable(str(error)) from None
        raise Unsendable("litellm does not show what it sends on this route")

    async def close(self) -> None:
        if "client" in self._options:
            await self._options["client"].close()

    async def _complete(self, call: _Call) -> Any:
        arguments = self._options | _arguments(call.request)
        token = _CALL.set(call)
        try:
            # litellm's timeout restarts with each byte, so a trickle would never end without this.
            async with asyncio.timeout(self._timeout + 5):
                return await litellm.acompletion(**arguments)
        finally:
            _CALL.reset(token)


def _arguments(request: Request) -> dict[str, Any]:
    """Return a copy, since litellm edits what it is given."""
    arguments = request.settings | {"messages": request.messages}
    if request.tools:
        arguments["tools"] = request.tools
    return copy.deepcopy(arguments)
