"""How two texts differ, as a few short lines in the notation of `git diff --word-diff`."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_TOKEN = re.compile(r"[^\W\u2e80-\u9fff]{1,30}|.", re.DOTALL)
_CONTEXT_TOKENS = 8
_TOKENS_OF_A_GAP = 3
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


class _Span(NamedTuple):
    """Where a change lies among the old tokens, and among the new."""

    old_start: int
    old_end: int
    start: int
    end: int


def edits(old: str, new: str) -> Iterator[Edit]:
    """Yield the changes that turn one text into the other, each amid words that both have."""
    olds, news = _TOKEN.findall(old), _TOKEN.findall(new)
    spans = _changed_spans(olds, news)
    for number, span in enumerate(spans):
        previous_end = spans[number - 1].end if number else 0
        next_start = spans[number + 1].start if number + 1 < len(spans) else len(news)
        first = max(previous_end, span.start - _CONTEXT_TOKENS)
        last = min(next_start, span.end + _CONTEXT_TOKENS)
        before, after = "".join(news[first : span.start]), "".join(news[span.end : last])
        if first > 0:
            before = f"...{before.lstrip(' ')}"
        if last < len(news):
            after = f"{after.rstrip(' ')}..."
        removed, added = olds[span.old_start : span.old_end], news[span.start : span.end]
        yield Edit("".join(removed), "".join(added), before, after)


def _changed_spans(olds: list[str], news: list[str]) -> list[_Span]:
    """Return the changes. Two with no more than a word between them count as one."""
    head = _shared_start(olds, news)
    tail = _shared_start(olds[head:][::-1], news[head:][::-1])
    old_middle, new_middle = olds[head : len(olds) - tail], news[head : len(news) - tail]
    matcher = difflib.SequenceMatcher(None, old_middle[:_MOST_TOKENS], new_middle[:_MOST_TOKENS])
    spans: list[_Span] = []
    for kind, *places in matcher.get_opcodes():
        if kind == "equal":
            continue
        span = _Span(*(head + place for place in places))
        if spans and span.start - spans[-1].end <= _TOKENS_OF_A_GAP:
            spans[-1] = spans[-1]._replace(old_end=span.old_end, end=span.end)
        else:
            spans.append(span)
    if len(spans) > 1 and max(len(old_middle), len(new_middle)) > _MOST_TOKENS:
        spans.pop()  # it may come from the cut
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
