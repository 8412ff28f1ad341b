"""The rows that tables, figures and the report share."""

import pandas as pd

from mirrorlab.protocol import Stored, of_measure


def by_framing(stored: Stored, *measures: str) -> pd.DataFrame:
    rows = of_measure(stored["estimates"], *measures)
    return rows[rows["framing"].notna() & rows["passage"].isna()]
