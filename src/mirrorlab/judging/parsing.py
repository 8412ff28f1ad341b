"""Reading a judge's reply. Nothing is searched for: a label within prose is no verdict."""

import json
import re
from collections.abc import Iterable
from typing import Any

from mirrorlab.sampling.reply import encodable

_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)


def json_object(text: str) -> dict[str, Any] | None:
    """Return the object that is the whole of `text`, bare or fenced. Numbers stay as written."""
    fenced = _FENCED.fullmatch(text.strip())
    try:
        value = json.loads(
            fenced[1] if fenced else text,
            object_pairs_hook=_without_repeats,
            parse_int=str,
            parse_float=str,
            strict=False,
        )
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def read_verdict(text: str, labels: Iterable[str]) -> tuple[str, str] | None:
    """Return the label and reasoning in a JSON object or a bare label, whatever its case."""
    declared = {label.strip().casefold(): label for label in labels}
    if (verdict := json_object(text)) is None:
        said, reasoning = text, ""
    else:
        said, reasoning = verdict.get("label", ""), verdict.get("reasoning") or ""
    if not isinstance(said, str | bool):
        return None
    said = str(said).strip().casefold()
    label = declared.get(said) or declared.get(said.strip(".*\"'`"))
    return (label, encodable(str(reasoning))) if label else None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return dict(pairs)
