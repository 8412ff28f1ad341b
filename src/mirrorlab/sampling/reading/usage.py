"""The tokens that a chat completion reports."""

import math
import re
from collections.abc import Sequence
from typing import Any

from mirrorlab.sampling.reading.formats import Completion
from mirrorlab.sampling.request import Message

_SMALLEST_CONTEXT = 250
"""Tokens. A lower count is a server's way of counting, since none cuts a prompt so short."""
_FEWEST_TOKENS_A_WORD = 0.75
"""Tokenizers give a word at least one token. Ollama keeps at most half of what it cuts."""
_WORD = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]{1,2}|\w[^\s\u3040-\u9fff\uac00-\ud7af]*")
"""Where words have no spaces between them, two characters count as one."""


def stated_usage(completion: Completion) -> dict[str, Any]:
    return _mapping(completion.get("usage"))


def read_usage(completion: Completion) -> dict[str, int]:
    """Return the tokens to charge for. What is no count is 0.

    Some servers count thinking only in the total, or only on a line of its own.
    """
    stated = stated_usage(completion)
    of_prompt = _mapping(stated.get("prompt_tokens_details"))
    of_output = _mapping(stated.get("completion_tokens_details"))
    prompt, output = _count(stated.get("prompt_tokens")), _count(stated.get("completion_tokens"))
    thinking = _count(of_output.get("reasoning_tokens") or stated.get("reasoning_tokens"))
    uncounted = _count(stated.get("total_tokens")) - prompt - output
    if prompt and uncounted > 0:
        output, thinking = output + uncounted, max(thinking, uncounted)
    elif thinking > output:
        output += thinking
    written = stated.get("cache_creation_input_tokens") or of_prompt.get("cache_write_tokens")
    read = stated.get("cache_read_input_tokens") or stated.get("prompt_cache_hit_tokens")
    return {
        "input": prompt,
        "output": output,
        "thinking": thinking,
        "cache_read": _count(of_prompt.get("cached_tokens") or read),
        "cache_write": _count(written),
    }


def is_sound(completion: Completion, has_output: bool) -> bool:
    """Return whether both counts are there, and can be true."""
    stated, usage = stated_usage(completion), read_usage(completion)
    if not (is_amount(stated.get("prompt_tokens")) and is_amount(stated.get("completion_tokens"))):
        return False
    if has_output and not usage["output"]:
        return False
    return usage["input"] > 0 and usage["input"] >= usage["cache_read"] + usage["cache_write"]


def was_cut(messages: Sequence[Message], usage: dict[str, int]) -> bool:
    """Return whether a server that counted so few tokens must have dropped part of the prompt."""
    counted, cached = usage["input"], usage.get("cache_read", 0) + usage.get("cache_write", 0)
    if cached > counted:  # some gateways count them apart
        counted += cached
    if counted < _SMALLEST_CONTEXT:
        return False
    text = " ".join(str(message.get("content") or "") for message in messages)
    most_words = counted / _FEWEST_TOKENS_A_WORD
    if text.isascii() and len(text.split()) <= most_words:  # the usual case, and quick to see
        return False
    return len(_WORD.findall(text)) > most_words


def is_amount(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value) and value >= 0


def _count(value: Any) -> int:
    return int(value) if is_amount(value) else 0


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
