"""What the model profile shows of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import Headline, Stored, TableLook

from .design import Study
from .views import summary


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    foil, rows = next(iter(study.foils)), summary(stored)
    own = rows[(rows["foil"] == foil) & (rows["instruction"] == study.conditions[0])]
    yield Headline(f"accuracy against {look.label(foil)} (%)", own, (0, 1), 0.5, 100)
