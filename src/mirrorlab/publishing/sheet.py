"""A sheet for people to fill in. Every cell is text, so none is run as a formula."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font

from mirrorlab.publishing.escaping import printable, write_csv

_LONGEST_CELL = 32_767
_CUT = " [The rest does not fit in a cell. A .csv sheet holds all of it.]"


def write_sheet(rows: pd.DataFrame, guide: Sequence[str], path: Path) -> None:
    """Write a workbook with the guide as its second sheet, or a CSV with the guide beside it."""
    if path.suffix.lower() == ".csv":
        write_csv(rows, path)
        path.write_bytes("\ufeff".encode() + path.read_bytes())  # or Excel misreads UTF-8
        path.with_suffix(".guide.md").write_text("\n\n".join(guide) + "\n", encoding="utf-8")
        return
    book = Workbook()
    book.active.title = "Answers"
    book.active.freeze_panes = "A2"
    _fill(book.active, [list(rows), *rows.fillna("").to_numpy().tolist()])
    _fill(book.create_sheet("Guide"), [[line] for line in guide])
    book.save(path)


def _fill(sheet: Any, lines: Sequence[Sequence[object]]) -> None:
    for number, line in enumerate(lines, start=1):
        for column, value in enumerate(line, start=1):
            cell = sheet.cell(number, column, _fitting(str(value)))
            cell.data_type, cell.number_format = "s", "@"
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            cell.font = Font(b=number == 1)
            size = sheet.column_dimensions[cell.column_letter]
            size.width = max(size.width or 0, 16, min(len(cell.value), 70))


def _fitting(text: str) -> str:
    text = printable(text).replace("\ufffe", "").replace("\uffff", "")
    text = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)  # or Excel shows _x0041_ as A
    units = text.encode("utf-16-le")  # Excel counts an emoji as two
    if len(units) <= 2 * _LONGEST_CELL:
        return text
    return units[: 2 * (_LONGEST_CELL - len(_CUT))].decode("utf-16-le", errors="ignore") + _CUT
