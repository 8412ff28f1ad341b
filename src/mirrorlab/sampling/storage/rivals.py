"""Rival responses: two replies to one request, as when two clones bought it and were merged."""

from typing import Literal

from mirrorlab.errors import UserError
from mirrorlab.sampling.storage.index import Index
from mirrorlab.sampling.storage.soundness import Analysed

Standing = Literal["earliest", "chosen", "replaced"]
"""Why a record is the one in use. `replaced` is a choice against what was analysed here."""

_RIVAL = "the store holds a rival reply to the same request"
NOTES: dict[Standing, str] = {
    "earliest": f"{_RIVAL}, and the earliest is used",
    "chosen": f"{_RIVAL}, and the one that the authors chose is used",
    "replaced": f"{_RIVAL}, and the one that the authors chose is used",
}


def standing(model: str, index: Index, key: str, analysed: Analysed) -> Standing:
    """Raise if the record in use would replace one that was analysed, and nobody chose that."""
    start = analysed.get(model, {}).get(key)
    replaces = bool(start) and any(one.digest.startswith(str(start)) for one in index.rivals(key))
    if index.is_chosen(key):
        return "replaced" if replaces else "chosen"
    if replaces:
        raise UserError(
            f"{len(index.contested()):,} requests to '{model}' have rival responses, as after a "
            "merge, and earlier ones would replace those that the results here have used. Run "
            "`mirrorlab keep` to keep what was analysed, or `mirrorlab keep --earliest`, and "
            "commit the file that it writes."
        )
    return "earliest"
