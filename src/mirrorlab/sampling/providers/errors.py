"""What a provider's error means, by one table for every route."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple, Self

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
    r"ContextWindowExceededError|context_length_exceeded|exceed_context_size|prompt_too_long"
    r"|(maximum|model's) context (length|limit)|maximum (input|prompt) length|maximum model length"
    r"|(exceed\w*|longer than|greater than|larger than) (\S+ ){0,4}context|context (\w+ )?exceeded"
    r"|(prompt|input) (is )?too long|(input|prompt) tokens? (\S+ ){0,3}exceeds?"
    r"|too many (input )?tokens"
    r"|exceeded model token limit|range of input length|reduce the length of the messages"
    r"|current length is \d+ while limit|`inputs` (must have less than|tokens \+ `max_new_tokens`)"
)
_BLOCKED = (
    r"ContentPolicyViolationError|content_?policy_violation|content_filter|ResponsibleAIPolicy"
    r"|\b(bio|cyber)_policy|SAFETY_CHECK_TYPE|data_?inspection_?failed|flagged_input"
    r"|(prompt|input) was flagged|error_type\W+refusal|\bcode\W+(invalid_prompt|1301\b)"
    r"|content (filtering|management) policy|result of our safety system|Content Exists Risk"
    r"|SensitiveContent|sensitive_words|(input|output) new_sensitive|censorship_blocked"
    r"|PROHIBITED_CONTENT|moderation_blocked|\bcontent_(blocked|moderation|violation|safety)"
)
_NO_CREDIT = (
    r"insufficient[_ ](quota|credits?|balance)|credit balance|billing[_ ]hard[_ ]limit"
    r"|exceeded your current quota|budget[_ ](has been )?exceeded"
)
_RETIRED = (
    r"model_not_found|not a valid model|decommissioned"
    r"|(?<!this )\bmodel \S+ (is|was|has been) (deprecated|retired)"
    r"|this model (is|was|has been) (deprecated|retired)"
)
_RULES = [
    # Groq gives a limit by the minute this status, and words it like a prompt that is too long.
    _Rule("refused", (413,), "per minute"),
    _Rule("too_long", _OF_THE_REQUEST, _TOO_LONG),
    _Rule("content_filter", _OF_THE_REQUEST, _BLOCKED),
    # A limit by the minute may go on to name one by the day, or be worded like a lack of credit.
    _Rule("crowded", (429,), r"(?s)\A(?!.*PerDay)((?!day|daily).)*(per[-_ ]?min|\b[RT]PM\b)"),
    _Rule("crowded", (429,), "#token-limit|Allocated quota exceeded"),  # Alibaba's, by the minute
    _Rule("daily", (403, 429), r"per[-_ ]?day|/ ?day\b|daily|\b[RT]PD\b|per 86400"),
    _Rule("crowded", (402,), "in_flight_budget"),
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

_MOST_SEARCHED = 20_000
"""Characters. An error may quote a whole prompt."""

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
    message: str
    details: str
    """All that is known of it, which the rules search."""
    headers: Mapping[str, str] = field(default_factory=dict)
    is_from_server: bool = False
    """Whether the server sent this status. Otherwise litellm made it up."""
    may_be_billed: bool = False
    """True if the request was sent and no readable reply came, so it may have been served."""

    @classmethod
    def of_reply(cls, status: int, body: Any, headers: Mapping[str, str] | None = None) -> Self:
        details = body if isinstance(body, str) else json.dumps(body, ensure_ascii=False)
        match body:
            case {"error": {"message": str(message)}} | {"error": str(message)} if message:
                pass
            case _:
                message = details
        return cls(status, f"HTTP {status}: {message}", details, headers or {}, is_from_server=True)

    @classmethod
    def inside(cls, body: Any) -> Self | None:
        """Return the error that a server put in a reply with the status 200, or in its choice."""
        match body:
            case {"error": {"code": int(status)}} if 400 <= status < 600:
                return cls.of_reply(status, {"error": body["error"]})
            case {"error": error} if error:
                return cls.of_reply(200, {"error": error})
            case {"base_resp": {"status_code": int(code), "status_msg": message}} if code:
                return cls.of_reply(200, {"error": message})  # MiniMax
            case {"choices": [{"error": _} as choice]}:
                return cls.inside(choice)
        return None

    @classmethod
    def of(cls, error: BaseException) -> Self:
        """Return what really happened, which litellm's error hides and its causes keep."""
        chain = _chain(error)
        kinds = " ".join(kind.__name__ for one in chain for kind in type(one).__mro__)
        details = "\n".join([kinds, *(f"{one} {getattr(one, 'body', '')}" for one in chain)])
        message = str(error) or repr(error)
        for one in chain:
            if type(one).__name__.endswith("HTTPStatusError"):
                reply = getattr(one, "response")  # noqa: B009
                return cls(reply.status_code, message, details, reply.headers, is_from_server=True)
        headers = getattr(error, "litellm_response_headers", None)
        connected = not re.search("ConnectError|ConnectTimeout|Connector", kinds)
        lost = re.search("Timeout|Disconnected|RemoteProtocol|ReadError|Payload|Reset", kinds)
        status = getattr(error, "status_code", None)
        is_lost = connected and bool(lost)
        return cls(status, message, details, headers or {}, headers is not None, is_lost)

    @property
    def is_http_error(self) -> bool:
        return self.is_from_server and self.status != 200

    @property
    def kind(self) -> str | None:
        details = self.details[:_MOST_SEARCHED]
        for rule in _RULES:
            if self.status in rule.statuses and re.search(rule.pattern, details, re.I):
                return rule.kind
        return None

    def failure(self, text: str, name: str) -> Halt | Rejected | Transient:
        """Return the failure that it amounts to. `text` is its message without secrets."""
        kind = self.kind
        if kind in _STOPS:
            return Halt(f"{_STOPS[kind].format(name=name)} ({text})")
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
