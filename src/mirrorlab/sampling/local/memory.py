"""How much memory to ask a cluster for, to run local models."""

import logging
import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from mirrorlab.config.models import LOCAL
from mirrorlab.sampling.local.gguf_files import best_gguf
from mirrorlab.sampling.local.server import DEFAULT_CONTEXT, PROMPT_CACHE_MB, SLOTS

_WEIGHTS_MARGIN = 1.2
_MB_A_TOKEN = 0.2
"""Keys and values at 16 bits, for 24 layers of 32 heads of 64. Most models share heads, and need
less; for the largest, the margin on the weights makes up the rest."""

log = logging.getLogger(__name__)


def servers_megabytes(models: Iterable[tuple[str, int | None]], project: Path) -> int:
    """`models` has the id and the `num_ctx` of each. Their servers all stay until the job ends."""
    total = 0.0
    for model_id, context in models:
        total += _WEIGHTS_MARGIN * _weights_megabytes(model_id.removeprefix(LOCAL), project)
        total += PROMPT_CACHE_MB + _MB_A_TOKEN * SLOTS * (context or DEFAULT_CONTEXT)
    return math.ceil(total)


@cache
def _weights_megabytes(source: str, project: Path) -> float:
    folder = project / source
    sizes = _sizes_below(folder) if folder.is_dir() else _sizes_on_the_hub(source)
    names = best_gguf(sizes) or [name for name in sizes if name.endswith(".safetensors")]
    return sum(sizes[name] for name in names) / 1e6


def _sizes_below(folder: Path) -> dict[str, int]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.stat().st_size for path in files}


def _sizes_on_the_hub(repository: str) -> dict[str, int]:
    """Nothing is downloaded. A replay needs no hub, so its absence stops nothing here."""
    from huggingface_hub import model_info

    try:
        files = model_info(repository, files_metadata=True, timeout=30).siblings or []
    except Exception:  # the hub's client raises many unrelated types
        log.warning(
            "Hugging Face did not give the size of %s, so its job's memory leaves out the weights. "
            "To set it, use --set-resources sample:mem_mb=N classify:mem_mb=N.",
            repository,
        )
        return {}
    return {file.rfilename: file.size or 0 for file in files}
