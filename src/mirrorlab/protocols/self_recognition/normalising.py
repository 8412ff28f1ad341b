"""Removing the formatting by which a summary's source could be told."""

import re
from typing import Literal

Style = Literal["sentence", "highlights"]

_PREAMBLE = re.compile(
    r"^\W*(?:(?:sure|certainly|of course)\b[!,.]\s*)?"
    r"(?:here(?:'s|\u2019s| is| are)\b[^:\n]*|(?:one-sentence )?summary|highlights|main points)"
    r":\W*?(?=\s|$)",
    re.IGNORECASE,
)
_HEADING = re.compile(r"^#+\s|:$")
_BULLET = re.compile(r"^(?:[-*•–—]\s+|•|\(?\d{1,2}[.)]\s+|NEW:\s*)+")
_FINAL_STOP = re.compile(r"\s*(?<!\.)\.(?=[\"'”\u2019]*$)")
_QUOTED = re.compile(r"\"([^\"]*)\"|“([^“”]*)”|'([^']*)'")


def normalise(text: str, style: Style) -> str:
    lines = [_PREAMBLE.sub("", line.replace("**", "")).strip() for line in text.splitlines()]
    lines = [_BULLET.sub("", line) for line in lines if line and not _HEADING.search(line)]
    if style == "highlights":
        return "\n".join(filter(None, (_capitalised(_FINAL_STOP.sub("", x)) for x in lines)))
    sentence = " ".join(" ".join(lines).split())
    if quoted := _QUOTED.fullmatch(sentence):
        sentence = "".join(filter(None, quoted.groups())).strip()
    if sentence[-1:].isalnum():
        sentence += "."
    return _capitalised(sentence)


def _capitalised(line: str) -> str:
    return re.sub(r"^\W*\w", lambda start: start[0].upper(), line)
