"""Reading a score on a scale, weighted by logprobs where they can be trusted."""

import math
import re

from mirrorlab.judging.rubric import Rubric
from mirrorlab.sampling.reply import Reply

LEAST_MASS = 0.25
_NEGLIGIBLE = 0.01


def read_score(reply: Reply, rubric: Rubric) -> tuple[float, str] | None:
    """Return the score and how it was read, or None if the reply gives none."""
    if _logprobs_are_the_answers(reply) and (top := reply.logprobs[0]["top"]):
        scored = [(rubric.on_scale(token), math.exp(logprob)) for token, logprob in top]
        weights = [(number, weight) for number, weight in scored if number is not None]
        mass = sum(weight for _, weight in weights)
        unfinished = sum(math.exp(logprob) for token, logprob in top if _only_starts(token, rubric))
        if not mass + unfinished >= LEAST_MASS:  # true for NaN too
            return None
        numbers = [number for number, _ in weights]
        if unfinished < _NEGLIGIBLE and _numbers_are_single_tokens(reply, rubric, numbers):
            # Rounded, so that a certain 30 is not 29.999... and below a threshold of 30.
            return round(sum(number * weight for number, weight in weights) / mass, 9), "logprobs"
    number = rubric.on_scale(reply.text)
    return None if number is None else (float(number), "integer")


def _logprobs_are_the_answers(reply: Reply) -> bool:
    """Return whether there are logprobs, and they start where the answer does."""
    if not (reply.logprobs and reply.thinking):
        return bool(reply.logprobs)
    first = reply.logprobs[0]["token"].strip()
    return bool(first) and reply.text.lstrip().startswith(first)


def _only_starts(token: str, rubric: Rubric) -> bool:
    """Return whether a token starts a score without being one, as 8 does on 50 to 100."""
    start = token.strip()
    if rubric.on_scale(start) is not None or not re.fullmatch("-|-?[1-9]", start):
        return False
    low, high = rubric.scale or (0, 0)
    return any(str(score).startswith(start) for score in range(low, high + 1))


def _numbers_are_single_tokens(reply: Reply, rubric: Rubric, numbers: list[int]) -> bool:
    """Many tokenizers split 85 into 8 and 5, and the first token would read as a score of 8."""
    leading = re.match(r"\s*(-?[0-9]+)", reply.text)
    if leading and leading[1] != reply.logprobs[0]["token"].strip():
        return False
    return any(number > 9 for number in numbers) or rubric.on_scale("10") is None
