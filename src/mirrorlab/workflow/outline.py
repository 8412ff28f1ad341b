"""All that the rules need to know of a project, as plain data."""

import json
from typing import Any

from mirrorlab.config.models import Model
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study, Unit
from mirrorlab.project.warnings import warnings
from mirrorlab.results.files import stamp_path
from mirrorlab.sampling.retirement import is_retired
from mirrorlab.workflow.digests import Digests, JobDigest


def outline(project: Project, publishing: bool = True) -> dict[str, Any]:
    """Without `publishing`, it has only the jobs up to statistics, and is quicker to make."""
    digests, jobs = Digests(project), dict[str, Any]()
    for unit in project.units:
        own = digests.up_to_statistics(unit) | (digests.publishing(unit) if publishing else {})
        if isinstance(unit, Study) and (downloaded := unit.downloaded()):
            own = {"download": JobDigest(downloaded, [])} | own
        jobs |= {stamp_path(unit.name, name): job._asdict() for name, job in own.items()}
    if publishing:
        jobs |= {stamp_path("", name): job._asdict() for name, job in digests.of_project().items()}
    settings = {unit.name: project.dump_for(unit) for unit in project.units} | {"": project.dump()}
    return {
        "jobs": jobs,
        "settings": {name: json.dumps(dump) for name, dump in settings.items()},
        "units": {unit.name: _unit(unit) for unit in project.units},
        "not_run": [study.name for study in project.chosen if not study.runs],
        "profile_figures": list(map(str, project.profile_figures())),
        "allow_incomplete": project.settings.allow_incomplete,
        "anonymous": project.settings.anonymous,
        "shard_size": project.settings.shard_size,
        "may_be_stopped": _may_be_stopped(project),
        "warnings": list(warnings(project)),
    }


def _may_be_stopped(project: Project) -> bool:
    """Return whether a run must first look at the store; see `costing.stops.require_clear`."""
    return bool(project.earlier_editions) or any(map(is_retired, project.models().values()))


def _unit(unit: Unit) -> dict[str, Any]:
    names = unit.design.figure_names()
    about: dict[str, Any] = {
        "is_study": isinstance(unit, Study),
        "studies": [study.name for study in unit.studies],
        "tables": list(map(str, unit.tables)),
        "figures": {name: list(map(str, unit.figure_files(name))) for name in names},
    }
    if isinstance(unit, Study):
        about["withheld"] = unit.design.withheld
        about["trials"] = unit.source.size()
        about["can_shard"] = {
            "sample": _can_shard(unit.speakers()) and not unit.stops_early,
            "classify": _can_shard(unit.judges()) and not unit.stops_early,
        }
        about["local_models"] = {
            "sample": _local(unit.speakers() | (unit.judges() if unit.stops_early else {})),
            "classify": _local(unit.judges()),
        }
    return about


def _local(models: dict[str, Model]) -> list[tuple[str, int | None]]:
    return [(model.id, model.params.get("num_ctx")) for model in models.values() if model.is_local]


def _can_shard(models: dict[str, Model]) -> bool:
    """Return whether more jobs would help. With batches and local models they would not."""
    return bool(models) and not any(model.batch or model.is_local for model in models.values())
