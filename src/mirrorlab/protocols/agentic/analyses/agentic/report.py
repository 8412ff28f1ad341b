"""The analysis in words."""

from mirrorlab.protocol import TableLook

from ...report import (
    MAIN_FIGURES,
    MAIN_TABLES,
    captions,
    describe_levels,
    describe_statistics,
    findings,
)
from .design import Analysis

__all__ = ["MAIN_FIGURES", "MAIN_TABLES", "captions", "findings", "methods"]


def methods(design: Analysis, look: TableLook) -> list[str]:
    judges = [judge for study in design.members.values() for judge in study.judges]
    return [
        f"This pools the trials of {', '.join(design.members)}. Between them, the factors were "
        f"{describe_levels(design, look)}. A row that pools over a factor holds whichever of its "
        "levels were run, so compare rates only within a condition; the tests do.",
        describe_statistics(design, judges),
    ]
