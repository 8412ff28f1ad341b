"""The sheets in data/labels/, on which people have labelled answers."""

from collections.abc import Iterator
from pathlib import Path

from mirrorlab.config.base import Strict
from mirrorlab.config.files import files_below
from mirrorlab.config.formats import Rows
from mirrorlab.config.records import placed_records

LABELS = Path("data/labels")
_ALIASES = dict.fromkeys(["labeler", "annotator", "rater"], "labeller")


class Review(Strict):
    id: str
    label: str
    labeller: str
    """Who gave the label: as the column `labeller` says, or else the name of the sheet."""
    place: str
    """The file and row, from the project's folder."""


def sheets(project: Path) -> Iterator[Path]:
    return (path for path in files_below(project / LABELS) if path.suffix != ".md")


def sheet_rows(path: Path, project: Path) -> Rows:
    """Yield each row's place, and its id, its study, its labeller and any label."""
    sheet = path.relative_to(project / LABELS).as_posix()
    rows = placed_records(path, ["id", "study"], [], _ALIASES, ["label"], project, ["labeller"])
    for place, row in rows:
        yield place, row | {"labeller": str(row.get("labeller", sheet))}


def read_reviews(project: Path) -> Iterator[tuple[str, Review]]:
    """Yield the study that each labelled row names, and the row. Other rows are passed over."""
    for path in sheets(project):
        for place, row in sheet_rows(path, project):
            if "label" in row:
                said = {name: str(row[name]) for name in ("label", "labeller")}
                review = Review(id=str(row["id"]).lower(), place=place, **said)
                yield str(row["study"]), review
