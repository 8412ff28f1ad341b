"""Finding the JSON object with which a reply answers. Numbers stay as they were written."""

import json
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)
_OPENING = re.compile(r'\{\s*"')
_MOST_OPENINGS = 200
"""Each that is no object takes a pass over the text."""

_SETS_APART = re.compile(r"(\A|[\n:.!}>]|```\w*)[ \t*`]*\Z")
_SENTENCE_GOES_ON = re.compile(r"[ \t*`,]+[a-z]")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return dict(pairs)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_repeats, parse_int=str, parse_float=str, strict=False
)


def json_object(text: str) -> dict[str, Any] | None:
    """Return the object that is the whole of `text`, bare or fenced."""
    fenced = _FENCED.fullmatch(text.strip())
    try:
        value = _DECODER.decode(fenced[1] if fenced else text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def find_object(
    text: str, keys: Sequence[str], shown: Iterable[str] = (), most_prose: float = math.inf
) -> dict[str, Any] | None:
    """Return the object in which a reply gives `keys`, amid up to `most_prose` characters.

    There is none if two objects disagree on these keys, or one of them is broken. An object within
    a sentence is no answer, nor is one that the prose quotes from the texts that were `shown`.
    """
    if (whole := json_object(text)) is not None:
        return whole
    found, prose = _objects_and_prose(text)
    if len(prose) > most_prose:
        return None
    names = "|".join(map(re.escape, [*keys, "reasoning"]))
    if re.search(rf"""(["']|[{{]\s*)({names})["']?\s*:""", prose):
        return None
    rivals = [(value, is_apart) for value, is_apart in found if value.keys() & set(keys)]
    if len({_gist([value.get(key) for key in keys]) for value, _ in rivals}) != 1:
        return None
    material = _gist("\n".join(shown))
    for value, is_apart in rivals:
        is_quoted = all(_gist(f"{key}:{said}") in material for key, said in value.items())
        if is_apart and not is_quoted:
            return value
    return None


def as_whole(value: Any) -> str:
    """Return a value as text, with a whole number such as 4.0 written as 4."""
    text = str(value).strip()
    whole = re.fullmatch(r"(-?[0-9]+)\.0+", text)
    return whole[1] if whole else text


def _objects_and_prose(text: str) -> tuple[list[tuple[dict[str, Any], bool]], str]:
    """Return the outermost objects, each with whether it stands apart, and the rest of the text."""
    found: list[tuple[dict[str, Any], bool]] = []
    prose, end = "", 0
    for _ in range(_MOST_OPENINGS):
        opening = _OPENING.search(text, end)
        if not opening:
            return found, prose + text[end:]
        start = opening.start()
        prose += text[end:start]
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            prose, end = prose + opening[0], opening.end()
            continue
        follows_a_break = _SETS_APART.search(text, max(0, start - 200), start)
        found.append((value, bool(follows_a_break) and not _SENTENCE_GOES_ON.match(text, end)))
    return [], text


def _gist(value: Any) -> str:
    """Return a value's text without the spaces, quotes and case that a copy may change."""
    return re.sub(r"""[\s"'\\]""", "", str(value)).casefold()
