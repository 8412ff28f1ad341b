"""The local models of one job. Each starts on its first request."""

import asyncio
import logging
import socket
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from mirrorlab.config.models import LOCAL, Model
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.local.cache import cache_folder
from mirrorlab.sampling.local.install import llama_server, why_unavailable
from mirrorlab.sampling.local.server import DEFAULT_CONTEXT, SLOTS, Server
from mirrorlab.sampling.local.weights import find_weights
from mirrorlab.sampling.providers.client import Client, Response
from mirrorlab.sampling.request import Request

log = logging.getLogger(__name__)


class LocalModel:
    def __init__(self, name: str, model: Model, project: Path, lock: asyncio.Lock) -> None:
        self._name, self._model, self._project, self._lock = name, model, project, lock
        self._slots = asyncio.Semaphore(SLOTS)
        self._server: Server | None = None
        self._client: Client | None = None
        self._failure: Halt | None = None
        self._takes_tools = False

    async def send(self, request: Request) -> Response:
        async with self._lock:
            client = self._client or await self._start()
        if request.tools and not self._takes_tools:
            fix = f"Set models.{self._name}.tool_format to text."
            raise Halt(f"Its chat template would drop the tools without a word. {fix}")
        settings = {name: value for name, value in request.settings.items() if name != "num_ctx"}
        if "repetition_penalty" in settings:  # llama-server has a name of its own for it
            penalty = {"repeat_penalty": settings.pop("repetition_penalty")}
            settings["extra_body"] = penalty | settings.get("extra_body", {})
        async with self._slots:
            assert self._server
            self._server.check()
            return await client.send(replace(request, settings=settings))

    async def _start(self) -> Client:
        if self._failure:
            raise self._failure
        try:
            program = await asyncio.to_thread(llama_server)
            source = self._model.id.removeprefix(LOCAL)
            weights = await asyncio.to_thread(find_weights, source, self._project)
            context = self._model.params.get("num_ctx") or DEFAULT_CONTEXT
            self._server = Server(program, weights, context)
            properties = await self._server.properties()
        except Halt as halt:
            self._failure = halt
            raise
        self._takes_tools = properties.get("chat_template_caps", {}).get("supports_tools", False)
        route = {"id": "hosted_vllm/local", "api_base": f"{self._server.address}/v1"}
        self._client = Client(self._name, self._model.model_copy(update=route))
        self._client.require_key()
        return self._client

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    def stop(self) -> None:
        if self._server:
            self._server.stop()


class Host:
    """One job on a machine runs local models at a time: more would only fight for its cores."""

    def __init__(self, project: Path) -> None:
        self._project = project
        self._machine_lock: FileLock | None = None
        self._lock = asyncio.Lock()
        self._models: list[LocalModel] = []

    def sender(self, name: str, model: Model) -> LocalModel:
        if reason := why_unavailable():
            raise Halt(reason)
        self._models.append(LocalModel(name, model, self._project, self._lock))
        return self._models[-1]

    async def reserve(self) -> None:
        async with self._lock:
            if not self._machine_lock:
                # The cache may lie in a home that all of a cluster's nodes share.
                path = cache_folder() / f"server-{socket.gethostname()}.lock"
                self._machine_lock = FileLock(path)
            waited = False
            while not self._machine_lock.is_locked:
                try:
                    self._machine_lock.acquire(blocking=False)
                except Timeout:
                    if not waited:
                        log.info("Waiting for another job's local model to finish.")
                    waited = True
                    await asyncio.sleep(0.5)

    def close(self) -> None:
        for model in self._models:
            model.stop()
        if self._machine_lock:
            self._machine_lock.release()
