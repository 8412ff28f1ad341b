"""OpenAI's and Anthropic's batch APIs on the loopback provider, as their documentation has them."""

import email
import json
import re
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

from support.provider import DROP, Http, Seen, error


@dataclass
class Batch:
    id: str
    requests: dict
    """Each as it would have arrived alone, by its custom_id."""
    given: dict = field(default_factory=dict)
    created: float = field(default_factory=time.time)
    results: dict | None = None
    """Once it has ended. A request that expired has None."""
    is_crowded_out: bool = False
    is_archived: bool = False


class Batches:
    """A batch ends when it is first polled while `running` is true. Rows come back reversed."""

    def __init__(self, provider):
        self.provider, provider.batches = provider, self
        self.made, self.files = [], {}
        self.running = True
        self.finishes = []
        """For each of the next batches to end, how many rows it finishes before it expires."""
        self.queue_limit = 10**6
        """OpenAI fails a larger batch."""
        self.crowded_out = 0
        """How many of the next batches OpenAI fails, whatever their size."""
        self.posts = []
        """(path, headers) of each upload and each request to create a batch."""
        self.answers_to_create = []
        """What the next requests to create one get. DROP makes the batch and loses the answer."""

    @property
    def sizes(self):
        return [len(batch.requests) for batch in self.made]

    def post(self, path, headers, data):
        self.posts.append((path, headers))
        if path == "/v1/files":
            form = email.message_from_bytes(
                f"content-type: {headers['content-type']}\n\n".encode() + data
            )
            parts = {
                p.get_param("name", header="content-disposition"): p.get_payload(decode=True)
                for p in form.get_payload()
            }
            assert parts["purpose"] == b"batch"
            self.files[name := f"file-{len(self.files)}"] = parts["file"]
            return Http(200, {"id": name, "object": "file", "purpose": "batch"})
        body, scripted = json.loads(data), self.answers_to_create and self.answers_to_create.pop(0)
        if isinstance(scripted, Http):
            return scripted
        if path == "/v1/batches":
            assert body["completion_window"] == "24h"
            rows = [json.loads(line) for line in self.files[body["input_file_id"]].splitlines()]
            assert {(row["method"], row["url"]) for row in rows} == {("POST", body["endpoint"])}
            requests = {row["custom_id"]: Seen(row["url"], headers, row["body"]) for row in rows}
            batch = Batch(f"batch_{len(self.made)}", requests, body)
        else:
            rows = body["requests"]
            requests = {
                row["custom_id"]: Seen("/v1/messages", headers, row["params"]) for row in rows
            }
            batch = Batch(f"msgbatch_{len(self.made)}", requests)
        assert len(requests) == len(rows) and all(re.fullmatch(r"[\w-]{1,64}", k) for k in requests)
        batch.is_crowded_out = self.crowded_out > 0
        self.crowded_out -= batch.is_crowded_out
        self.made.append(batch)
        return DROP if scripted is DROP else Http(200, self._describe(batch))

    def get(self, path):
        parts = path.split("/")
        if parts[-1] == "batches":
            own = [b for b in reversed(self.made) if bool(b.given) == (path == "/v1/batches")]
            return Http(200, {"data": list(map(self._describe, own)), "has_more": False})
        if parts[-1] == "content":
            return self._file(parts[-2])
        if not (batch := next((b for b in self.made if b.id in parts), None)):
            return error(404, "No such batch")
        if batch.is_crowded_out or len(batch.requests) > self.queue_limit:
            errors = {"data": [{"code": "token_limit_exceeded", "message": "The queue is full."}]}
            return Http(200, self._describe(batch) | {"status": "failed", "errors": errors})
        if self.running and batch.results is None:
            self._end(batch)
        return self._file(batch.id) if parts[-1] == "results" else Http(200, self._describe(batch))

    def expire(self, batch):
        """End the batch and delete its results, as a month's passing does."""
        self._end(batch)
        self.files[batch.id] = None
        batch.is_archived = True

    def _file(self, name):
        return (
            error(404, "No such file") if self.files[name] is None else Http(200, self.files[name])
        )

    def _end(self, batch):
        finished = list(batch.requests.items())[: self.finishes.pop(0) if self.finishes else None]
        results = dict.fromkeys(batch.requests) | {
            k: self.provider.answer(seen) for k, seen in finished
        }
        for key, reply in reversed(results.items()):
            good = reply and reply.status == 200
            if batch.given:
                name = batch.id if good else f"{batch.id}-errors"
                row = {"response": reply and {"status_code": reply.status, "body": reply.body}}
                row["error"] = None if reply else {"code": "batch_expired", "message": "Too late."}
            else:
                name, row = batch.id, {"result": {"type": "expired"}}
                if reply:
                    kind, field = ("succeeded", "message") if good else ("errored", "error")
                    row = {"result": {"type": kind, field: reply.body}}
            line = json.dumps({"custom_id": key} | row).encode() + b"\n"
            self.files[name] = self.files.get(name, b"") + line
        batch.results = results

    def _describe(self, batch):
        ended = batch.results is not None
        if batch.given:
            state = (
                "in_progress"
                if not ended
                else "completed"
                if all(batch.results.values())
                else "expired"
            )
            files = {"output_file_id": batch.id, "error_file_id": f"{batch.id}-errors"}
            return (
                batch.given
                | {
                    "id": batch.id,
                    "object": "batch",
                    "status": state,
                    "created_at": int(batch.created),
                }
                | {key: name if name in self.files else None for key, name in files.items()}
            )
        counts = dict.fromkeys(["processing", "succeeded", "errored", "canceled", "expired"], 0)
        address = f"http://127.0.0.1:{self.provider.server_port}/v1/messages/batches/{batch.id}"
        return {
            "id": batch.id,
            "type": "message_batch",
            "processing_status": "ended" if ended else "in_progress",
            "created_at": datetime.fromtimestamp(batch.created, UTC).isoformat(),
            "request_counts": counts
            | {"succeeded" if ended else "processing": len(batch.requests)},
            "results_url": f"{address}/results" if ended and not batch.is_archived else None,
            "archived_at": datetime.now(UTC).isoformat() if batch.is_archived else None,
        }
