"""Deleting the results, tables and figures that only an earlier configuration asked for.

Nothing is deleted before what replaces it is built, so `plan` deletes nothing.
"""

import json
import shutil
from pathlib import Path

from mirrorlab.results.files import stamp_path, state_folder, with_folder
from mirrorlab.staleness.stamps import is_built
from mirrorlab.workflow.jobs import Jobs


def remove_leftovers(jobs: Jobs) -> None:
    if _are_built(jobs, "", ["profile"]):
        for study in jobs.outline["not_run"]:
            for top in ("results", "figures"):
                shutil.rmtree(jobs.root / top / study, ignore_errors=True)
    for unit in jobs.units:
        _tidy(jobs, unit)


def _tidy(jobs: Jobs, unit: str) -> None:
    """Delete those that a record of earlier runs lists. A user's own files are not on it."""
    record = state_folder(jobs.root, unit) / "made.json"
    earlier = set(json.loads(record.read_text())) if record.exists() else set()
    figures = jobs.outline["units"][unit]["figures"]
    planned = {*jobs.tables(unit), *(file for files in figures.values() for file in files)}
    makers = {
        Path("results", unit, "tables"): ["tables"],
        Path("figures", unit): [f"figure-{name}" for name in figures],
    }
    for name in earlier - planned:
        folder = Path(name).parent
        if folder in makers and _are_built(jobs, unit, makers[folder]):
            (jobs.root / name).unlink(missing_ok=True)
    made = {name for name in earlier | planned if (jobs.root / name).exists()}
    if made != earlier:
        with_folder(record).write_text(json.dumps(sorted(made)))


def _are_built(jobs: Jobs, unit: str, names: list[str]) -> bool:
    stamps = [stamp_path(unit, name) for name in names]
    return all(is_built(jobs.root, Path(s), jobs.outline["jobs"][s]["digest"]) for s in stamps)
