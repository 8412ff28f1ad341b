"""What a provider's error means, by one table. litellm's exception classes alone do not say."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

from mirrorlab.sampling.failures import Halt, Rejected, Transient

OUTCOMES = ("too_long", "content_filter")
"""The kinds of error that are a provider's answer to this very prompt, and so are stored."""


class _Rule(NamedTuple):
    kind: str
    statuses: Collection[int]
    pattern: str = ""
    """What the error's text must hold, in any letter case."""


_OF_THE_REQUEST = (200, 400, 403, 413, 422, 451)
"""A server's own fault is no outcome, whatever it says. Some put an error inside a 200."""
_TOO_LONG = (
    r"ContextWindowExceededError|context_length_exceeded|exceed_context_size"
    r"|maximum context length|exceeds? (the|this model's) (\w+ )?context|prompt is too long"
    r"|`inputs` (must have less than|tokens \+ `max_new_tokens` must be)"
)
_BLOCKED = (
    r"ContentPolicyViolationError|content_?policy_violation|content_filter|ResponsibleAIPolicy"
    r"|\b(bio|cyber)_policy|SAFETY_CHECK_TYPE|data_?inspection_?failed|flagged_input"
    r"|prompt was flagged|error_type\W+refusal|\bcode\W+invalid_prompt"
)
_NO_CREDIT = (
    r"insufficient[_ ](quota|credits?|balance)|credit balance|billing[_ ]hard[_ ]limit"
    r"|exceeded your current quota"
)
_RETIRED = (
    r"model_not_found|not a valid model|decommissioned"
    r"|(?<!this )\bmodel \S+ (is|was|has been) (deprecated|retired)"
    r"|this model (is|was|has been) (deprecated|retired)"
)
_RULES = [
    _Rule("too_long", _OF_THE_REQUEST, _TOO_LONG),
    _Rule("content_filter", _OF_THE_REQUEST, _BLOCKED),
    _Rule("daily", (403, 429), r"per[-_ ]?day|daily (\w+ )?(limit|quota)|\b[RT]PD\b"),
    _Rule("crowded", (402,), "in_flight_budget"),
    # Gemini words its limits by the minute like OpenAI's exhausted quota.
    _Rule("crowded", (429,), "PerMinute"),
    _Rule("no_credit", (400, 403, 429), _NO_CREDIT),
    _Rule("no_credit", (400,), "usage limits"),
    _Rule("no_credit", (402,)),
    _Rule(
        "no_logprobs", (400, 403), r"logprobs\W.*\bnot (allowed|supported)|not allowed.*logprobs"
    ),
    _Rule("bad_key", (401, 403)),
    _Rule("bad_key", range(400, 500), "AuthenticationError|PermissionDeniedError"),
    _Rule("no_model", (404, 410)),
    _Rule("no_model", (400,), _RETIRED),
    _Rule("crowded", (429, 529)),
    _Rule("refused", (400, 405, 413, 422)),
]
"""The first that fits decides. An error that fits none is a passing one."""

_STOPS = {
    "daily": "Its quota for the day is used up. Run the same command when that is renewed.",
    "no_credit": "Its credit or quota is used up. Add to it with the provider.",
    "no_logprobs": "It gives no logprobs. Set models.{name}.has_logprobs to false.",
    "bad_key": "Its credentials were refused. Correct the API key in .env.",
    "no_model": (
        "The provider has no such model. Correct models.{name}.id or api_base, or, if it is "
        "retired, set models.{name}.skip to the reason."
    ),
}


@dataclass(frozen=True)
class ProviderError:
    status: int | None
    details: str
    """All that is known of it. This may hold a key, so it is searched and never shown."""
    headers: Mapping[str, str] = field(default_factory=dict)
    is_from_server: bool = False
    """Whether the server sent this status. Otherwise litellm made it up."""
    may_be_billed: bool = False
    """True if the request was sent and no readable reply came, so it may have been served."""

    @classmethod
    def of(cls, error: BaseException) -> "ProviderError":
        """Return what really happened, which litellm's error hides and its causes keep."""
        chain = _chain(error)
        kinds = " ".join(kind.__name__ for one in chain for kind in type(one).__mro__)
        details = "\n".join([kinds, *(f"{one} {getattr(one, 'body', '')}" for one in chain)])
        for one in chain:
            if type(one).__name__.endswith("HTTPStatusError"):
                reply = getattr(one, "response")  # noqa: B009
                return cls(reply.status_code, details, reply.headers, is_from_server=True)
        headers = getattr(error, "litellm_response_headers", None)
        connected = not re.search("ConnectError|ConnectTimeout|Connector", kinds)
        lost = re.search("Timeout|Disconnected|RemoteProtocol|ReadError|Payload|Reset", kinds)
        status = getattr(error, "status_code", None)
        return cls(status, details, headers or {}, headers is not None, connected and bool(lost))

    @property
    def kind(self) -> str | None:
        for rule in _RULES:
            if self.status in rule.statuses and re.search(rule.pattern, self.details, re.I):
                return rule.kind
        return None

    def failure(self, text: str, name: str, sent: bool) -> Halt | Rejected | Transient:
        """Return the failure that it amounts to, if it is none of OUTCOMES.

        `text` is its message without secrets. `sent` says whether litellm got as far as sending.
        """
        kind = self.kind
        if kind in _STOPS:
            return Halt(f"{_STOPS[kind].format(name=name)} ({text})")
        if not (sent or self.is_from_server):
            return Halt(refused_setting(name, text))
        if kind == "refused" and self.is_from_server:
            return Rejected(refused_setting(name, text))
        return Transient(text, _retry_after(self.headers), self.may_be_billed, kind == "crowded")


def refused_setting(name: str, text: str) -> str:
    return (
        f"The request was refused: {text.rstrip('.')}. If a setting is the cause, override it "
        f"under models.{name}.params, or omit it there with null."
    )


def _chain(error: BaseException | None) -> list[BaseException]:
    return [error, *_chain(error.__cause__ or error.__context__)] if error else []


def _retry_after(headers: Any) -> float | None:
    value = headers.get("retry-after")
    if value is None:
        return None
    try:
        return float(value)
    except ValueError:
        try:
            return (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
        except (ValueError, TypeError):
            return None
