"""Reading the sheets on which people have rated answers."""

import unicodedata
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo

from mirrorlab.protocol import (
    IMPORTED,
    Strict,
    Text,
    UserError,
    as_list,
    as_number,
    blaming,
    files_of,
    placed_records,
    shown,
)

from .scale import POINTS


class Rating(Strict):
    answer_id: Text
    rater: Text
    score: int = Field(ge=POINTS[0], le=POINTS[-1])
    rationale: str = ""


def _from_sheets(given: Any, info: ValidationInfo) -> Any:
    """Each entry is a sheet's path, or one rating."""
    rows: list[Any] = []
    with blaming():
        for entry in as_list(given or []):
            rows += _sheet(files_of(info).find(entry)) if isinstance(entry, str) else [entry]
    return rows


Ratings = Annotated[list[Rating], BeforeValidator(_from_sheets)]


def _sheet(path: Path) -> list[dict[str, Any]]:
    """A row without a score is not rated yet. A sheet that names no rater is named after one."""
    records = placed_records(path, ["answer_id"], ["rater", "score", "rationale"])
    if not (rows := [(place, row) for place, row in records if "score" in row]):
        raise UserError(f"{shown(path)} holds no score. Fill in the column 'score'.")
    is_named = any("rater" in row for _, row in rows)
    for place, row in rows:
        # A spreadsheet may write 2 as 2.0 or 2,00, and a Chinese keyboard gives full-width digits.
        score = as_number(unicodedata.normalize("NFKC", str(row["score"])))
        if score is None or score not in POINTS:
            raise UserError(f"{place}: the score is {row['score']!r}. Give 0, 1, 2 or 3.")
        if is_named and "rater" not in row:
            raise UserError(f"{place}: name the rater in every row with a score, or in none.")
        row |= {"score": int(score), "answer_id": str(row["answer_id"]).lower()}
        row["rater"] = " ".join(str(row.get("rater", path.stem)).split())
    return [row for _, row in rows]


def require_unambiguous(ratings: list[Rating], reserved: list[str]) -> None:
    seen, spellings = set(), dict[str, str]()
    for one in ratings:
        if one.rater in (IMPORTED, *reserved):
            raise ValueError(f"the name '{one.rater}' is kept for imported ratings. Use another.")
        if (first := spellings.setdefault(one.rater.casefold(), one.rater)) != one.rater:
            raise ValueError(f"the raters '{first}' and '{one.rater}' differ only in case.")
        if (one.rater, one.answer_id) in seen:
            raise ValueError(f"{one.rater} rates the answer {one.answer_id} twice. Remove one.")
        seen.add((one.rater, one.answer_id))
