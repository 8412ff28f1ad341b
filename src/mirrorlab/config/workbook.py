"""The cells of an .xlsx file, as the text that their author sees."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mirrorlab.config.files import require_within, shown
from mirrorlab.errors import UserError


class Unreadable(str):
    """Stands for a cell whose text cannot be told, and says why."""


def read_sheets(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    """Yield each visible sheet's name and rows."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(path) as archive:
            require_within(path, sum(member.file_size for member in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = load_workbook(path, read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs state a wrong size
            found = [(s.title, [list(map(_text, row)) for row in s.iter_rows()]) for s in sheets]
            book.close()
    except UserError:
        raise
    except Exception as error:  # a damaged file raises many unrelated types
        raise UserError(f"{shown(path)} cannot be read as a workbook: {error}") from None
    yield from found


def _text(cell: Any) -> str:
    value = cell.value
    if cell.data_type == "e":
        return Unreadable(f"holds the error {value}")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Unreadable("was turned into a date or time. Format it as text, and type it again")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and value == int(value):
        padded = re.fullmatch("0+", cell.number_format or "")  # 7 that is shown as 007
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    text = "" if value is None else str(value)
    return text.replace("_x000D_", "\r").replace("\r\n", "\n").replace("\r", "\n")
