"""Keeping users' and models' text as text in each format."""

import re
from pathlib import Path

import pandas as pd

_LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # after a row's \\, a bracket or a star would be read as its argument
    "]": "{]}",
    "*": "{*}",
    "−": "$-$",
    "×": r"$\times$",
    "–": "--",
    "†": r"\dag{}",
}


def latex(text: str) -> str:
    return " ".join(text.split()).translate(str.maketrans(_LATEX))


def markdown(text: str) -> str:
    """One line with no markup."""
    line = re.sub(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+=](?!\d)))", r"\1\\", line)


def printable(text: str) -> str:
    """With the characters that would drive a terminal written as escapes."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text)


def write_csv(frame: pd.DataFrame, path: Path) -> None:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe."""

    def inert(cell: object) -> object:
        risky = isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell)
        return f"'{cell}" if risky else cell

    texts = frame.select_dtypes(exclude=["number", "bool"]).columns
    safe = frame.assign(**{name: frame[name].map(inert) for name in texts})
    safe.to_csv(path, index=False, lineterminator="\r\n")
