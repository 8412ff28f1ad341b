"""Applying `--config KEY=VALUE` to the merged files."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from mirrorlab.config.base import keys_of
from mirrorlab.config.settings import Settings
from mirrorlab.config.sources import Sources
from mirrorlab.config.yaml_text import Unquoted
from mirrorlab.errors import UserError, suggest


def apply_overrides(
    sources: Sources, overrides: Mapping[str, Any], kinds: Mapping[str, type[BaseModel]]
) -> None:
    """Set each top-level key, and give any other to the chosen studies that have it.

    `kinds` holds each study's settings class.
    """
    study_flags = {}
    for flag, value in overrides.items():
        if flag in Settings.model_fields and (flag != "models" or isinstance(value, dict)):
            sources.override([flag], _parse(value, Settings.model_fields[flag]), flag)
        else:
            study_flags[flag] = value
    for flag in ("studies", "analyses"):
        if not isinstance(overrides.get(flag, {}), dict):
            raise UserError(f"--config {flag}: to choose among them, write only=NAME,NAME.")
    only = sources.data.get("only") or kinds
    only = with_members(only, sources.data.get("analyses"))
    chosen = {name: kind for name, kind in kinds.items() if name in only}
    for flag, value in study_flags.items():
        key = "models" if flag == "subjects" else flag
        takers = {name: kind for name, kind in chosen.items() if key in keys_of(kind)}
        for name, kind in takers.items():
            sources.override(["studies", name, key], _parse(value, keys_of(kind)[key]), flag)
        if chosen and not takers:
            known = {key for kind in chosen.values() for key in keys_of(kind)}
            known |= {"subjects", *Settings.model_fields}
            sources.blame_flag(flag, f"unknown key. {suggest(flag, sorted(known))}")


def with_members(only: Any, analyses: Any) -> list[str]:
    """Return the chosen names, and the studies of the analyses among them.

    Either argument may not be validated yet.
    """
    names = list(only) if isinstance(only, list | dict) else []
    if not isinstance(analyses, dict):
        return names
    for name, analysis in analyses.items():
        members = analysis.get("studies") if isinstance(analysis, dict) else None
        if name in names and isinstance(members, list):
            names += members
    return names


def _parse(value: Any, field: FieldInfo) -> Any:
    """Snakemake has made a number of what looked like one; a list arrives as `a,b`."""
    if field.annotation == list[str] and not isinstance(value, list | dict):
        words = "" if value is None else str(value)
        return [word.strip() for word in words.split(",") if word.strip()]
    return _untyped(value)


def _untyped(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _untyped(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_untyped(item) for item in value]
    return None if value in (None, "null") else Unquoted(value)
