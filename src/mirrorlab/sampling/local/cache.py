"""Where converted models and the server's environment are kept between projects."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    folder = Path(os.environ.get("MIRRORLAB_CACHE") or user_cache_path("mirrorlab")).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder
