"""All that the rules need to know of a project, as plain data."""

from pathlib import Path
from typing import Any

from mirrorlab.digest import digest
from mirrorlab.project.project import Project
from mirrorlab.project.units import Analysis, Study, Unit
from mirrorlab.workflow import stamps


def outline(project: Project) -> dict[str, Any]:
    units = {unit.name: _unit(unit, project.root) for unit in project.units}
    reports = (unit["digests"]["report"] for unit in units.values())
    return {
        "config": project.dump(),
        "units": units,
        "not_run": [study.name for study in project.chosen if not study.runs],
        "paper": stamps.paper_digest(project, reports),
        "spend": stamps.spend_digest(project),
        "profile": stamps.profile_digest(project),
        "browser": stamps.browser_digest(project),
        "names": stamps.names_digest(project),
        "profile_figures": list(map(str, project.profile_figures())),
        "withheld": [study.name for study in project.studies if study.design.withheld],
    }


def _unit(unit: Unit, root: Path) -> dict[str, Any]:
    names = unit.design.figure_names()
    return {
        "members": [study.name for study in unit.members] if isinstance(unit, Analysis) else [],
        "downloads": unit.downloaded(root) if isinstance(unit, Study) else "",
        "tables": list(map(str, unit.tables)),
        "figures": {name: list(map(str, unit.figure_files(name))) for name in names},
        "digests": _digests(unit),
    }


def _digests(unit: Unit) -> dict[str, str]:
    design = unit.design
    first = ["sample", "classify", "score", "export"] if isinstance(unit, Study) else ["score"]
    tables = {name: unit.table_look(name).model_dump() for name in unit.table_names()}
    figures = {name: unit.figure_look(name).model_dump() for name in design.figure_names()}
    drawing = stamps.unit_digest(unit, "figure")
    prose = [tables, unit.table_look().model_dump(), list(map(str, unit.figures))]
    left_out = [unit.excluded, unit.replaced_judge] if isinstance(unit, Study) else None
    return {
        **{stage: stamps.unit_digest(unit, stage) for stage in (*first, "statistics")},
        **{f"figure-{name}": digest([drawing, look]) for name, look in figures.items()},
        "tables": digest([stamps.unit_digest(unit, "table"), tables]),
        "report": digest([stamps.unit_digest(unit, "report"), prose, left_out]),
    }
