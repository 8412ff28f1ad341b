"""Snakemake's side of starting jobs: a folder with what they need to know, and the warm server."""

import fcntl
import json
import logging
import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent

from mirrorlab import SNAKEFILE
from mirrorlab.workflow.jobs import Jobs
from mirrorlab.workflow.locks import shared_with_snakemake
from mirrorlab.workflow.run_folder import RunFolder

# Snakemake sets these for each job, but a warm job's libraries are loaded before it starts.
_ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)


class Launcher(logging.Handler):
    """It listens to Snakemake's log, since a module gets no `onstart` and no `onsuccess`."""

    def __init__(self, workflow: Any) -> None:
        super().__init__()
        self._workflow = workflow
        self._has_own_environments = bool(workflow.deployment_settings.deployment_method)
        self._may_run_jobs = workflow.is_main_process and not workflow.output_settings.dryrun
        self._temporary = tempfile.TemporaryDirectory(prefix="mirrorlab-")
        self._run = RunFolder(Path(self._temporary.name))
        self._lock = self._run.lock.open("w")
        fcntl.flock(self._lock, fcntl.LOCK_EX)
        self._held = ExitStack()
        self._server: subprocess.Popen[bytes] | None = None
        os.environ.update(
            MIRRORLAB_PYTHON="python" if self._has_own_environments else sys.executable,
            MIRRORLAB_SCRIPT=str(Path(SNAKEFILE).with_name("scripts") / "run_job.py"),
            MIRRORLAB_SOURCE=str(Path(__file__).parents[2]),
            MIRRORLAB_RUN=str(self._run.path),
            MIRRORLAB_SOCKET=str(self._run.socket),
        )

    def expect_jobs(self) -> None:
        """Start the server now, so that it loads its libraries while Snakemake is still busy."""
        if self._may_run_jobs:
            self._start_server()

    def attach(self, jobs: Jobs) -> None:
        logger.addHandler(self)
        outline = jobs.outline
        if not self._workflow.output_settings.dryrun:  # before it is decided what is stale
            units = [*jobs.units, *outline["not_run"]]
            self._held.enter_context(shared_with_snakemake(jobs.root, units))
        self._run.jobs.write_text(json.dumps(outline["jobs"]))
        for unit, text in outline["settings"].items():
            self._run.settings(unit).write_text(text)
        if self._may_run_jobs and jobs.stale:
            self._start_server()
            self._preload(outline["jobs"][jobs.stale[0]]["modules"])

    def emit(self, record: logging.LogRecord) -> None:
        if not (self._workflow.is_main_process and self._workflow.local_exec):
            return
        if getattr(record, "event", None) == LogEvent.JOB_STARTED:
            self._start_server()
            self._preload([])
        elif str(record.msg).startswith("Terminating processes on user request"):
            # A second Ctrl-C is for the jobs. It would end Snakemake itself in a traceback.
            signal.signal(signal.SIGINT, signal.SIG_IGN)

    def _start_server(self) -> None:
        if self._server or self._has_own_environments:
            return
        with socket.socket(socket.AF_UNIX) as listener:
            try:
                listener.bind(str(self._run.socket))
            except OSError:  # as where TMPDIR is too long for a socket; jobs then start cold
                return
            listener.listen(socket.SOMAXCONN)
            command = [sys.executable, "-P", "-m", "mirrorlab.workflow.server"]
            self._server = subprocess.Popen(
                [*command, str(listener.fileno())],
                pass_fds=[listener.fileno()],
                stdin=subprocess.PIPE,
                env=os.environ | _ONE_THREAD,
            )

    def _preload(self, modules: list[str]) -> None:
        """Name the first job's modules. The server takes no job until it has been told, once."""
        if self._server and (pipe := self._server.stdin) and not pipe.closed:
            with suppress(BrokenPipeError), pipe:
                pipe.write(" ".join(modules).encode())

    def close(self) -> None:
        if self._server:
            with self._server:
                self._server.kill()  # it holds nothing, and its jobs are processes of their own
        self._lock.close()
        self._held.close()
        self._temporary.cleanup()
        super().close()
