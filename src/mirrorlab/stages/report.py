"""A study's or an analysis's account of itself, as report.md and as parts of the paper."""

from collections.abc import Sequence

import pandas as pd

from mirrorlab.config.display import COLUMN_INCHES
from mirrorlab.config.models import Model
from mirrorlab.config.settings import Settings
from mirrorlab.project.registry import DEFAULT
from mirrorlab.project.units import Study, Unit
from mirrorlab.protocol.probe_design import ProbeDesign
from mirrorlab.publishing import missing_outcomes, provenance, review_tables, shortfalls
from mirrorlab.publishing.document import Block, Heading, Picture, to_markdown
from mirrorlab.publishing.history import CLOCKS, describe_history, describe_usage, read_history
from mirrorlab.publishing.robustness import CAPTION as ROBUSTNESS
from mirrorlab.publishing.robustness import describe_robustness
from mirrorlab.publishing.stopping import describe_rule, describe_stops
from mirrorlab.results.files import CALLS
from mirrorlab.results.parquet import read_calls
from mirrorlab.results.stored import Stored
from mirrorlab.stages.marks import mark, marked_judges
from mirrorlab.stages.saved_tables import saved_tables


def write_report(unit: Unit) -> None:
    blocks: list[Block] = [Heading(f"{type(unit).__name__}: {unit.name}"), *description(unit)]
    blocks += [Heading("Design", 2), *methods(unit)]
    if isinstance(unit, Study):
        blocks += [*procedure(unit), describe_edition(unit.settings)]
        blocks += [Heading("History", 2), *_history(unit), *describe_usage(unit.root)]
    blocks += [Heading("Results", 2), *findings(unit)]
    blocks += shortfalls.describe([Stored(unit.folder)])
    blocks += [picture(unit, name) for name in unit.design.figure_names()]
    blocks += saved_tables(unit).values()
    models, calls = models_and_calls(unit.studies)
    blocks.append(Heading("Provenance", 2))
    blocks += provenance.describe_models(models, calls, unit.table_look())
    if isinstance(unit, Study):
        blocks.append(unit.source.describe_origin())
    else:
        blocks.append("A response that several studies share is counted once.")
    (unit.folder / "report.md").write_text(to_markdown(blocks, project="../.."), encoding="utf-8")


def _history(study: Study) -> list[str]:
    facts = read_history(study.folder)
    if facts["freezes"]:
        return [*describe_history(facts), CLOCKS]
    return ["The design was not frozen.", *describe_history(facts)]


def brief_history(study: Study) -> list[str]:
    """Return the paragraphs for a paper's methods. A study with nothing to tell has none."""
    return list(describe_history(read_history(study.folder), briefly=True))


def describe_edition(settings: Settings) -> str:
    return f"Any bundled stimuli and presets are those of mirrorlab's edition {settings.edition}."


def description(unit: Unit) -> list[str]:
    return list(filter(None, map(str.strip, unit.design.description.split("\n\n"))))


def methods(unit: Unit) -> list[str]:
    return list(unit.protocol.hook("report", "methods")(unit.design, unit.table_look()))


def findings(unit: Unit, briefly: bool = False) -> list[str]:
    """Return the paragraphs on the results, after any warning about a judge."""
    return [*filter(None, [warning(unit)]), *bare_findings(unit, briefly)]


def warning(unit: Unit) -> str:
    return mark(marked_judges(unit), unit.table_look())


def bare_findings(unit: Unit, briefly: bool = False) -> list[str]:
    design, stored, look = unit.design, Stored(unit.folder), unit.table_look()
    own = unit.protocol.hook("report", "brief_findings")(design, stored, look) if briefly else None
    if own is None:
        own = unit.protocol.hook("report", "findings")(design, stored, look)
    checks = describe_robustness(stored["robustness"], look, briefly)
    missing = missing_outcomes.describe(stored, look, unit.factor_names)
    return [*own, *describe_stops(stored["looks"], look), *checks, *missing]


def main_figures(unit: Unit) -> list[str]:
    """Return the names of the figures that the protocol holds to be its main ones."""
    names, declared = unit.design.figure_names(), unit.protocol.hook("report", "MAIN_FIGURES")
    main = names[:1] if declared is None else [name for name in declared if name in names]
    if isinstance(unit.design, ProbeDesign) and unit.design.extra_wordings:
        main += unit.design.check_figures()
    return main


def picture(unit: Unit, name: str) -> Picture:
    captions = {"robustness": ROBUSTNESS} | DEFAULT.hook("report", "captions")(unit.design)
    captions |= unit.protocol.hook("report", "captions")(unit.design)
    usual = captions.get(name) or captions.get(name.split("-")[0], name)
    caption = unit.settings.display.caption(unit.name, name) or usual
    is_narrow = unit.figure_look(name).width <= COLUMN_INCHES * 1.1
    return Picture(caption, unit.figure_files(name), f"{unit.name}/{name}", 1 if is_narrow else 2)


def procedure(study: Study, with_checks: bool = True) -> list[str]:
    """Return the paragraphs on how the study was sampled and judged, and what it left out."""
    design, look, stored = study.design, study.table_look(), Stored(study.folder)
    if design.imported:
        paragraphs = [provenance.describe_import(design.imported)]
    else:
        paragraphs = [provenance.describe_sampling(design, study.speakers(), look)]
    if isinstance(design, ProbeDesign) and design.stop_early:
        paragraphs.append(describe_rule(design.samples, len(design.confirmatory())))
    paragraphs += design.cautions()
    paragraphs += study.protocol.hook("report", "judging")(design, stored, look)
    files = [study.folder / f"{name}.parquet" for name in CALLS]
    paragraphs += provenance.describe_notes(read_calls(files, ["model", "key", "notes"]), look)
    if with_checks:
        quality = stored["by_judge/quality"]
        paragraphs += review_tables.describe_checks(quality, design.rubrics(), look)
    paragraphs += review_tables.describe_imported(stored["by_judge/quality"], look)
    if design.reviews:
        paragraphs.append(review_tables.describe(stored, look))
    return paragraphs + provenance.describe_exclusions(study.excluded, study.replaced_judge)


def models_and_calls(studies: Sequence[Study]) -> tuple[dict[str, Model], pd.DataFrame]:
    """Return the models that the studies called, and the stored responses behind those calls."""
    models: dict[str, Model] = {}
    files = []
    for study in studies:
        models |= study.speakers() | study.judges()
        files += [study.folder / f"{name}.parquet" for name in CALLS]
    return models, provenance.distinct(read_calls(files, provenance.CALL_FIELDS))
