"""Bringing a study's or an analysis's statistics up to date, in this process.

These are the jobs of rules/, with the same digests and stamps. So Snakemake does not repeat them,
and does build anew whatever was built here from another configuration.
"""

import json
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from mirrorlab.api.display import Display
from mirrorlab.api.waiting import wait_for
from mirrorlab.errors import UserError
from mirrorlab.project.isolation import afresh, has_old_code
from mirrorlab.project.project import Project
from mirrorlab.project.registry import find_protocols
from mirrorlab.results.files import (
    CALLS,
    EXTRA_SCORES,
    SCORES,
    STATISTICS,
    STUDY_HISTORY,
    stamp_path,
    with_folder,
)
from mirrorlab.stages.fetching import Calls
from mirrorlab.staleness.memo import files_consulted
from mirrorlab.staleness.stamps import write_stamp
from mirrorlab.workflow.clock import date_back
from mirrorlab.workflow.functions import FUNCTIONS
from mirrorlab.workflow.job import data_files, telling_what_remains
from mirrorlab.workflow.jobs import Jobs
from mirrorlab.workflow.locks import held_alone

Read = TypeVar("Read")

_MAKES = {
    "download": [],
    "sample": CALLS[:1],
    "classify": CALLS[1:],
    "score": [*SCORES, EXTRA_SCORES],
    "pool": SCORES,
    "statistics": STATISTICS,
}
"""As in rules/, which a test holds it to."""


@dataclass(frozen=True)
class _Job:
    kind: str
    unit: str
    inputs: list[str]

    @property
    def stamp(self) -> str:
        return stamp_path(self.unit, "score" if self.kind == "pool" else self.kind)

    @property
    def outputs(self) -> list[str]:
        files = [f"{name}.parquet" for name in _MAKES[self.kind]]
        if self.kind == "statistics":
            files.append(STUDY_HISTORY)
        return [self.stamp, *(f"results/{self.unit}/{file}" for file in files)]


class Build:
    def __init__(self, jobs: Jobs, unit: str, calls: Calls, display: Display) -> None:
        self._root, self._outline = jobs.root, jobs.outline
        self._calls, self._display = calls, display
        self._units = [*jobs.members(unit), unit]
        self._jobs = [job for name in self._units for job in _jobs_of(jobs, name)]

    def read(self, reader: Callable[[], Read]) -> Read:
        """Run the jobs that are due, and return what `reader` makes of the results.

        Results that are current take no lock, so they can be read while Snakemake runs.
        """
        stamps = [job.stamp for job in self._jobs]
        before = self._times(stamps)
        if not self._due():
            with suppress(FileNotFoundError):
                found = reader()
                if self._times(stamps) == before:
                    return found
        with held_alone(self._root, self._units):
            jobs = Jobs(self._root, self._outline)
            jobs.write_now()
            date_back(self._root, jobs.given_files())
            for job in self._due():
                self._run(job)
                self._display.flush()
            return reader()

    def _due(self) -> list[_Job]:
        """Return the jobs that are stale, or that follow one which is due or has run since."""
        stale, due = set(Jobs(self._root, self._outline).stale), dict[str, _Job]()
        for job in self._jobs:
            own, *earlier = self._times([job.stamp, *job.inputs])
            is_behind = max(earlier, default=0) > own or due.keys() & set(job.inputs)
            precedes_sampling = job.kind == "download" and stamp_path(job.unit, "sample") in stale
            if job.stamp in stale or is_behind or precedes_sampling:
                due[job.stamp] = job
        return list(due.values())

    def _times(self, names: Iterable[str]) -> list[int]:
        times = []
        for name in names:
            try:
                times.append((self._root / name).stat().st_mtime_ns)
            except FileNotFoundError:
                times.append(0)
        return times

    def _run(self, job: _Job) -> None:
        root, settings = self._root, json.loads(self._outline["settings"][job.unit])
        for name in job.inputs:
            if not (root / name).exists():
                raise UserError(f"{name} is gone, and nothing here can make it. Restore it.")
        protocols = [find_protocols(root)[one["protocol"]] for one in settings["studies"].values()]
        runs_own_code = not all(one.is_bundled for one in protocols)
        self._clear(job)
        try:
            with afresh(root), ExitStack() as stack:
                consulted = stack.enter_context(files_consulted()) if runs_own_code else {}
                digest = self._call(job, Project.from_dump(root, settings))
        except BaseException:
            self._clear(job)
            raise
        digest = digest or self._outline["jobs"][job.stamp]["digest"]
        # Snakemake spares a job whose inputs are as they were when it last ran that job itself.
        # It knows nothing of this run, so the stamp names the inputs among the files it rests on.
        files = [*data_files(root, consulted), *job.inputs]
        stamped = "" if has_old_code() else digest
        write_stamp(root, Path(job.stamp), stamped, job.inputs, job.outputs, files)

    def _clear(self, job: _Job) -> None:
        for name in job.outputs:
            with_folder(self._root / name).unlink(missing_ok=True)

    def _call(self, job: _Job, project: Project) -> str | None:
        """Call the stage. A download returns its digest, which is not known beforehand."""
        function = pkgutil.resolve_name(FUNCTIONS[job.kind])
        if job.kind not in ("sample", "classify"):
            digest: str | None = function(project.unit(job.unit))
            return digest
        study = project.study(job.unit)
        try:
            wait_for(telling_what_remains(study, function(study, self._calls)), self._display.flush)
        except UserError as error:
            if "--config" not in str(error):
                raise
            raise UserError(
                f"{error}\nFrom Python, `project.run({job.unit!r})` samples, and `--config "
                "KEY=VALUE` is a keyword argument."
            ) from None
        return None


def _jobs_of(jobs: Jobs, unit: str) -> Iterator[_Job]:
    """Yield a unit's jobs up to its statistics, in order. A withheld study's scores are given."""
    members = jobs.members(unit)
    if members:
        yield _Job("pool", unit, jobs.stamps("score", members))
    elif unit in jobs.sampled:
        if jobs.downloads(unit):
            yield _Job("download", unit, [])
        for stage in ("sample", "classify"):
            yield _Job(stage, unit, jobs.before(unit, stage))
        yield _Job("score", unit, jobs.stamps("classify", [unit]))
    inputs = [*jobs.stamps("score", [unit]), *jobs.stamps("statistics", members)]
    yield _Job("statistics", unit, inputs)
