"""Watching what litellm sends and receives."""

import contextlib
import json
from dataclasses import replace
from typing import Any

from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.providers.audit import audit, settings_sent
from mirrorlab.sampling.providers.dialects import native_settings
from mirrorlab.sampling.request import Request


class Drafted(BaseException):
    """Stops a request on its way out, with its body and headers."""


class Wire:
    """Sees the body before it is sent, and the provider's reply before litellm tidies it."""

    def __init__(self, request: Request, drafting: bool = False) -> None:
        try:
            self.request = replace(request, settings=native_settings(request))
        except ValueError as error:
            raise Halt(str(error)) from None
        self._drafting = drafting
        self.sent: dict[str, Any] | None = None
        self.body: dict[str, Any] = {}
        self.raw: Any = None
        self.notes: list[str] = []

    def watch(self, call: dict[str, Any]) -> None:
        if call.get("log_event_type") == "pre_api_call":
            body = call["additional_args"].get("complete_input_dict")
            body = json.loads(body if isinstance(body, str) else json.dumps(body, default=str))
            self.body, self.sent = body, settings_sent(body)
            self.notes = audit(self.request, self.sent)
            if self.request.tools:
                self.sent.pop("tools", None)  # the store has them once already
            if self._drafting:
                raise Drafted(body, call["additional_args"].get("headers") or {})
        elif isinstance(raw := call.get("original_response"), str):
            self.raw = raw
            with contextlib.suppress(ValueError):
                self.raw = json.loads(raw)
