"""The paper's sections on judges, exclusions, cost and provenance."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version

import pandas as pd

from mirrorlab import __version__
from mirrorlab.config.display import TableLook
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study
from mirrorlab.publishing import provenance, review_tables, shortfalls
from mirrorlab.publishing.document import Block, Heading
from mirrorlab.publishing.history import CLOCKS, describe_history, describe_usage, read_history
from mirrorlab.publishing.numbers import counted, dollars
from mirrorlab.publishing.spend_table import spend_table
from mirrorlab.publishing.table import Cell, tabulate
from mirrorlab.results.stored import Stored
from mirrorlab.sampling.storage.store import STORE, Store
from mirrorlab.stages import report

_LIBRARIES = ["snakemake", "numpy", "scipy", "pandas", "statsmodels"]


def quality_sections(project: Project) -> list[Block]:
    look = project.table_look()
    rows = pd.read_parquet(project.root / "results/spend.parquet")
    spent = spend_table(rows, project.settings.display.labels)
    cost = dollars(rows["cost_usd"].sum())
    stored = int(rows["responses"].sum() - rows["shared"].sum())
    return [
        *_judges(project, look),
        *_shortfalls(project),
        *_exclusions(project, look),
        *_history(project, look),
        Heading("Cost"),
        f"The {counted(stored, 'response')} behind these results cost {cost}.",
        replace(spent, name="spend", whole=True),
        *_provenance(project, look),
    ]


def _judges(project: Project, look: TableLook) -> Iterator[Block]:
    if not (judged := [study for study in project.studies if study.design.judges]):
        return
    yield Heading("Judge quality")
    rows = pd.concat(Stored(study.folder)["by_judge/quality"] for study in judged).query("n > 0")
    if unmeasured := [look.label(s.name) for s in judged if s.name not in set(rows["study"])]:
        yield f"No judge's accuracy was measured in {', '.join(unmeasured)}."
    if len(cases := rows.query("basis == 'check cases'")):
        yield (
            "Each judge was run on cases whose right verdict is known. A † marks what rests on one "
            "that has not passed."
        )
        distinct = cases.drop_duplicates(
            cases.columns.difference(["study", "headline", "standing"])
        )
        keys = ["study"] if distinct.duplicated(["judge", "rubric"]).any() else []
        yield replace(review_tables.quality_table(distinct, look, keys), name="judges", whole=True)
    for study in (study for study in judged if study.design.reviews):
        yield f"{look.label(study.name)}. {review_tables.describe(Stored(study.folder), look)}"


def _shortfalls(project: Project) -> list[Block]:
    paragraphs = shortfalls.describe(Stored(unit.folder) for unit in project.units)
    return [Heading("Limits of the intervals"), *paragraphs] if paragraphs else []


def _exclusions(project: Project, look: TableLook) -> Iterator[Block]:
    yield Heading("Exclusions")
    for study in project.chosen:
        if notes := provenance.describe_exclusions(study.excluded, study.replaced_judge):
            if not study.runs:
                notes.insert(0, "This study was not run.")
            yield " ".join([f"{look.label(study.name)}.", *notes])
    cells: dict[str, Cell] = {
        "Trials": lambda row: f"{row['trials']:,}",
        "Complete": lambda row: f"{row['complete']:,}",
    }
    caption = (
        "Trials in which every outcome is known, and why the others lack one. A missing outcome is "
        "left out of its estimate, and the trial's known outcomes are kept."
    )
    rows = pd.DataFrame(map(_losses, project.studies))
    yield replace(
        tabulate(caption, rows, look, ["study", "reasons"], cells), name="exclusions", whole=True
    )


def _history(project: Project, look: TableLook) -> Iterator[Block]:
    yield Heading("History")
    facts = {look.label(study.name): read_history(study.folder) for study in project.studies}
    frozen = {name: own for name, own in facts.items() if own["freezes"]}
    sentences = describe_usage(project.root)
    if not frozen:
        sentences.append("No study here has a frozen design.")
    elif others := [name for name in facts if name not in frozen]:
        sentences.append(f"These designs were not frozen: {', '.join(others)}.")
    if not any(own["other_samples"] for own in facts.values()):
        sentences.append("No sample is on record as enlarged after results were computed.")
    yield " ".join(sentences)
    for name, own in frozen.items():
        yield " ".join([f"{name}.", *describe_history(own)])
    if frozen:
        yield CLOCKS


def _losses(study: Study) -> dict[str, object]:
    scores = pd.read_parquet(
        study.folder / "scores.parquet", columns=["trial_id", "value", "status"]
    )
    lacking = scores[scores["value"].isna()].drop_duplicates("trial_id")["status"]
    counts = Counter(lacking.replace("ok", "no value").str.replace("_", " ")).most_common()
    reasons = ", ".join(f"{number:,} {status}" for status, number in counts) or "–"
    trials = scores["trial_id"].nunique()
    return {
        "study": study.name,
        "reasons": reasons,
        "trials": trials,
        "complete": trials - len(lacking),
    }


def _models(project: Project, look: TableLook) -> Iterator[Block]:
    models, calls = report.models_and_calls(project.studies)
    entries = map(Store(project.root / STORE).find, calls["model"], calls["key"])
    calls = calls.assign(day=[entry and entry.time.date().isoformat() for entry in entries])
    if models:
        yield provenance.models_table(models, calls, look)
    yield from provenance.describe_particulars(models, look)


def _provenance(project: Project, look: TableLook) -> Iterator[Block]:
    yield Heading("Provenance")
    libraries = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    yield (
        f"This paper was built by mirrorlab {__version__}, with {libraries}. "
        f"{report.describe_edition(project.settings)} The configuration and the stored responses "
        "rebuild every number, with no key and no model."
    )
    local = [look.label(name) for name, model in project.models().items() if model.is_local]
    if local:
        yield f"These ran locally, in llama.cpp: {', '.join(local)}. No model was trained."
    elif project.models():
        yield "Every model was reached through an API, and the workflow trained none."
    yield from _models(project, look)
    rows = pd.DataFrame(
        {"study": study.name, "protocol": study.design.protocol, "digest": study.source.origin()}
        | {"seed": study.source.seed()}
        for study in project.studies
    )
    caption = (
        "Each study's seed, and the digest of its stimuli and design, or of its imported files."
    )
    cells: dict[str, Cell] = {"Seed": lambda row: row["seed"], "Digest": lambda row: row["digest"]}
    yield replace(
        tabulate(caption, rows, look, ["study", "protocol"], cells), name="provenance", whole=True
    )
