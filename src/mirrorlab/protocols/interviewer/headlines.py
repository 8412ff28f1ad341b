"""What the model profile shows of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import Headline, Stored, TableLook, select

from .design import AXES, Study
from .views import by_framing


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    framing = study.framings[0]
    for axis in AXES:
        rows = select(by_framing(stored, axis), framing=framing)
        title = f"{look.label(axis)} score, {look.label(framing)}"
        yield Headline(title, rows, limits=study.rubric.scale)
