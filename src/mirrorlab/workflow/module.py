"""The configuration of a run in which the workflow is a Snakemake module of another."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mirrorlab.config.settings import Settings
from mirrorlab.config.yaml_text import as_yaml
from mirrorlab.staleness.memo import CACHE

_GIVEN = CACHE / "module-config.yaml"


def as_files(
    given: Mapping[str, Any], overrides: Mapping[str, Any]
) -> tuple[list[Path], dict[str, Any]]:
    """Return files and overrides for what the module's `config:` holds. If it is empty, no file.

    `--config` may be meant for the other workflow, so a study's key counts only if it was passed
    on. A key such as `offline` always counts.
    """
    ours = {k: v for k, v in overrides.items() if k in given or k in Settings.model_fields}
    data = {k: v for k, v in given.items() if k not in ours or isinstance(v, dict)}
    if not data:
        return [], ours
    text = as_yaml(data)
    if not _GIVEN.exists() or _GIVEN.read_text(encoding="utf-8") != text:
        _GIVEN.parent.mkdir(parents=True, exist_ok=True)
        _GIVEN.write_text(text, encoding="utf-8")
    return [_GIVEN], ours
