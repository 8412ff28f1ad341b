"""Deciding what a provider's error means. litellm's exception classes alone do not say."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from mirrorlab.sampling.failures import Halt, Rejected, Transient

_NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|credits?|balance)|credit balance|billing[_ ]hard[_ ]limit"
    r"|per_?day",
    re.IGNORECASE,
)
_BLOCKED = re.compile(r"content_policy_violation|flagged_input|prompt was flagged")
_RETIRED = re.compile(
    r"model_not_found|not a valid model|decommissioned"
    r"|(?<!this )\bmodel \S+ (is|was|has been) (deprecated|retired)"
    r"|this model (is|was|has been) (deprecated|retired)",
    re.IGNORECASE,
)


def outcome_of(error: Exception) -> str | None:
    """Return the finish reason, for the errors that are a provider's answer to this very prompt."""
    if any(status >= 500 or status == 429 for status in _statuses(error)):
        return None  # litellm picks its class by the wording, even for a server's fault
    kinds = {kind.__name__ for kind in type(error).__mro__}
    if "ContextWindowExceededError" in kinds:
        return "too_long"
    if "ContentPolicyViolationError" in kinds or _BLOCKED.search(_full_text(error)):
        return "content_filter"
    return None


def classify_error(
    error: Exception, text: str, name: str, sent: bool
) -> Halt | Rejected | Transient:
    """Return the failure that an error amounts to.

    `text` is its message without secrets. `sent` says whether litellm got as far as sending.
    """
    status, kind = getattr(error, "status_code", None), type(error).__name__
    status = next((sent for sent in _statuses(error) if sent >= 500), status)
    headers = getattr(error, "litellm_response_headers", None)
    details = _full_text(error)
    # Gemini words its limits by the minute like OpenAI's exhausted quota.
    no_quota = "exceeded your current quota" in details and "PerMinute" not in details
    no_quota |= status == 400 and "usage limits" in details
    if status == 402 or (status in (400, 403, 429) and (no_quota or _NO_CREDIT.search(details))):
        return Halt(f"Its credit or quota is used up. Add to it with the provider. ({text})")
    if status in (401, 403) or kind in ("AuthenticationError", "PermissionDeniedError"):
        return Halt(f"Its credentials were refused. Correct the API key in .env. ({text})")
    if status in (404, 410) or (status == 400 and _RETIRED.search(details)):
        return Halt(
            f"The provider has no such model. Correct models.{name}.id or api_base, or, if it is "
            f"retired, set models.{name}.skip to the reason. ({text})"
        )
    if not sent:
        return Halt(refused_setting(name, text))
    # An error inside an HTTP 200 comes with a made-up status and no headers.
    if status in (400, 405, 413, 422) and headers is not None:
        return Rejected(refused_setting(name, text))
    return Transient(text, _retry_after(headers or {}), _maybe_billed(error), status in (429, 529))


def refused_setting(name: str, text: str) -> str:
    return (
        f"The request was refused: {text.rstrip('.')}. If a setting is the cause, override it "
        f"under models.{name}.params, or omit it there with null."
    )


def _chain(error: BaseException | None) -> list[BaseException]:
    """litellm's error often hides what happened, which its causes keep."""
    return [error, *_chain(error.__cause__ or error.__context__)] if error else []


def _full_text(error: BaseException) -> str:
    return "\n".join(f"{one} {getattr(one, 'body', '')}" for one in _chain(error))


def _statuses(error: BaseException) -> list[int]:
    """Return the HTTP statuses that the server really sent."""
    sent = [one for one in _chain(error) if type(one).__name__.endswith("HTTPStatusError")]
    return [getattr(one, "response").status_code for one in sent]  # noqa: B009


def _maybe_billed(error: BaseException) -> bool:
    """Return whether the request may have been served: it was sent, and the reply never came."""
    kinds = " ".join(type(one).__name__ for one in _chain(error))
    if _statuses(error) or re.search("ConnectError|ConnectTimeout|Connector", kinds):
        return False
    return bool(re.search("Timeout|Disconnected|RemoteProtocol|ReadError|Payload|Reset", kinds))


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
