"""The sheets in data/labels/, on which people have labelled answers."""

from collections.abc import Iterator
from pathlib import Path

from mirrorlab.config.base import Strict
from mirrorlab.config.records import placed_records

LABELS = Path("data/labels")


class Review(Strict):
    id: str
    label: str
    place: str


def read_reviews(project: Path) -> Iterator[tuple[str, Review]]:
    """Each labelled row, after the study that it names. A row without a label is passed over."""
    for path in sorted((project / LABELS).rglob("*")):
        # Spreadsheet programs keep such files beside one that is open.
        if path.is_file() and not path.name.startswith((".", "~$")) and path.suffix != ".md":
            for place, row in placed_records(path, ["id", "study"], may_be_blank=["label"]):
                if "label" in row:
                    name, label = str(row["id"]).lower(), str(row["label"])
                    yield str(row["study"]), Review(id=name, label=label, place=place)
