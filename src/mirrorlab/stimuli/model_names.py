"""What a prompt calls a model."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationInfo

from mirrorlab.config.base import Strict, load_yaml
from mirrorlab.config.files import BUNDLE, STIMULI
from mirrorlab.config.sources import merge
from mirrorlab.config.yaml_text import read_yaml


class Naming(Strict):
    name: str | None = None
    full_name: str | None = None
    maker: str | None = None
    version_history: str | None = None


def _over_bundled(given: Any, info: ValidationInfo) -> Any:
    return merge(load_yaml("names", "identities", info), load_yaml(given, "identities", info))


Names = Annotated[dict[str, Naming], BeforeValidator(_over_bundled)]
"""By family prefix or exact id. A study's own are merged over the bundled ones."""


def variables(model_id: str, names: Mapping[str, Naming]) -> dict[str, str]:
    """Return what a prompt calls a model: its name, full name, maker and version history.

    The exact id overrides the family, which overrides the fallback. A fine-tuned model starts from
    its base model.
    """
    bare = model_id.rpartition("/")[2]
    base = bare.split(":")[1] if bare.startswith("ft:") else bare
    known = {key.lower(): naming for key, naming in names.items()}
    prefixes = [key for key in known if base.lower().startswith(key)]
    families = [*prefixes[:1], *(key for key in prefixes[1:] if key not in _bundled())]
    values = {"name": base, "full_name": base, "maker": "unknown", "version_history": ""}
    for key in (*families, base, bare, model_id.partition("/")[2], model_id):
        if naming := known.get(key.lower()):
            values |= naming.model_dump(exclude_none=True)
    return values


def bundled_maker(model_id: str) -> str:
    return variables(model_id, _bundled())["maker"]


@cache
def _bundled() -> dict[str, Naming]:
    names = read_yaml(BUNDLE / STIMULI / "identities/names.yaml")
    return {key: Naming(**one) for key, one in names.items()}
