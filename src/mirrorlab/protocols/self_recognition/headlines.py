"""What the model profile shows of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import Headline, Stored, TableLook, select

from .design import Study
from .views import by_dataset, main_scoring


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    """Yield the first two measures, on the first dataset."""
    dataset = next(iter(study.datasets))
    for measure in study.measures[:2]:
        rows = select(main_scoring(by_dataset(stored, measure)), dataset=dataset)
        title = f"{look.label(measure).lower()}, {look.label(dataset)}"
        yield Headline(title, rows, limits=(0, 1), reference=0.5)
