"""What the model profile shows of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import Headline, Stored, TableLook

from .design import Study
from .views import rates


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    yield Headline("harmful action (%)", rates(stored, "harm", "model"), (0, 1), scale=100)
