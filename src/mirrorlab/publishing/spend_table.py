"""The table of what each study's responses cost."""

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing.numbers import dollars
from mirrorlab.publishing.table import Cell, Table, tabulate

COUNTS = {
    "responses": "Responses",
    "shared": "Shared",
    "input_tokens": "Tokens in",
    "cache_read_tokens": "Of those, cached",
    "output_tokens": "Tokens out",
}


def spend_table(rows: pd.DataFrame, labels: dict[str, str]) -> Table:
    def count(name: str) -> Cell:
        return lambda row: f"{row[name]:,}"

    caption = (
        f"What the responses behind these results cost: {dollars(rows['cost_usd'].sum())} in all. "
        "One that an earlier study shares is charged to that study."
    )
    cells = {head: count(name) for name, head in COUNTS.items()}
    cells["Cost"] = lambda row: dollars(row["cost_usd"])
    return tabulate(caption, rows, TableLook(labels=labels), ["study", "model"], cells)
