"""A bibliography for Typst, which refuses a whole file for one field that BibTeX would take."""

import logging
import re
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path

import typst

from mirrorlab.errors import UserError
from mirrorlab.publishing.bibliography import Entry

_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"
_FIELD = re.compile(rf',\s*([\w-]+)\s*=\s*({_BRACED}|"[^"]*"|[^\s,{{}}"#)]+)(?=\s*[,}})])')
_ABBREVIATION = re.compile(r"@string\s*[{(]\s*([^\s=]+)", re.IGNORECASE)
_DOLLAR = re.compile(r"(?<!\\)\$")
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NOT_PRINTED = ("abstract", "annote", "file", "keywords")

log = logging.getLogger(__name__)


def for_typst(entries: list[Entry], cited: Collection[str]) -> str:
    """Return the entries that Typst can read once mended. Raises UserError if another is cited."""
    abbreviations = [entry for entry in entries if _ABBREVIATION.match(entry.text)]
    defined = {name.lower() for one in abbreviations for name in _ABBREVIATION.findall(one.text)}
    works = [entry._replace(text=_mended(entry.text, defined)) for entry in entries if entry.key]

    readable: list[Entry] = []
    problems = []
    for group in (abbreviations, works):
        faults = dict(_faults(group, readable))
        readable += [entry for entry in group if entry not in faults]
        for entry, fault in faults.items():
            if entry.key in cited:
                problems.append(f"{entry.place}: '{entry.key}' cannot be set: {fault}.")
            else:
                log.warning("%s is left out of the PDF's references: %s.", entry.place, fault)
    if problems:
        raise UserError("\n  ".join(["The paper's references need correcting.", *problems]))
    return _joined(readable)


def _mended(text: str, defined: Collection[str]) -> str:
    def mend(field: re.Match[str]) -> str:
        name, value = field[1].lower(), field[2]
        if value.lower() in defined:
            return field[0]
        return _field(name, value[1:-1] if value[0] in '{"' else value)

    return _FIELD.sub(mend, text)


def _field(name: str, value: str) -> str:
    """Return a field after its comma, or nothing if Typst could make no use of it."""
    if name in _NOT_PRINTED or not value.strip():
        return ""
    if name == "year" and not re.fullmatch(r"\s*-?\d{1,4}[a-z]?\s*", value):
        year = re.search(r"\d{4}", value)
        name, value = ("year", year[0]) if year else ("pubstate", value)  # such as `in press`
    if name == "month" and not value.isdigit():
        month = re.search("|".join(_MONTHS), value.lower())
        return f", month = {month[0]}" if month else ""
    if name not in ("url", "doi") and len(_DOLLAR.findall(value)) % 2:  # a price, not mathematics
        value = _DOLLAR.sub(r"\\$", value)
    return f", {name} = {{{value}}}"


def _faults(entries: list[Entry], before: list[Entry]) -> Iterator[tuple[Entry, str]]:
    """Yield each entry that Typst refuses, and its reason. Halving finds them in few trials."""
    if not entries or not (fault := _fault(_joined([*before, *entries]))):
        return
    if len(entries) == 1:
        yield entries[0], fault
        return
    middle = len(entries) // 2
    yield from _faults(entries[:middle], before)
    yield from _faults(entries[middle:], before)


def _fault(text: str) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "trial.bib").write_text(text, encoding="utf-8")
        Path(folder, "trial.typ").write_text('#bibliography("trial.bib")')
        try:
            typst.compile(Path(folder, "trial.typ"), ignore_system_fonts=True)
        except typst.TypstError as error:
            return str(error)
    return None


def _joined(entries: list[Entry]) -> str:
    return "\n\n".join(entry.text for entry in entries)
