"""The rows that tables, figures and the report share."""

import pandas as pd

from mirrorlab.protocol import EACH, Stored, select


def by_framing(stored: Stored, *measures: str) -> pd.DataFrame:
    """Return the estimates for each framing, pooled over passages."""
    return select(stored["estimates"], measure=measures, framing=EACH, passage=None)
