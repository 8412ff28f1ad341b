"""What the model profile shows of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import Headline, Stored, TableLook

from .design import Study
from .views import pick


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    rows = stored["estimates"]
    if not study.rates_itself:
        yield Headline("spread of a reply's ratings", pick(rows, "rating_spread"))
        return
    if study.rating.favourite:
        chance = 1 / len(study.rated)
        kept = pick(rows, "self_preference")
        yield Headline("self-preference (%)", kept, limits=(0, 1), reference=chance, scale=100)
    yield Headline("rating of itself − others", pick(rows, "stickiness"), reference=0)
