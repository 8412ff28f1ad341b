"""Getting a model's weights as a GGUF file."""

import logging
from pathlib import Path
from typing import NamedTuple

from mirrorlab.digest import digest
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.local.cache import cache_folder

log = logging.getLogger(__name__)


class Weights(NamedTuple):
    path: Path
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
    if own := _best_gguf([str(path.relative_to(folder)) for path in folder.rglob("*.gguf")]):
        return Weights(folder / own, f"{version}:{Path(own).stem}")
    converted = cache_folder() / f"{version.replace('/', '--')}-q8_0.gguf"
    if not converted.exists():
        from mirrorlab.sampling.local.convert import convert

        log.info("Converting %s to GGUF; this happens once.", source)
        partial = converted.with_suffix(".partial")
        convert(folder, partial)
        partial.replace(converted)
    return Weights(converted, f"{version}:Q8_0")


def _best_gguf(names: list[str]) -> str | None:
    whole = [n for n in names if n.endswith(".gguf") and "-of-" not in n and "mmproj" not in n]
    return min(whole, key=lambda name: ("q8_0" not in name.lower(), name), default=None)


def _download(repository: str) -> Path:
    from huggingface_hub import list_repo_files, snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    wanted = ["*.safetensors", "*.json", "*.jinja"]
    log.info("Fetching %s from Hugging Face, unless it is here already.", repository)
    try:
        own = _best_gguf(list_repo_files(repository))
        return Path(snapshot_download(repository, allow_patterns=[own] if own else wanted))
    except Exception as error:  # the hub's client raises many unrelated types
        try:
            return Path(snapshot_download(repository, allow_patterns=wanted, local_files_only=True))
        except Exception:
            raise Halt(
                f"'{repository}' could not be fetched from Hugging Face. Check the name and the "
                f"connection, or name a folder. ({str(error).splitlines()[0]})"
            ) from None
