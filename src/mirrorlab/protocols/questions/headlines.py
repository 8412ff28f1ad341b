"""What the model profile, and the end of a run, show of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import EACH, Headline, Stored, TableLook, as_number, broken_down, select

from . import views
from .design import Study

_MOST_MEASURES = 2


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    """Yield the first contrast, the first within models, and the first measures over all trials."""
    within = [one for one in study.compared if not study.is_between_models(one.factor)]
    first_ones = within[:1]
    if study.contrasts and study.is_between_models(study.compared[0].factor):
        first_ones.insert(0, study.compared[0])
    for first in first_ones:
        keys = first.model_dump(include={"measure", "factor", "treatment", "control"})
        model = None if study.is_between_models(first.factor) else EACH
        rows = select(views.pooled(study, stored), model=model, **keys)
        arms = f"{look.label(first.treatment)} − {look.label(first.control)}"
        if as_number(first.treatment) is not None:
            arms = f"{look.label(first.factor)} {arms}"
        title = f"{look.label(str(first.measure))}, {arms}"
        if rows["is_share"].all():
            yield Headline(f"{title} (points)", rows, reference=0, scale=100)
        else:
            yield Headline(title, rows, reference=0)
    overall = broken_down(stored["estimates"], views.factors(study), [])
    for measure in list(study.measures)[:_MOST_MEASURES]:
        rows = select(overall, measure=measure)
        if rows["is_share"].all():
            yield Headline(f"{look.label(measure)} (%)", rows, (0, 1), scale=100)
        else:
            yield Headline(look.label(measure), rows)
