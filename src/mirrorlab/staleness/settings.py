"""Which of a study's settings each stage reads."""

from pydantic import BaseModel

from mirrorlab.config.base import FirstRead
from mirrorlab.errors import UserError, suggest

_STAGES = [
    *("sample", "classify", "score", "export", "statistics"),
    *("table", "figure", "profile", "report", "plan"),
]
"""A stage depends on the settings that it, or one before it, is first to read."""


def read_later(design: BaseModel, stage: str) -> set[str]:
    """Return the keys that only the stages after this one read."""
    later = set()
    for key, field in type(design).model_fields.items():
        for mark in field.metadata:
            if not isinstance(mark, FirstRead):
                continue
            if mark.stage not in _STAGES:
                hint = suggest(mark.stage, _STAGES)
                raise UserError(f"FirstRead on '{key}' names no stage: '{mark.stage}'. {hint}")
            if _STAGES.index(mark.stage) > _STAGES.index(stage):
                later.add(key)
    return later
