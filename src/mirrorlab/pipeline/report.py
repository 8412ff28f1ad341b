"""A study's account of itself, as report.md and as a section of the paper."""

from pathlib import Path
from typing import Any

from mirrorlab.config.settings import StudySettings
from mirrorlab.digest import digest
from mirrorlab.pipeline.project import Study
from mirrorlab.pipeline.table import make_table
from mirrorlab.publishing import provenance
from mirrorlab.publishing.document import Block, Heading, Picture, to_markdown
from mirrorlab.stats.results import Stored


def write_report(study: Study, path: Path) -> None:
    path.write_text(to_markdown(section(study), project="../.."), encoding="utf-8")


def section(study: Study) -> list[Block]:
    title = Heading(f"Study: {study.name}")
    exclusions = provenance.describe_exclusions(study.excluded)
    if not study.runs:
        return [title, "This study was not run.", *exclusions]

    def prose(name: str, *arguments: Any) -> Any:
        has_prose = study.protocol.has("report")
        return study.protocol.get("report", name)(design, *arguments) if has_prose else {}

    design, stored, look = study.design, Stored(study.folder), study.table_look()
    captions = prose("captions")
    calls = provenance.distinct_calls(stored["trials"], stored["labels"])
    stimuli = digest(design.model_dump(mode="json", exclude=set(StudySettings.model_fields)))
    return [
        title,
        *filter(str.strip, design.description.split("\n\n")),
        Heading("Design", 2),
        *prose("methods", look),
        *provenance.describe_judges(
            design.judges, design.combine, stored["by_judge/agreement"], look
        ),
        *exclusions,
        Heading("Results", 2),
        *prose("findings", stored, look),
        *(Picture(captions.get(n, n), study.figure_files(n)) for n in design.figure_names()),
        *(make_table(study, name) for name in design.table_names()),
        Heading("Provenance", 2),
        *provenance.describe_models(study.speakers() | study.judges(), calls, look),
        f"The seed is {design.seed}. The stimuli and design have the digest {stimuli[:12]}.",
    ]
