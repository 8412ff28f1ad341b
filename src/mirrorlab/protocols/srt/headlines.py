"""What the model profile shows of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import Headline, Stored, TableLook

from .design import Study
from .scale import HIGHEST_TOTAL, MEASURED
from .views import headline


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    rows = headline(study, stored, look, "total")
    yield Headline("rated total", rows[rows["provenance"].isin(MEASURED)], (0, HIGHEST_TOTAL))
