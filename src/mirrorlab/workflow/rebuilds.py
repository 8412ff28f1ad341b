"""Which jobs a run of `all` would start, and for what reason."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from mirrorlab.project.project import Project
from mirrorlab.results.files import stamp_path
from mirrorlab.stages.changes import changes, listed
from mirrorlab.staleness.stamps import file_digest, read_stamp
from mirrorlab.workflow.jobs import Jobs
from mirrorlab.workflow.outline import outline

_WHOLE_PROJECT = ""
_FROM_RESPONSES = ("download", "sample", "classify", "score", "export")
"""The jobs that a withheld study does without."""
_WAITS_FOR = {
    "sample": ["download"],
    "classify": ["sample"],
    "score": ["classify"],
    "export": ["score"],
    "statistics": ["score"],
    "tables": ["statistics"],
    "figure": ["statistics"],
    "usage": ["classify"],
    "report": ["tables", "usage"],
    "spend": ["classify"],
    "profile": ["statistics"],
    "browser": ["statistics", "figure", "usage"],
    "names": ["statistics"],
    "paper": ["tables", "figure", "profile", "spend", "usage", "names"],
}
"""As in rules/, which a test holds it to. Each comes after those that it waits for."""


def describe_rebuilds(project: Project, names: Collection[str]) -> Iterator[str]:
    """Yield the jobs of the named studies and analyses that would run, and the project's own."""
    grouped: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for (unit, job), reason in rebuilds(project).items():
        if unit in names or unit == _WHOLE_PROJECT:
            grouped[unit][reason].append(job)
    if not grouped:
        yield "Nothing would be rebuilt."
    for unit, by_reason in grouped.items():
        yield f"Jobs that would run for {repr(unit) if unit else 'the whole project'}:"
        for reason, jobs in by_reason.items():
            yield f"  {_in_short(jobs)}: {reason}."


def rebuilds(project: Project) -> dict[tuple[str, str], str]:
    """Return why each job would run, by its unit and its name."""
    jobs, reasons = Jobs(project.root, outline(project)), dict[tuple[str, str], str]()
    names, stale = _job_names(jobs), set(jobs.stale)
    order = {kind: place for place, kind in enumerate(_WAITS_FOR)}
    every = [(unit, job) for unit, own in names.items() for job in own]
    for unit, job in sorted(every, key=lambda one: order.get(_kind(one[1]), -1)):
        earlier, stamp = _earlier(jobs, names, unit, job), stamp_path(unit, job)
        if stamp in stale:
            digest = jobs.outline["jobs"][stamp]["digest"]
            reasons[unit, job] = _why_stale(project, unit, job, digest)
        elif any(other in reasons for other in earlier):
            reasons[unit, job] = "an earlier job runs first"
        elif any(_time(project, *other) > _time(project, unit, job) for other in earlier):
            reasons[unit, job] = "an earlier job has run since"
    return {one: reasons[one] for one in every if one in reasons}


def _job_names(jobs: Jobs) -> dict[str, list[str]]:
    """Return each unit's jobs. A job comes after those that it waits for."""
    names = defaultdict(list)
    for stamp in map(Path, jobs.outline["jobs"]):
        is_of_project = stamp.as_posix() == stamp_path(_WHOLE_PROJECT, stamp.stem)
        unit = _WHOLE_PROJECT if is_of_project else stamp.parts[1]
        is_withheld = unit in jobs.studies and unit not in jobs.sampled
        if not (is_withheld and stamp.stem in _FROM_RESPONSES):
            names[unit].append(stamp.stem)
    return names


def _earlier(jobs: Jobs, names: dict[str, list[str]], unit: str, job: str) -> list[tuple[str, str]]:
    """Return the jobs that one waits for."""
    units = [unit, _WHOLE_PROJECT]
    if unit == _WHOLE_PROJECT:
        units = jobs.studies if job == "profile" else list(names)
    kinds = _WAITS_FOR.get(_kind(job), [])
    found = [
        (other, name) for other in units for name in names.get(other, ()) if _kind(name) in kinds
    ]
    if job in ("score", "statistics"):
        found += [(member, job) for member in jobs.members(unit) if job in names[member]]
    return found


def _why_stale(project: Project, unit: str, job: str, digest: str) -> str:
    stamp = read_stamp(project.root / stamp_path(unit, job))
    if stamp is None:
        return "not built here yet, or not finished"
    if stamp.digest != digest:
        return _changed(project, unit, job, stamp.digest.split(), digest.split())
    for name in stamp.outputs:
        if not (project.root / name).exists():
            return f"{name} is gone"
    for name, then in stamp.files.items():
        if file_digest(project.root / name) != then:
            return f"{name} has changed"
    return "its responses in the store have changed, or some are missing"


def _changed(project: Project, unit: str, job: str, before: list[str], now: list[str]) -> str:
    """`before` and `now` each hold a digest of settings, and one of code."""
    if job == "download":
        return "the published stimuli are absent or have changed"
    if len(before) != len(now):
        return "built by another version of mirrorlab"
    if before[0] == now[0]:
        return "code, a file that it names, or an installed library has changed"
    if unit in project.settings.studies and (edits := changes(project.study(unit))):
        return f"settings or stimuli have changed: {listed(edits)}"
    return "settings or stimuli have changed" if unit else "settings or text have changed"


def _time(project: Project, unit: str, job: str) -> int:
    try:
        return (project.root / stamp_path(unit, job)).stat().st_mtime_ns
    except FileNotFoundError:  # a run has just started the job
        return 0


def _kind(job: str) -> str:
    return job.partition("-")[0]


def _in_short(jobs: list[str]) -> str:
    figures = [job for job in jobs if _kind(job) == "figure"]
    if len(figures) <= 2:
        return ", ".join(jobs)
    names = (f"{len(figures)} figures" if job in figures else job for job in jobs)
    return ", ".join(dict.fromkeys(names))
