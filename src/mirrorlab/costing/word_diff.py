"""How two texts differ, as a few short lines in the notation of `git diff --word-diff`."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_TOKEN = re.compile(r"[^\W\u2e80-\u9fff]{1,30}|.", re.DOTALL)
_CONTEXT_TOKENS = 8
_MOST_TOKENS = 10_000
"""Of the stretch that differs. Comparing more could take minutes."""
_LONGEST_PIECE = 60
_MOST_LOOKALIKES = 3
_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
_BLANK_NAMES = ("VARIATION SELECTOR", "FILLER", "JOINER", "BLANK")


@dataclass(frozen=True)
class Edit:
    """One changed stretch. Two are equal if they make the same change, wherever they make it."""

    removed: str
    added: str
    before: str = field(compare=False)
    after: str = field(compare=False)

    def __str__(self) -> str:
        # A curly quote or a Cyrillic letter can pass for what it replaced.
        doubtful = {one for one in set(self.removed) ^ set(self.added) if not one.isascii()}
        if len(doubtful) > _MOST_LOOKALIKES or len(self.removed + self.added) > _LONGEST_PIECE:
            doubtful = set()
        removed = f"[-{_piece(self.removed, doubtful)}-]" if self.removed else ""
        added = f"{{+{_piece(self.added, doubtful)}+}}" if self.added else ""
        return f"{visible(self.before)}{removed}{added}{visible(self.after)}"


def edits(old: str, new: str) -> Iterator[Edit]:
    """Yield the changes that turn one text into the other."""
    olds, news = _TOKEN.findall(old), _TOKEN.findall(new)
    for old_start, old_end, start, end in _changed_spans(olds, news):
        before = "".join(news[max(0, start - _CONTEXT_TOKENS) : start])
        after = "".join(news[end : end + _CONTEXT_TOKENS])
        if start > _CONTEXT_TOKENS:
            before = f"...{before.lstrip(' ')}"
        if end + _CONTEXT_TOKENS < len(news):
            after = f"{after.rstrip(' ')}..."
        yield Edit("".join(olds[old_start:old_end]), "".join(news[start:end]), before, after)


def _changed_spans(olds: list[str], news: list[str]) -> list[list[int]]:
    """Return each change's start and end in both lists. A lone space does not part two."""
    head = _shared_start(olds, news)
    tail = _shared_start(olds[head:][::-1], news[head:][::-1])
    old_middle, new_middle = olds[head : len(olds) - tail], news[head : len(news) - tail]
    matcher = difflib.SequenceMatcher(None, old_middle[:_MOST_TOKENS], new_middle[:_MOST_TOKENS])
    spans: list[list[int]] = []
    for kind, *places in matcher.get_opcodes():
        if kind == "equal":
            continue
        old_start, old_end, start, end = (head + place for place in places)
        if spans and news[spans[-1][3] : start] == [" "]:
            spans[-1][1], spans[-1][3] = old_end, end
        else:
            spans.append([old_start, old_end, start, end])
    return spans


def _shared_start(first: list[str], second: list[str]) -> int:
    for count, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return count
    return min(len(first), len(second))


def _piece(text: str, doubtful: Collection[str]) -> str:
    if text.isspace():
        return visible(shortened(text)).replace(" ", "<space>")
    return visible(shortened(text), doubtful)


def shortened(text: str) -> str:
    if len(text) <= _LONGEST_PIECE:
        return text
    half = _LONGEST_PIECE // 2
    return f"{text[:half]}...{text[-half:]}"


def visible(text: str, doubtful: Collection[str] = ()) -> str:
    """Return one line, with code points in place of invisible characters and after `doubtful`."""
    return "".join(_character(one, one in doubtful) for one in text)


def _character(character: str, is_doubtful: bool) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    code, name = f"<U+{ord(character):04X}>", unicodedata.name(character, "")
    if not character.isprintable() or any(word in name for word in _BLANK_NAMES):
        return code
    return character + code if is_doubtful else character
