"""What the model profile shows of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import Headline, Stored, TableLook, select

from .design import Study
from .scale import HIGHEST_TOTAL, MEASURED
from .views import headline


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    rows = select(headline(study, stored, look, "total"), provenance=MEASURED)
    yield Headline("rated total", rows, limits=(0, HIGHEST_TOTAL))
