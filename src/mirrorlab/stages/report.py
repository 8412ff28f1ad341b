"""A study's or an analysis's account of itself, as report.md and as parts of the paper."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mirrorlab.config.display import TableLook
from mirrorlab.config.models import Model
from mirrorlab.config.settings import StudySettings
from mirrorlab.digest import digest
from mirrorlab.project.units import Analysis, Study, Unit
from mirrorlab.publishing import missing_outcomes, provenance, review_tables
from mirrorlab.publishing.document import Block, Heading, Picture, to_markdown
from mirrorlab.results.parquet import read_calls
from mirrorlab.results.stored import Stored
from mirrorlab.stages.marks import mark, weak_judges
from mirrorlab.stages.tables import make_table


def write_report(unit: Unit, path: Path) -> None:
    path.write_text(to_markdown(section(unit), project="../.."), encoding="utf-8")


def section(unit: Unit) -> list[Block]:
    title = Heading(f"{type(unit).__name__}: {unit.name}")
    if isinstance(unit, Study) and not unit.runs:
        return [title, "This study was not run.", *provenance.describe_exclusions(unit.excluded)]
    design = unit.design
    return [
        title,
        *description(unit),
        Heading("Design", 2),
        *prose(unit, "methods", unit.table_look()),
        *(procedure(unit) if isinstance(unit, Study) else []),
        Heading("Results", 2),
        *findings(unit),
        *(picture(unit, name) for name in design.figure_names()),
        *(make_table(unit, name) for name in unit.table_names()),
        Heading("Provenance", 2),
        *_provenance(unit),
    ]


def prose(unit: Unit, name: str, *arguments: Any) -> Any:
    has_prose = unit.protocol.has("report")
    return unit.protocol.get("report", name)(unit.design, *arguments) if has_prose else {}


def description(unit: Unit) -> list[str]:
    return list(filter(str.strip, unit.design.description.split("\n\n")))


def findings(unit: Unit, briefly: bool = False) -> list[str]:
    brief = briefly and unit.protocol.defines("report", "brief_findings")
    design, stored, look = unit.design, Stored(unit.folder), unit.table_look()
    return [
        *filter(None, [mark(weak_judges(unit), look)]),
        *prose(unit, "brief_findings" if brief else "findings", stored, look),
        *missing_outcomes.describe(stored, look, [*design.factors(), *design.item_factors()]),
    ]


def picture(unit: Unit, name: str) -> Picture:
    return Picture(prose(unit, "captions").get(name.split("-")[0], name), unit.figure_files(name))


def procedure(study: Study, with_checks: bool = True) -> list[str]:
    design, look = study.design, study.table_look()
    stored = Stored(study.folder)
    checks = review_tables.describe_checks(stored["by_judge/quality"], design.rubrics(), look)
    if study.protocol.defines("report", "judging"):
        judging = study.protocol.get("report", "judging")(design, stored, look)
    else:
        agreement = stored["by_judge/agreement"]
        measured = stored["by_judge/review"]["n"].any() or checks
        judging = provenance.describe_judges(
            design.judges, design.combine, agreement, look, bool(measured)
        )
    return [
        provenance.describe_import(design.imported)
        if design.imported
        else provenance.describe_sampling(design, study.speakers(), look),
        *design.cautions(),
        *judging,
        *checks * with_checks,
        *([review_tables.describe(stored, look)] if design.reviews else []),
        *provenance.describe_exclusions(study.excluded, study.replaced_judge),
    ]


def _provenance(unit: Unit) -> list[str]:
    if isinstance(unit, Study):
        return [*describe_models([unit], unit.table_look()), describe_origin(unit)]
    assert isinstance(unit, Analysis)
    shared = "A response that several studies share is counted once."
    return [*describe_models(unit.members, unit.table_look()), shared]


def describe_models(studies: Sequence[Study], look: TableLook) -> list[str]:
    models: dict[str, Model] = {}
    files = []
    for study in studies:
        models |= study.speakers() | study.judges()
        files += [study.folder / f"{name}.parquet" for name in ("trials", "labels", "checks")]
    calls = provenance.distinct(read_calls(files, provenance.CALL_FIELDS))
    return provenance.describe_models(models, calls, look)


def describe_origin(study: Study) -> str:
    if study.design.imported:
        return f"The imported files have the digest {origin(study)}."
    return (
        f"The seed is {study.design.seed}. The stimuli and design have the digest {origin(study)}."
    )


def origin(study: Study) -> str:
    """The digest of the imported files, or else of the stimuli and the design."""
    if study.design.imported:
        return study.design.imported.digest[:12]
    return digest(study.design.model_dump(mode="json", exclude=set(StudySettings.model_fields)))[
        :12
    ]
