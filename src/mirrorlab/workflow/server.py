"""The warm server. It imports each library once a run, and forks a process for every job.

Its standard input names the modules to load ahead of the first job. scripts/run_job.py sends a
job's arguments, and waits for the byte that says how it ended. The server shares Snakemake's
process group, so Ctrl-C reaches its jobs directly.
"""

import gc
import importlib
import os
import select
import shutil
import signal
import socket
import sys
from contextlib import suppress
from typing import NoReturn

from mirrorlab.workflow.run_folder import RunFolder

_CHECK_EVERY_SECONDS = 0.5
_LIKELY = ("mirrorlab.results.parquet", "mirrorlab.sampling.scheduler")
"""Slow to import, and needed by most runs that follow a change of the configuration."""


def serve(listener: socket.socket) -> None:
    # After Ctrl-C no further job may start, so the server ends at once.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()  # what it loads stays, and collecting would take a fifth of the time
    from mirrorlab.workflow.job import Job

    with suppress(Exception):  # the job will meet the fault again, and report it
        _preload()
    run = RunFolder.of_this_run()
    listener.settimeout(_CHECK_EVERY_SECONDS)
    while not run.is_over():
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        with suppress(TimeoutError), listener.accept()[0] as client:
            job = Job.parse(_arguments(client))
            with suppress(Exception):
                job.warm_up()
            gc.freeze()  # or a job's first collection would copy all the shared memory
            if os.fork() == 0:
                listener.close()
                _finish(client, job.run())
    shutil.rmtree(run.path, ignore_errors=True)  # Snakemake was killed, and could not


def _preload() -> None:
    """Import the first job's modules. Until Snakemake names them, use the time for likely ones."""
    for module in _LIKELY:
        is_told, _, _ = select.select([sys.stdin], [], [], 0)
        if not is_told:
            importlib.import_module(module)
    for module in sys.stdin.read().split():
        importlib.import_module(module)


def _arguments(client: socket.socket) -> list[str]:
    with client.makefile("rb") as message:
        return [os.fsdecode(word) for word in message.read().split(b"\0")]


def _finish(client: socket.socket, succeeded: bool) -> NoReturn:
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    with suppress(OSError):
        client.sendall(b"0" if succeeded else b"1")
    os._exit(0)


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])))
