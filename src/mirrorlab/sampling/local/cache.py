"""Where converted models and the server's environment are kept between projects."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from mirrorlab.sampling.failures import Halt


def cache_folder() -> Path:
    """Raises Halt if it cannot be written to."""
    folder = Path(os.environ.get("MIRRORLAB_CACHE") or user_cache_path("mirrorlab")).absolute()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise Halt(
            f"Local models are kept in {folder}, which cannot be written to. "
            "Set XDG_CACHE_HOME or MIRRORLAB_CACHE to a folder that can."
        )
    return folder
