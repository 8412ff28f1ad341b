"""What the model profile shows of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import Headline, Stored, TableLook

from .design import AXES, Study
from .views import by_framing


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    framing = study.framings[0]
    for axis in AXES:
        rows = by_framing(stored, axis)
        title = f"{look.label(axis)} score, {look.label(framing)}"
        yield Headline(title, rows[rows["framing"] == framing], study.rubric.scale)
