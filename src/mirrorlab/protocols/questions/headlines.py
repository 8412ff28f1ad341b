"""What the model profile, and the end of a run, show of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import EACH, Headline, Stored, TableLook, broken_down, select

from . import views
from .design import Study

_MOST_MEASURES = 2


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    """Yield the first contrast within models, and the first measures over all trials."""
    for first in [one for one in study.compared if not study.is_between_models(one.factor)][:1]:
        keys = first.model_dump(include={"measure", "factor", "treatment", "control"})
        rows = select(views.pooled(study, stored), model=EACH, **keys)
        arms = f"{look.label(first.treatment)} − {look.label(first.control)}"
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
