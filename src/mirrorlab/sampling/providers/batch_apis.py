"""OpenAI's and Anthropic's batch APIs, through their own SDKs."""

import json
import os
import time
from collections.abc import AsyncIterator, Mapping
from typing import Any, Final, NamedTuple, Protocol

from mirrorlab.config.models import Model
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.providers.addresses import USUAL
from mirrorlab.sampling.storage.pending import Pending

_CLOCK_SLACK = 600
_DAY = 24 * 3600
_QUEUE_FULL = "token_limit_exceeded"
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


class NoRoom(Exception):
    """The provider's queue did not take the batch, so nothing was billed."""


class Lost(Exception):
    """The provider no longer has the results, which were billed. The text says why."""


def means_no_room(error: BaseException | None) -> bool:
    """Return whether an SDK's error from `create` is the refusal of a full queue."""
    code = getattr(error, "code", None)
    is_limit = getattr(error, "status_code", None) == 429 and code != "insufficient_quota"
    return is_limit or code == _QUEUE_FULL


class BatchApi(Protocol):
    most_requests: int
    most_bytes: int

    async def create(self, batch: Pending, drafts: Mapping[str, Draft]) -> str: ...

    async def find(self, batch: Pending) -> list[str]:
        """The ids that may be this batch's, for when the answer to `create` was lost."""

    async def status(self, batch: Pending, batch_id: str) -> Status:
        """Raises NoRoom or Lost."""

    def outcomes(self, batch_id: str) -> AsyncIterator[Outcome]:
        """In any order. A request that expired has none. Raises Lost."""


class OpenAi:
    most_requests, most_bytes = 50_000, 190_000_000

    def __init__(self, model: Model, key: str | None) -> None:
        import openai

        self._sdk = openai.AsyncOpenAI(
            api_key=key,
            # The SDK itself reads OPENAI_ORG_ID and OPENAI_PROJECT_ID.
            organization=os.getenv("OPENAI_ORGANIZATION") or None,
            base_url=model.api_base or USUAL["openai"],
            max_retries=0,
            timeout=model.timeout,
        )
        self._not_found = openai.NotFoundError
        self._uploads: dict[str, str] = {}
        """The id of each batch's input file, so that a second attempt does not upload it again."""

    async def _upload(self, batch: Pending, drafts: Mapping[str, Draft]) -> str:
        rows = (
            {"custom_id": key, "method": "POST", "url": _CHAT, "body": draft.body}
            for key, draft in drafts.items()
        )
        data = "".join(f"{json.dumps(row)}\n" for row in rows).encode()
        file = await self._sdk.files.create(file=(f"{batch.token}.jsonl", data), purpose="batch")
        return str(file.id)

    async def create(self, batch: Pending, drafts: Mapping[str, Draft]) -> str:
        if batch.token not in self._uploads:
            self._uploads[batch.token] = await self._upload(batch, drafts)
        made = await self._sdk.batches.create(
            input_file_id=self._uploads[batch.token],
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

    async def status(self, batch: Pending, batch_id: str) -> Status:
        try:
            found = await self._sdk.batches.retrieve(batch_id)
        except self._not_found:
            if time.time() - batch.created > 30 * _DAY:
                raise Lost("OpenAI keeps results for 30 days") from None
            # OpenAI has no way to delete a batch.
            raise Halt(
                f"Its key cannot see batch {batch_id}. Restore the key, organisation and project "
                "that submitted it."
            ) from None
        if found.status == "failed":
            if not (errors := found.errors and found.errors.data):
                return Status(True, "failed")
            if errors[0].code == _QUEUE_FULL:
                raise NoRoom(errors[0].message)
            return Status(True, f"failed: {errors[0].message}")
        if found.status == "cancelled":
            return Status(True, "was cancelled")
        return Status(found.status in ("completed", "expired"))

    async def outcomes(self, batch_id: str) -> AsyncIterator[Outcome]:
        batch = await self._sdk.batches.retrieve(batch_id)
        for file in filter(None, [batch.output_file_id, batch.error_file_id]):
            try:
                lines = (await self._sdk.files.content(file)).content.splitlines()
            except self._not_found:
                if file == batch.error_file_id:  # its requests were not billed
                    continue
                raise Lost("its file of results was deleted, as happens after 30 days") from None
            for line in lines:
                if line.strip() and (reply := (row := json.loads(line)).get("response")):
                    yield Outcome(row["custom_id"], reply["status_code"], reply["body"])


class Anthropic:
    most_requests, most_bytes = 100_000, 240_000_000

    def __init__(self, model: Model, key: str | None) -> None:
        import anthropic

        address = model.api_base or USUAL["anthropic"]
        self._batches = anthropic.AsyncAnthropic(
            api_key=key,
            base_url=address.rstrip("/").removesuffix("/v1/messages"),
            max_retries=0,
            timeout=model.timeout,
        ).messages.batches
        self._not_found = anthropic.NotFoundError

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

    async def status(self, batch: Pending, batch_id: str) -> Status:
        try:
            found = await self._batches.retrieve(batch_id)
        except self._not_found:
            raise Lost("it was deleted, or is in another key's workspace") from None
        if found.archived_at:
            raise Lost("it was archived, as happens after 29 days")
        problem = "was cancelled" if found.cancel_initiated_at else ""
        return Status(found.processing_status == "ended", problem)

    async def outcomes(self, batch_id: str) -> AsyncIterator[Outcome]:
        try:
            rows = await self._batches.results(batch_id)
        except self._not_found:
            raise Lost("its results were deleted, as happens after 29 days") from None
        async for row in rows:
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
