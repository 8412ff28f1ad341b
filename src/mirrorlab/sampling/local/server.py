"""One llama-server process on loopback."""

import asyncio
import json
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.local.weights import Weights

SLOTS = 4
DEFAULT_CONTEXT = 8192
PROMPT_CACHE_MB = 2048
_START_SECONDS = 300


class Server:
    def __init__(self, program: Path, weights: Weights, context: int) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.address = f"http://127.0.0.1:{port}"
        options = {
            "--model": weights.path,
            "--alias": weights.version,
            "--host": "127.0.0.1",
            "--port": port,
            "--parallel": SLOTS,
            "--ctx-size": SLOTS * context,
            "--flash-attn": "on",
            "--cache-ram": PROMPT_CACHE_MB,
            # Sample from the whole distribution, unless a request says otherwise.
            "--temp": 1,
            "--top-k": 0,
            "--top-p": 1,
            "--min-p": 0,
        }
        switches = ["--jinja", "--offline", "--no-webui", "--no-context-shift"]
        command = [str(program), *switches, *(str(x) for pair in options.items() for x in pair)]
        self._output = tempfile.TemporaryFile()  # noqa: SIM115 - closed by stop()
        self._guard = subprocess.Popen(
            [sys.executable, "-I", str(Path(__file__).with_name("guard.py")), *command],
            stdin=subprocess.PIPE,
            stdout=self._output,
            stderr=subprocess.STDOUT,
        )

    async def properties(self) -> Any:
        """What the server says of itself, once the model has loaded."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + _START_SECONDS
        while time.monotonic() < deadline:
            self.check()
            try:
                with direct.open(f"{self.address}/props", timeout=2) as response:
                    return json.load(response)
            except OSError:
                await asyncio.sleep(0.1)
        raise Halt(f"llama-server did not start within {_START_SECONDS} s.")

    def check(self) -> None:
        if self._guard.poll() is not None:
            self._output.seek(0)
            last_lines = self._output.read().decode(errors="replace").splitlines()[-5:]
            raise Halt(f"llama-server has stopped. It said: {' '.join(last_lines)}")

    def stop(self) -> None:
        self._guard.communicate()
        self._output.close()
