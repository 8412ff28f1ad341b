"""Getting a model's weights as a GGUF file."""

import glob
import logging
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from mirrorlab.digest import digest
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.local.cache import cache_folder
from mirrorlab.sampling.local.gguf_files import best_gguf

log = logging.getLogger(__name__)


class Weights(NamedTuple):
    path: Path
    """The file, or the first of its parts, beside which llama-server finds the others."""
    version: str
    """Names the revision and the quantisation; the store keeps it with each response."""


def find_weights(source: str, project: Path) -> Weights:
    """Return the weights of a Hugging Face repository, or of a folder laid out like one."""
    folder = project / source
    if folder.is_dir():
        stats = [(path.name, path.stat()) for path in sorted(folder.iterdir())]
        revision = digest([(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats])
        version = f"{folder.resolve().name}@{revision[:12]}"
    else:
        folder = _download(source)
        version = f"{source}@{folder.name[:12]}"
    if own := best_gguf(str(path.relative_to(folder)) for path in folder.rglob("*.gguf")):
        return Weights(folder / own[0], f"{version}:{Path(own[0]).stem}")
    if any(folder.rglob("*-of-*.gguf")) and not any(folder.glob("*.safetensors")):
        raise Halt(f"'{source}' lacks a part of its split GGUF file. Fetch every part.")
    converted = cache_folder() / f"{version.replace('/', '--')}-q8_0.gguf"
    with FileLock(converted.with_suffix(".lock")):  # another node may be converting it
        if not converted.exists():
            from mirrorlab.sampling.local.convert import convert

            log.info("Converting %s to GGUF; this happens once.", source)
            partial = converted.with_suffix(".partial")
            convert(folder, partial)
            partial.replace(converted)
    return Weights(converted, f"{version}:Q8_0")


def _download(repository: str) -> Path:
    from huggingface_hub import list_repo_files, snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    wanted = ["*.safetensors", "*.json", "*.jinja"]
    log.info("Fetching %s from Hugging Face, unless it is here already.", repository)
    try:
        own = list(map(glob.escape, best_gguf(list_repo_files(repository))))
        return Path(snapshot_download(repository, allow_patterns=own or wanted))
    except Exception as error:  # the hub's client raises many unrelated types
        try:
            return Path(snapshot_download(repository, allow_patterns=wanted, local_files_only=True))
        except Exception:
            raise Halt(
                f"'{repository}' could not be fetched from Hugging Face. Check the name and the "
                f"connection, or name a folder. ({str(error).splitlines()[0]})"
            ) from None
