"""One attempt at one request: sending it by one of two paths, and making a record of the reply."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from mirrorlab.config.models import Model
from mirrorlab.sampling.failures import Amended, Halt, Rejected, Unsendable
from mirrorlab.sampling.providers import chat_servers
from mirrorlab.sampling.providers.addresses import refuse_redirection
from mirrorlab.sampling.providers.audit import settings_sent
from mirrorlab.sampling.providers.batch_apis import Draft, Outcome
from mirrorlab.sampling.providers.credentials import (
    SHORTEST_REAL_KEY,
    redact,
    secrets_in_environment,
)
from mirrorlab.sampling.providers.dialects import native_request, notes_on
from mirrorlab.sampling.providers.errors import ProviderError, refused_setting
from mirrorlab.sampling.providers.exchange import Exchange
from mirrorlab.sampling.providers.keys import find_key
from mirrorlab.sampling.providers.transport import Transport
from mirrorlab.sampling.reading.formats import Completion
from mirrorlab.sampling.request import Request, is_verdict

if TYPE_CHECKING:
    from mirrorlab.sampling.providers.through_litellm import Litellm

_WITHOUT_TEMPERATURE = "temperature 0 was refused, so verdicts were at the provider's default"


class Response(NamedTuple):
    fields: dict[str, Any]
    """Those of its record, but for what it cost."""
    completion: Completion | None
    """None for an error that is an outcome."""


class Client:
    def __init__(self, name: str, model: Model) -> None:
        """Raises Halt if the model's provider or address is unknown."""
        self._name, self._model = name, model
        if model.is_placeholder:
            raise Halt(f"Its id is a placeholder. Set models.{name}.id to a model of your own.")
        if chat_servers.is_chat_server(model):
            self._provider = chat_servers.route(model.id)[0]
        else:
            from mirrorlab.sampling.providers.through_litellm import provider_of

            self._provider = provider_of(name, model)
        refuse_redirection(name, model, self._provider)
        if chat_servers.is_chat_server(model) and not chat_servers.address(model):
            raise Halt(f"It has no address. Set models.{name}.api_base.")
        self.key: str | None = None
        self._transport: Transport | None = None
        self._litellm: Litellm | None = None
        self.refuses_temperature = False

    def require_key(self) -> None:
        """Find the key that is sent from now on. Raises NoKey if there is none."""
        self.key = find_key(self._model, self._provider)

    async def send(self, request: Request) -> Response:
        """Return the response. Raises Transient, Amended, Rejected or Halt."""
        exchange, asked = Exchange(), self._amended(request, self.refuses_temperature)
        with self._explaining_refusals(asked):
            native = native_request(asked)
            if chat_servers.goes_directly(self._model, native):
                await self._direct().post(self._body(native, exchange), exchange)
            else:
                await self._indirect().post(native, exchange)
            return self._response(request, asked, exchange)

    async def draft(self, request: Request) -> Draft:
        """Return what `send` would send. Nothing is."""
        try:
            return await self._draft(self._amended(request, self.refuses_temperature), Exchange())
        except Amended:
            return await self.draft(request)

    async def read(self, request: Request, outcome: Outcome, is_amended: bool) -> Response:
        """As `send`, for a row of a batch."""
        exchange, asked = Exchange(), self._amended(request, is_amended)
        with suppress(Amended, Halt):  # it was paid for, whatever is refused today
            await self._draft(asked, exchange)
        exchange.receive(json.dumps(outcome.body).encode())
        if outcome.status != 200:
            exchange.error = ProviderError.of_reply(outcome.status, exchange.raw)
        with self._explaining_refusals(asked):
            return self._response(request, asked, exchange)

    def require_sendable(self, request: Request) -> None:
        """Raise Halt if the request is known to be refused. It needs no key, and sends nothing."""
        asked = self._amended(request, True)
        with self._explaining_refusals(asked):
            native = native_request(asked)
            if chat_servers.goes_directly(self._model, native):
                self._body(native, Exchange())
            else:
                from mirrorlab.sampling.providers.through_litellm import require_supported

                require_supported(self._model, native)
        is_openai = self._model.batch_provider == "openai"
        if self._model.batch and is_openai and not chat_servers.is_chat_server(self._model):
            raise self._not_batched()

    def describe(self, error: Exception | str) -> str:
        """Return a message on one line and without secrets."""
        text: str = redact(str(error), [self.key or "", *self._other_secrets()])
        return " ".join(text.split("Traceback")[0].split("To drop")[0].split())[:500]

    async def close(self) -> None:
        for path in (self._transport, self._litellm):
            if path:
                await path.close()

    def _other_secrets(self) -> list[str]:
        """An error may repeat the address, or anything that was sent."""
        return [*secrets_in_environment(), *self._model.address_tokens()]

    def _direct(self) -> Transport:
        if not self._transport:
            headers = chat_servers.headers(self._model, str(self.key))
            address = str(chat_servers.address(self._model))
            self._transport = Transport(address, headers, self._model.timeout)
        return self._transport

    def _indirect(self) -> "Litellm":
        if not self._litellm:
            from mirrorlab.sampling.providers.through_litellm import Litellm

            self._litellm = Litellm(self._model, self._provider, self.key)
        return self._litellm

    def _body(self, native: Request, exchange: Exchange) -> dict[str, Any]:
        body = chat_servers.body(self._model, native)
        exchange.sent = settings_sent(body, without_tools=True)
        return body

    async def _draft(self, request: Request, exchange: Exchange) -> Draft:
        with self._explaining_refusals(request):
            native = native_request(request)
            if chat_servers.goes_directly(self._model, native):
                return Draft(self._body(native, exchange), {})
            body, headers = await self._indirect().draft(native, exchange)
        if "messages" not in body:
            raise self._not_batched()
        body |= body.pop("extra_body", None) or {}
        body.pop("extra_headers", None)
        return Draft(body, {name: headers[name] for name in {"anthropic-beta"} & set(headers)})

    def _not_batched(self) -> Halt:
        return Halt(
            "These requests go to the Responses API, which is not batched here. Unset "
            f"models.{self._name}.batch."
        )

    def _amended(self, request: Request, without_temperature: bool) -> Request:
        if not (without_temperature and self._temperature_is_a_default(request)):
            return request
        settings = {name: v for name, v in request.settings.items() if name != "temperature"}
        return replace(request, settings=settings)

    def _temperature_is_a_default(self, request: Request) -> bool:
        """A judge is asked at temperature 0 where that is possible. It is no part of the design."""
        is_zero = request.settings.get("temperature") == 0
        return is_zero and is_verdict(request.draw) and "temperature" not in self._model.params

    @contextmanager
    def _explaining_refusals(self, request: Request) -> Iterator[None]:
        """Turn the refusal of a judge's usual temperature into Amended, and others into advice."""
        try:
            yield
        except (Unsendable, Rejected) as refusal:
            if self._temperature_is_a_default(request) and "temperature" in str(refusal).lower():
                self.refuses_temperature = True
                raise Amended from None
            if isinstance(refusal, Rejected):
                raise
            raise Halt(refused_setting(self._name, self.describe(refusal))) from None

    def _response(self, request: Request, asked: Request, exchange: Exchange) -> Response:
        reply, completion = exchange.outcome(request.messages, self._name, self.describe)
        notes = [*exchange.notes, *notes_on(request, exchange.sent or {})]
        if "temperature" in request.settings.keys() - asked.settings.keys():
            notes.append(_WITHOUT_TEMPERATURE)
        fields = {
            "reply": reply,
            "model_version": (completion or {}).get("model"),
            "notes": notes,
            "sent": exchange.sent,
            "raw": exchange.raw,
        }
        if completion is None:
            fields["raw"] = redact(exchange.raw, self._other_secrets())
        if self.key and len(self.key) >= SHORTEST_REAL_KEY and self.key in repr(fields):
            fields = redact(fields, [self.key])
            if fields["reply"] != reply:
                fields["notes"].append("a reply held the API key, which was removed")
        return Response(fields, completion)
