"""A table, and its three files."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing import escaping

Cell = Callable[[Any], str]
"""Writes one cell, given its row as a mapping."""


@dataclass(frozen=True)
class Table:
    caption: str
    data: pd.DataFrame
    """For the CSV: the names of the configuration, and numbers in full."""
    header: list[str]
    rows: list[list[str]]
    text_columns: int
    """How many columns, from the left, hold words. The others are set flush right."""

    def markdown(self) -> str:
        rules = ["---" if i < self.text_columns else "--:" for i in range(len(self.header))]
        cells = [list(map(escaping.markdown, row)) for row in (self.header, *self.rows)]
        lines = [f"| {' | '.join(row)} |" for row in (cells[0], rules, *cells[1:])]
        return "\n".join([escaping.markdown(self.caption), "", *lines])

    def latex(self) -> str:
        """Needs the booktabs package."""
        columns = "l" * self.text_columns + "r" * (len(self.header) - self.text_columns)
        head, *body = (
            " & ".join(map(escaping.latex, r)) + r" \\" for r in (self.header, *self.rows)
        )
        return "\n".join(
            [
                r"\begin{table}",
                rf"\caption{{{escaping.latex(self.caption)}}}",
                r"\centering\small",
                rf"\begin{{tabular}}{{{columns}}}",
                *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
                r"\end{tabular}",
                r"\end{table}",
            ]
        )

    def write(self, csv: Path, markdown: Path, latex: Path) -> None:
        escaping.write_csv(self.data, csv)
        markdown.write_text(self.markdown() + "\n", encoding="utf-8")
        latex.write_text(self.latex() + "\n", encoding="utf-8")


def tabulate(
    caption: str,
    frame: pd.DataFrame,
    look: TableLook,
    keys: list[str],
    cells: Mapping[str, Cell],
) -> Table:
    """A table ordered by the `keys` columns, in which a null key reads "All" and comes last."""

    def rank(column: pd.Series) -> pd.Series:
        return column.map({name: i for i, name in enumerate(look.arrange(column.dropna()))})

    frame = frame.sort_values(keys, key=rank, kind="stable").reset_index(drop=True)
    rows = [
        ["All" if pd.isna(row[key]) else look.label(row[key]) for key in keys]
        + [cell(row) for cell in cells.values()]
        for row in frame.to_dict("records")
    ]
    header = [look.labels.get(key, key.replace("_", " ").capitalize()) for key in keys]
    return Table(caption, frame, [*header, *cells], rows, len(keys))
