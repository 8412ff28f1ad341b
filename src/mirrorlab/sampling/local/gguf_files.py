"""Choosing among a repository's GGUF files, by their names."""

import re
from collections import defaultdict
from collections.abc import Iterable

_PART = re.compile(r"-\d{5}-of-(\d{5})(?=\.gguf$)")
_NO_MODEL = re.compile(r"mmproj|imatrix\.gguf$")
_TYPE = re.compile(r"(?<![a-z0-9])(b?fp?|[it]?q|mxfp)(\d{1,2})((?:_[a-z0-9]{1,3})*)(?![a-z0-9])")
"""Such as `bf16`, `q4_k_m` or `iq2_xxs`: a family, the bits of a weight, and a variant."""
_VARIANTS = ["xxs", "xs", "0", "nl", "s", "1", "k", "m", "l", "xl"]
"""The endings of types with the same bits, from the coarsest."""


def best_gguf(names: Iterable[str]) -> list[str]:
    """Return the files of the Q8_0 model, or else of the most precise. Empty if there is none.

    A split model has several, in order, and counts only if all are there.
    """
    models = defaultdict(list)
    for name in sorted(names):
        if name.endswith(".gguf") and not _NO_MODEL.search(name):
            models[_PART.sub("", name), _count_of_parts(name)].append(name)
    whole = [files for (_, count), files in models.items() if len(files) == count]
    if eight_bit := [files for files in whole if "q8_0" in files[0].lower()]:
        return min(eight_bit, key=len)
    return max(whole, key=lambda files: (_precision(files[0]), -len(files)), default=[])


def _count_of_parts(name: str) -> int:
    part = _PART.search(name)
    return int(part[1]) if part else 1


def _precision(name: str) -> tuple[int, bool, int]:
    """Return what orders files from the coarsest. A name without a type comes first."""
    types = _TYPE.findall(name.lower())
    if not types:
        return 0, False, 0
    family, bits, variant = types[-1]
    ending = variant.rpartition("_")[2]
    rank = _VARIANTS.index(ending) if ending in _VARIANTS else 0
    return int(bits), family not in ("iq", "tq"), rank
