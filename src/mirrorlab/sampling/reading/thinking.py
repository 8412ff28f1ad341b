"""Parting a model's thinking from its answer, where a server left both in one text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mirrorlab.sampling.request import Message


class _Marks(NamedTuple):
    opening: re.Pattern[str]
    closing: re.Pattern[str]
    template_may_open: bool
    """A chat template may end the prompt with the opening mark, so that the reply lacks it."""


def _marks(opening: str, closing: str, template_may_open: bool = True) -> _Marks:
    return _Marks(re.compile(opening, re.I), re.compile(closing, re.I), template_may_open)


_THINKING = [
    _marks(r"<(\w+:)?think(ing)?>", r"</(\w+:)?think(ing)?>"),
    _marks(r"\[THINK\]", r"\[/THINK\]"),  # Mistral
    _marks("◁think▷", "◁/think▷"),  # Kimi
    _marks(r"<\|START_THINKING\|>", r"<\|END_THINKING\|>"),  # Cohere
    _marks(r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>"),  # OpenThinker
    _marks(r"<\|inner_prefix\|>", r"<\|inner_suffix\|>"),  # Apertus
    _marks(r"<\|think\|>", r"<\|/think\|>|(<\|end\|><\|begin\|>assistant)?<\|content\|>"),  # Solar
    _marks(r"<\|channel>thought", r"<channel\|>"),  # Gemma
    _marks(  # gpt-oss
        r"(<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>",
        r"(<\|end\|>\s*)?(<\|start\|>assistant)?<\|channel\|>final[\w <|>]*?<\|message\|>",
    ),
    _marks("analysis(?=(?-i:[A-Z]).*assistantfinal)", "assistantfinal", False),  # without its marks
    _marks("<unused94>(thought)?", "<unused95>"),  # MedGemma
    _marks("Here is my thought process:", "Here is my response:", False),  # Granite
    _marks("Here are my reasoning steps:", r"\[BEGIN FINAL RESPONSE\]"),  # Apriel
]
_ALSO_A_LAYOUT = [
    _marks(f"<{tag}>", f"</{tag}>", tag == "thought") for tag in ("thought", "reasoning")
]
"""These mark thinking too, unless the prompt asked for an answer that is laid out with them."""

_ANY_MARK = re.compile(r"[<\[◁]|assistantfinal|Here is my response:")
_AROUND_THE_ANSWER = re.compile(
    r"\A(<\|(begin_of_solution|START_RESPONSE)\|>)"
    r"|(<\|(end_of_solution|END_RESPONSE|return|end)\|>|\[END FINAL RESPONSE\])\s*\Z"
)
_GOES_ON_AS_PROSE = re.compile(r"[ \t]+[a-z]|[.,;:)`'\"”’]([\s.,]|\Z)")  # noqa: RUF001


def split_thinking(text: str, messages: Sequence[Message]) -> tuple[str, str]:
    """Return the thinking and the answer in a reply to `messages`.

    Thinking comes first. An answer that only speaks of the marks is left whole.
    """
    thoughts: list[str] = []
    while _ANY_MARK.search(text) and (parts := _leading_thought(text, messages, not thoughts)):
        thought, text = parts[0], parts[1].lstrip()
        thoughts.append(thought.strip())
    if thoughts:
        text = _AROUND_THE_ANSWER.sub("", text).strip()
    return "\n\n".join(filter(None, thoughts)), text


def _leading_thought(
    text: str, messages: Sequence[Message], is_first: bool
) -> tuple[str, str] | None:
    """Return the thought with which a text starts, and the rest."""
    text = text.lstrip()
    for marks in [*_THINKING, *_ALSO_A_LAYOUT]:
        opening = marks.opening.match(text)
        if opening:
            parts = _after_opening(text[opening.end() :], marks)
        elif is_first and marks.template_may_open:
            parts = _without_opening(text, marks)
        else:
            continue
        if parts and not (marks in _ALSO_A_LAYOUT and _is_asked_for(marks, messages)):
            return parts
    return None


def _after_opening(text: str, marks: _Marks) -> tuple[str, str] | None:
    first = None
    for closing in marks.closing.finditer(text):
        if not _is_spoken_of(closing):
            return text[: closing.start()], text[closing.end() :]
        first = first or closing
    if _GOES_ON_AS_PROSE.match(text):
        return None
    if first:
        return text[: first.start()], text[first.end() :]
    return text, ""


def _without_opening(text: str, marks: _Marks) -> tuple[str, str] | None:
    closing = next((one for one in marks.closing.finditer(text) if not _is_spoken_of(one)), None)
    if not closing:
        return None
    before = text[: closing.start()]
    is_in_code = before.count("```") % 2 == 1
    if is_in_code or marks.opening.search(before):
        return None
    return before, text[closing.end() :]


def _is_spoken_of(mark: re.Match[str]) -> bool:
    """Return whether a closing mark is quoted, or stands inside a sentence."""
    before = mark.string[max(0, mark.start() - 2) : mark.start()]
    after = mark.string[mark.end() : mark.end() + 8]
    if before.endswith(("`", '"', "'", "“", "(")) and after.startswith(("`", '"', "'", "”", ")")):
        return True
    follows_a_word = re.fullmatch(r"[\w,:] ", before)
    return bool(follows_a_word or (before.endswith(" ") and _GOES_ON_AS_PROSE.match(after)))


def _is_asked_for(marks: _Marks, messages: Sequence[Message]) -> bool:
    return any(marks.opening.search(str(message.get("content"))) for message in messages)
