"""Keeping keys and servers' addresses out of an archive."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from mirrorlab.archive.tarball import Content, opened
from mirrorlab.config.files import BUNDLE, read_text
from mirrorlab.config.secrets import KEY_SHAPES
from mirrorlab.config.sources import PRESETS
from mirrorlab.errors import UserError
from mirrorlab.project.project import Project
from mirrorlab.sampling.providers.credentials import (
    SHORTEST_REAL_KEY,
    dotenv_of,
    secrets_in_environment,
)

_NO_ADDRESS = "https://withheld.invalid"
_ADDRESS = re.compile(
    r"""api_base["']?\s*:(?:\s|\#[^\n]*\n|[&!>|]\S*\s)*["']?(https?:[^\s"']*[^\s"',}])"""
)
"""In YAML or JSON, and in a comment too. An anchor, a tag or a block's mark may come between."""
_NOT_TEXT = (".xlsx", ".parquet")

_SECRET = re.compile("KEY|TOKEN|SECRET|PASSWORD")
_KEY_SHAPED = re.compile(KEY_SHAPES.encode())
_BLOCK_BYTES, _LONGEST_KEY = 8_000_000, 16_000


def without_addresses(project: Project, files: Mapping[str, Content]) -> dict[str, Content]:
    """Return the configuration's files that name an address, with a stand-in for each.

    Any part of an address may be a token, and a replay needs none.
    """
    read = {Path(os.path.normpath(project.root / name)) for name in project.settings.files}
    in_use = [model.api_base for model in project.settings.models.values() if model.api_base]
    changed: dict[str, Content] = {}
    for name, source in files.items():
        if not isinstance(source, Path) or source.suffix.lower() in _NOT_TEXT:
            continue
        # In a checkout, the author may keep presets of their own beside the bundled ones.
        is_configuration = source in read or source.is_relative_to(BUNDLE / PRESETS)
        if is_configuration and "api_base" in (text := read_text(source)):
            for address in sorted({*_ADDRESS.findall(text), *in_use}, key=len, reverse=True):
                text = text.replace(address, _NO_ADDRESS)
            changed[name] = text.encode()
    return changed


def refuse_keys(project: Project, files: Mapping[str, Content]) -> None:
    """A model can make up what looks like a key, so that counts only in the author's files."""
    keys = {key.encode() for key in _keys(project)}
    for name, source in files.items():
        authored = not name.startswith(("data/raw/", "results/", "data/imported/"))
        for block in _blocks(source):
            if any(key in block for key in keys) or (authored and _KEY_SHAPED.search(block)):
                raise UserError(
                    f"The archive's {name} would hold a key, so no archive was written. Remove the "
                    "key from that file or its source, and keep keys in .env."
                )


def _keys(project: Project) -> list[str]:
    """Return the keys in .env, in the environment and in the models' addresses."""
    models = project.settings.models.values()
    named = {model.api_key_env for model in models}
    secrets = [
        value
        for name, value in dotenv_of(project.root).items()
        if name in named or _SECRET.search(name)
    ]
    secrets += [*secrets_in_environment(), *(os.getenv(name or "", "") for name in named)]
    keys = [key for key in secrets if len(key) >= SHORTEST_REAL_KEY]
    for model in models:
        keys += model.address_tokens()
    return keys


def _blocks(source: Content) -> Iterator[bytes]:
    """Yield a file in blocks that overlap, so that a key is whole in one of them."""
    with opened(source) as file:
        block = b""
        while more := file.read(_BLOCK_BYTES):
            block = block[-_LONGEST_KEY:] + more
            yield block
