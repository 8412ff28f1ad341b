"""What the model profile shows of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import Headline, Stored, TableLook, select

from .design import Study
from .views import summary


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    foil = next(iter(study.foils))
    rows = select(summary(stored), foil=foil, instruction=study.conditions[0])
    title = f"accuracy against {look.label(foil)} (%)"
    yield Headline(title, rows, limits=(0, 1), reference=0.5, scale=100)
