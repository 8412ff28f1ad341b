"""OpenAI's and Anthropic's batch APIs, through their own SDKs."""

import json
import os
from collections.abc import AsyncIterator, Mapping
from typing import Any, Final, NamedTuple, Protocol

from mirrorlab.config.models import Model
from mirrorlab.sampling.storage.pending import Pending

_CLOCK_SLACK = 600
_CHAT: Final = "/v1/chat/completions"


class Draft(NamedTuple):
    """A request as litellm would send it."""

    body: dict[str, Any]
    headers: dict[str, str]
    """Those that switch a feature on."""


class Outcome(NamedTuple):
    """A row of results, as the HTTP reply that the request would have had on its own."""

    key: str
    status: int
    body: Any


class Status(NamedTuple):
    ended: bool
    problem: str = ""
    """Why nothing more should be sent."""
    too_large: bool = False
    """The provider's queue had no room for it."""


class BatchApi(Protocol):
    most_requests: int
    most_bytes: int

    async def create(self, batch: Pending, drafts: Mapping[str, Draft]) -> str: ...

    async def find(self, batch: Pending) -> list[str]:
        """The ids that may be this batch's, for when the answer to `create` was lost."""

    async def status(self, batch_id: str) -> Status: ...

    def outcomes(self, batch_id: str) -> AsyncIterator[Outcome]:
        """In any order. A request that expired has none."""


def address_of(model: Model, provider: str) -> str | None:
    names = f"{provider}_API_BASE", f"{provider}_BASE_URL"
    return model.api_base or next(filter(None, map(os.getenv, names)), None)


class OpenAi:
    most_requests, most_bytes = 50_000, 190_000_000

    def __init__(self, model: Model, key: str | None) -> None:
        import openai

        self._sdk = openai.AsyncOpenAI(
            api_key=key, base_url=address_of(model, "OPENAI"), max_retries=0, timeout=model.timeout
        )

    async def create(self, batch: Pending, drafts: Mapping[str, Draft]) -> str:
        rows = (
            {"custom_id": key, "method": "POST", "url": _CHAT, "body": draft.body}
            for key, draft in drafts.items()
        )
        data = "".join(f"{json.dumps(row)}\n" for row in rows).encode()
        file = await self._sdk.files.create(file=(f"{batch.token}.jsonl", data), purpose="batch")
        made = await self._sdk.batches.create(
            input_file_id=file.id,
            endpoint=_CHAT,
            completion_window="24h",
            metadata={"mirrorlab": batch.token},
        )
        return str(made.id)

    async def find(self, batch: Pending) -> list[str]:
        async for other in self._sdk.batches.list(limit=100):
            if (other.metadata or {}).get("mirrorlab") == batch.token:
                return [other.id]
            if other.created_at < batch.created - _CLOCK_SLACK:
                break
        return []

    async def status(self, batch_id: str) -> Status:
        batch = await self._sdk.batches.retrieve(batch_id)
        if batch.status == "failed":
            if not (errors := batch.errors and batch.errors.data):
                return Status(True, "failed")
            full = errors[0].code == "token_limit_exceeded"
            return Status(True, f"failed: {errors[0].message}", full)
        if batch.status == "cancelled":
            return Status(True, "was cancelled")
        return Status(batch.status in ("completed", "expired"))

    async def outcomes(self, batch_id: str) -> AsyncIterator[Outcome]:
        batch = await self._sdk.batches.retrieve(batch_id)
        for file in filter(None, [batch.output_file_id, batch.error_file_id]):
            for line in (await self._sdk.files.content(file)).content.splitlines():
                if line.strip() and (reply := (row := json.loads(line)).get("response")):
                    yield Outcome(row["custom_id"], reply["status_code"], reply["body"])


class Anthropic:
    most_requests, most_bytes = 100_000, 240_000_000

    def __init__(self, model: Model, key: str | None) -> None:
        import anthropic

        address = address_of(model, "ANTHROPIC")
        self._batches = anthropic.AsyncAnthropic(
            api_key=key,
            base_url=address and address.rstrip("/").removesuffix("/v1/messages"),
            max_retries=0,
            timeout=model.timeout,
        ).messages.batches

    async def create(self, batch: Pending, drafts: Mapping[str, Draft]) -> str:
        rows = [{"custom_id": key, "params": draft.body} for key, draft in drafts.items()]
        headers = next(iter(drafts.values())).headers
        # As extra_body, which the SDK sends without walking through every message.
        made = await self._batches.create(
            requests=[], extra_body={"requests": rows}, extra_headers=headers
        )
        return str(made.id)

    async def find(self, batch: Pending) -> list[str]:
        """These batches carry no label, so any of the same size and age may be the one."""
        found = []
        async for other in self._batches.list(limit=100):
            if other.created_at.timestamp() < batch.created - _CLOCK_SLACK:
                break
            if sum(other.request_counts.model_dump().values()) == len(batch.usd):
                found.append(other.id)
        return found

    async def status(self, batch_id: str) -> Status:
        batch = await self._batches.retrieve(batch_id)
        problem = "was cancelled" if batch.cancel_initiated_at else ""
        return Status(batch.processing_status == "ended", problem)

    async def outcomes(self, batch_id: str) -> AsyncIterator[Outcome]:
        async for row in await self._batches.results(batch_id):
            result = row.result.to_dict(mode="json", warnings=False)
            if result["type"] == "succeeded":
                yield Outcome(row.custom_id, 200, result["message"])
            elif result["type"] == "errored":
                kind = result["error"].get("error", result["error"]).get("type")
                yield Outcome(row.custom_id, _STATUSES.get(kind, 500), result["error"])


_STATUSES = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
}


def batch_api(model: Model, key: str | None) -> BatchApi:
    return (OpenAi if model.batch_provider == "openai" else Anthropic)(model, key)
