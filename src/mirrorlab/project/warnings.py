"""What a configuration allows, but its author may not mean."""

from collections.abc import Iterator

from mirrorlab.config.reviews import read_reviews
from mirrorlab.errors import suggest
from mirrorlab.project.frozen import FROZEN, frozen_studies
from mirrorlab.project.project import Project
from mirrorlab.sampling.retirement import is_retired, last_day
from mirrorlab.sampling.storage.pending import PendingBatches
from mirrorlab.sampling.storage.store import STORE


def warnings(project: Project) -> Iterator[str]:
    """Yield what is allowed, but may not be meant."""
    settings = project.settings
    for study in project.chosen:
        if not study.runs:
            yield f"study '{study.name}' is not run, since it needs a skipped model."
        elif study.replaced_judge:
            yield f"study '{study.name}' now rests on the judge '{study.design.judges[0]}'."
        for note in [*study.design.cautions(), *study.source.notes()]:
            yield f"study '{study.name}': {note}"
    for analysis in project.analyses:
        yield from (f"analysis '{analysis.name}': {note}" for note in analysis.design.cautions())
    for name, model in project.models().items():
        if model.is_placeholder:
            yield f"model '{name}' is one that you must supply. Set models.{name}.id, or its skip."
        elif is_retired(model):
            yield (
                f"{model.id} was retired on {last_day(model)}. Stored responses still replay, and "
                f"a run that needs more stops. To go on without it, set models.{name}.skip."
            )
    known = {name.casefold() for name in settings.studies}
    for name in sorted({n for n, _ in read_reviews(project.root) if n.casefold() not in known}):
        yield f"data/labels/ has labels for '{name}', which is no study here, so they are not used."
    for name in frozen_studies(project.root):
        if name not in settings.studies:
            yield f"{FROZEN}/{name}.json is of no study here. If you renamed one, rename this too."
    if waiting := PendingBatches(project.root / STORE).all():
        yield (
            f"batches that are not collected yet: {len(waiting)}. A run collects those that it "
            "needs, and `mirrorlab collect` collects all. Providers delete results after a month."
        )
    # No error, since an override may have narrowed a study's levels.
    units = map(project.unit, [*settings.studies, *settings.analyses])
    words = {word for unit in units for word in unit.design.words()} | {
        *settings.models,
        *settings.studies,
        *settings.analyses,
    }
    display = settings.display
    for look in (display, *display.figures.values(), *display.tables.values()):
        for word in sorted({*look.labels, *look.order, *getattr(look, "colors", ())} - words):
            yield f"display names '{word}', which no study has. {suggest(word, sorted(words))}"
