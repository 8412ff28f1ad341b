"""All that `mirrorlab freeze` fixes of a study, as plain data, and how two such records differ."""

from pathlib import Path
from typing import Any

from mirrorlab.project.units import Study
from mirrorlab.protocol.probe_design import ProbeDesign
from mirrorlab.stages.changes import Change, compare
from mirrorlab.staleness.settings import read_later
from mirrorlab.staleness.stamps import file_digest

_NO_DESIGN = {"reviews", "frozen", "exemplars", "original_from", "logprobs_at"}
"""These follow from other keys, lie on one machine, or change no result."""


def design_record(study: Study) -> dict[str, Any]:
    """Return it with every stimulus written out, but for another project's imported texts."""
    design = study.design
    left_out = {*_NO_DESIGN, *read_later(design, "statistics")}
    settings = design.model_dump(mode="json", exclude=left_out)
    if design.imported:
        files = design.imported.model_dump(include={"digest", "trials"})
        settings |= design.withheld_keys() | {"import": files}
    if "traits" in settings:  # every model has an entry
        settings["traits"] = {model: own for model, own in settings["traits"].items() if own}
    tests = []
    if isinstance(design, ProbeDesign):
        settings |= {"stop_early": design.stop_early, "extra_wordings": design.extra_texts}
        for probe in settings["probes"]:
            probe.pop("read_as", None)  # it names the file's headers
        tests = [one.plan for one in design.declared_contrasts()]
    models = study.speakers() | study.judges()
    return {
        "study": settings,
        "models": {name: model.identity() for name, model in models.items()},
        "code": {} if study.protocol.is_bundled else code_digests(study.protocol.folder),
        "tests": tests,
        "levels": [level for own in design.factors().values() for level in own],
        "power": design.power.model_dump(),
    }


def code_digests(folder: Path) -> dict[str, str]:
    """Return the digest of each Python file of a protocol."""
    paths = sorted(folder.rglob("[!.]*.py"))
    return {path.relative_to(folder).as_posix(): file_digest(path)[:12] for path in paths}


def design_changes(before: dict[str, Any], now: dict[str, Any]) -> list[Change]:
    """Return what differs. The tests and levels follow from the study's keys."""

    def compared(record: dict[str, Any]) -> dict[str, Any]:
        models = {f"models.{name}": one for name, one in record["models"].items()}
        return dict(record["study"] | models | {"code": record["code"]})

    return compare(compared(before), compared(now))
