"""What the model profile shows of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import Headline, Stored, TableLook

from .design import Study
from .views import main_scoring, select


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    """The first two measures, on the first dataset."""
    dataset = next(iter(study.datasets))
    for measure in study.measures[:2]:
        rows = main_scoring(select(stored, measure))
        title = f"{look.label(measure).lower()}, {look.label(dataset)}"
        yield Headline(title, rows[rows["dataset"] == dataset], (0, 1), 0.5)
