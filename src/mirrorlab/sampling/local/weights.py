"""Getting a model's weights as a GGUF file."""

import logging
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from mirrorlab.digest import digest
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.local.cache import cache_folder
from mirrorlab.sampling.local.gguf_files import best_gguf

log = logging.getLogger(__name__)
_TO_CONVERT = (".safetensors", ".json", ".jinja")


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
    """Return the folder of the newest commit or, without a connection, of the one that is here."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    log.info("Fetching %s from Hugging Face, unless it is here already.", repository)
    try:
        return _download_newest(repository)
    except Exception as error:  # the hub's client raises many unrelated types
        try:
            wanted = [f"*{suffix}" for suffix in _TO_CONVERT]
            return Path(snapshot_download(repository, allow_patterns=wanted, local_files_only=True))
        except Exception:
            raise Halt(
                f"'{repository}' could not be fetched from Hugging Face. Check the name and the "
                f"connection, or name a folder. ({str(error).splitlines()[0]})"
            ) from None


def _download_newest(repository: str) -> Path:
    """Files are fetched by name, as some mirrors of the hub cannot list those of a commit."""
    from huggingface_hub import hf_hub_download, list_repo_files

    listed = list_repo_files(repository)
    names = best_gguf(listed) or [name for name in listed if name.endswith(_TO_CONVERT)]
    if not names:
        raise FileNotFoundError("It has neither GGUF nor safetensors files.")
    # Nothing is converted without config.json, so a download that broke off is never used.
    first, *others = sorted(names, key=lambda name: name == "config.json")
    folder = Path(hf_hub_download(repository, first).removesuffix(first))
    for name in others:
        hf_hub_download(repository, name, revision=folder.name)
    return folder
