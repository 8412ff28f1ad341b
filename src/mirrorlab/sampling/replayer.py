"""A sampler that only reads the store, and so may be used beside a running job."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from mirrorlab.config.models import Model
from mirrorlab.sampling.progress import REPLAY, Progress
from mirrorlab.sampling.reading.record import reply_from
from mirrorlab.sampling.reading.repeats import Repeats
from mirrorlab.sampling.reply import Reply
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.sampler import Sampler
from mirrorlab.sampling.storage.store import Store


class Replayer(Sampler):
    def __init__(self, project: Path, models: Mapping[str, Model]) -> None:
        super().__init__(project, models, None, Progress(REPLAY, "trials"))
        self._completions: dict[str, Repeats] = defaultdict(Repeats)

    @property
    def store(self) -> Store:
        """It holds what was there when each model's folder was first read."""
        return self._store

    async def reply_to(self, model: str, request: Request, capped: bool = False) -> Reply:
        reply = self._stored_reply(model, request, capped)
        if reply is None or request.key in self.repeated[model]:
            return Reply(request.key, "missing")
        return reply

    def _stored_reply(self, model: str, request: Request, capped: bool) -> Reply | None:
        """Return the stored reply, if any. One that a cache repeated is noted in `repeated`."""
        entry = self._store.find(model, request.key)
        if entry is None:
            return None
        self.used[model][request.key] = entry.digest
        record = entry.read()
        reply = reply_from(record, request.messages, capped)
        is_repeat = self._completions[model].is_repeat(record, request.messages, reply.text)
        if is_repeat and reply.status != "too_long":
            self.repeated[model].add(request.key)
        return reply
