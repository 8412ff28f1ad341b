"""What the model profile, and the end of a run, show of a study."""

from collections.abc import Iterator

import pandas as pd

from mirrorlab.protocol import Design, Headline, Stored, TableLook
from mirrorlab.protocol.default._estimates import broadest, in_percent

_MOST_MEASURES = 3


def headlines(study: Design, stored: Stored, look: TableLook) -> Iterator[Headline]:
    """Yield the first measures over all trials or, where no row pools them, in the first cell."""
    estimates = in_percent(study, stored, look)
    for measure in estimates["measure"].unique()[:_MOST_MEASURES]:
        rows = broadest(estimates[estimates["measure"] == measure], 1).drop_duplicates("model")
        title, cell = look.label(measure), rows["cell"].iloc[0]
        if pd.notna(cell):
            title += f", {cell}"
        if rows["is_rate"].all():
            yield Headline(f"{title} (%)", rows, (0, 100))
        else:
            yield Headline(title, rows)
