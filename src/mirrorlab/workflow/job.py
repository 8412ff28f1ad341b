"""One job: it calls its stage's function, logs, and leaves a stamp if that succeeds."""

import argparse
import asyncio
import errno
import gc
import importlib
import json
import logging
import os
import pkgutil
import signal
import sys
import traceback
from collections.abc import Awaitable, Coroutine, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

from mirrorlab.errors import UserError
from mirrorlab.project.project import Project
from mirrorlab.project.registry import PYTHON, find_protocols
from mirrorlab.project.units import Study, Unit
from mirrorlab.sampling.sampler import Interrupted, Shortfall
from mirrorlab.stages.fetching import Shard
from mirrorlab.staleness.memo import files_consulted
from mirrorlab.staleness.stamps import write_stamp
from mirrorlab.workflow.events import ERROR_MARK, start_logging
from mirrorlab.workflow.functions import FUNCTIONS
from mirrorlab.workflow.jobs import NOW
from mirrorlab.workflow.run_folder import RunFolder

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""At Python's 700, collecting garbage takes a fifth of a job's time."""
_FULL = "The disk is full. Every response is kept. Make room, then run the same command."
_FOLLOWED_OTHERWISE = (
    *("results", "figures", "logs", "paper", "src"),
    *("data/raw", "data/labels", "data/frozen", "data/history"),
)

log = logging.getLogger("mirrorlab")


@dataclass(frozen=True)
class Job:
    kind: str
    """A key of FUNCTIONS."""
    unit: str
    """A study or an analysis. It is empty for a job of the whole project."""
    figure: str | None
    calls: str | None
    """Which models may be called, for a job that samples or judges."""
    shard: list[int] | None
    log: Path
    stamp: str
    inputs: list[str]
    outputs: list[str]

    @classmethod
    def parse(cls, arguments: list[str]) -> Self:
        parser = argparse.ArgumentParser()
        parser.add_argument("kind")
        parser.add_argument("unit", nargs="?", default="")
        parser.add_argument("--figure")
        parser.add_argument("--calls")
        parser.add_argument("--shard", nargs=2, type=int)
        parser.add_argument("--log", type=Path)
        parser.add_argument("--stamp")
        parser.add_argument("--inputs", nargs="+")
        parser.add_argument("--outputs", nargs="+")
        return cls(**vars(parser.parse_args(arguments)))

    def warm_up(self) -> None:
        """Load all that can be shared with later jobs. A project's own code is left to the job."""
        pkgutil.resolve_name(FUNCTIONS[self.kind])
        for module in _planned().get(self.stamp, {}).get("modules", ()):
            importlib.import_module(module)
        # A design that is checked before its download would go on believing that it has none.
        if self.kind != "download" and not self._runs_own_code():
            self._subject()

    def run(self) -> bool:
        """Return whether it succeeded. If not, its log ends with the error."""
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
        try:
            start_logging(self.log)
            RunFolder.of_this_run().stop_when_over()
            # Imports do not show which data files a project's own code reads, so watch for them.
            with ExitStack() as stack:
                consulted = stack.enter_context(files_consulted()) if self._runs_own_code() else {}
                digest = self._call() or _planned().get(self.stamp, {}).get("digest", "")
            inputs = [name for name in self.inputs if name != NOW]
            files = data_files(Path.cwd(), consulted)
            write_stamp(Path.cwd(), Path(self.stamp), digest, inputs, self.outputs, files)
        except BaseException as error:
            log.error("%s%s", ERROR_MARK, self._explain(error))
            return False
        return True

    def _runs_own_code(self) -> bool:
        protocols = find_protocols(Path.cwd())
        studies = _project(self.unit).settings.studies.values()
        if not all(protocols[study["protocol"]].is_bundled for study in studies):
            return True
        if any(
            one["kind"] == PYTHON.name for one in _project(self.unit).settings.analyses.values()
        ):
            return True
        measures = (one for study in studies for one in study.get("measures", {}).values())
        return any(measure.get("python") for measure in measures)

    def _subject(self) -> Project | Unit:
        project = _project(self.unit)
        return project.unit(self.unit) if self.unit else project

    def _call(self) -> str | None:
        """Call the stage. A download returns its digest, which is not known beforehand."""
        function, subject = pkgutil.resolve_name(FUNCTIONS[self.kind]), self._subject()
        if isinstance(subject, Study) and self.calls:
            shard = Shard(*self.shard) if self.shard else None
            return asyncio.run(_until_stopped(subject, function(subject, self.calls, shard)))
        result = function(subject, self.figure) if self.figure else function(subject)
        if asyncio.iscoroutine(result):
            result = asyncio.run(result)
        return result if isinstance(result, str) else None

    def _explain(self, error: BaseException) -> str:
        if isinstance(error, UserError):
            return str(error)
        if isinstance(error, KeyboardInterrupt | asyncio.CancelledError):
            return str(Interrupted())
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return _FULL
        log.debug("The job met a fault in the code.", exc_info=error)
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(_own_protocols())]
        frame = (own or frames)[-1]
        place = f"{os.path.relpath(frame.filename)}, line {frame.lineno}"
        return f"{place}: {type(error).__name__}: {error}\nThe traceback is in {self.log}."


async def _until_stopped(study: Study, stage: Coroutine[Any, Any, None]) -> None:
    """Run a stage that calls models. A signal stops it gently, and a second Ctrl-C at once."""
    task, loop = asyncio.create_task(stage), asyncio.get_running_loop()

    def stop_gently() -> None:
        if not task.cancelling():
            task.cancel()

    loop.add_signal_handler(signal.SIGINT, task.cancel)
    loop.add_signal_handler(signal.SIGTERM, stop_gently)
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as under nohup
        loop.add_signal_handler(signal.SIGHUP, stop_gently)
    await telling_what_remains(study, task)


async def telling_what_remains(study: Study, stage: Awaitable[None]) -> None:
    """Await a stage that calls models. If it falls short, its error says what the rest costs."""
    try:
        await stage
    except Shortfall as shortfall:
        from mirrorlab.costing.plan import describe_the_rest  # it loads SciPy

        raise UserError(f"{shortfall}\n{await describe_the_rest(study)}") from None


@cache
def _project(unit: str) -> Project:
    dump = json.loads(RunFolder.of_this_run().settings(unit).read_bytes())
    return Project.from_dump(Path.cwd(), dump)


@cache
def _planned() -> dict[str, Any]:
    return dict(json.loads(RunFolder.of_this_run().jobs.read_bytes()))


def _own_protocols() -> Path:
    return Path.cwd() / "protocols"


def data_files(root: Path, consulted: Iterable[str]) -> list[str]:
    """Return those of the project's files whose changes nothing else would notice."""
    names = []
    for path in map(Path, map(os.path.normpath, consulted)):
        if path.is_relative_to(root) and not path.is_relative_to(sys.prefix) and path != root:
            name = path.relative_to(root)
            hidden = any(part.startswith(".") for part in name.parts)
            is_code = name.suffix == ".py" or (name.parts[0] == "protocols" and not path.is_file())
            if not (hidden or is_code or any(map(name.is_relative_to, _FOLLOWED_OTHERWISE))):
                names.append(name.as_posix())
    return names


def main() -> None:
    """Run a job cold, as on a cluster's node or in a conda environment."""
    succeeded = Job.parse(sys.argv[1:]).run()
    gc.freeze()  # collecting litellm's objects at exit would take a second
    sys.exit(0 if succeeded else 1)
