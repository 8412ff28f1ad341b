"""Reading a score on a scale, weighted by logprobs where they can be trusted."""

import math
import re
from typing import Any

from mirrorlab.judging.parsing import MARKS, split_lead_in
from mirrorlab.judging.rubric import Rubric
from mirrorlab.sampling.reading.record import reached_limit
from mirrorlab.sampling.reply import Reply

LEAST_MASS = 0.25
_NEGLIGIBLE = 0.01

_SCORE = re.compile(
    r"(?P<number>-?[0-9]+)(?P<decimals>\.0+)?[*_`]*"
    r"(\s*(/|out of)\s*(?P<top>[0-9]+)|\s*(?P<percent>%))?"
)
_SPACES = "▁ĠĊ"
"""How some servers write the white space in a token."""
_END_OF_TURN = re.compile(r"<[^<>]+>|")


def read_score(reply: Reply, rubric: Rubric) -> tuple[float, str] | None:
    """Return the score and how it was read, or None unless the reply is a number on the scale."""
    lead_in, said = split_lead_in(reply.text)
    written = _written_number(said, rubric)
    if written is None:
        return None
    token = _token_after(lead_in, reply)
    if token and token["top"]:
        rivals = [(_bare(text), math.exp(logprob)) for text, logprob in token["top"]]
        scored = [(rubric.on_scale(text), weight) for text, weight in rivals]
        weights = [(number, weight) for number, weight in scored if number is not None]
        mass = sum(weight for _, weight in weights)
        unfinished = sum(weight for text, weight in rivals if _only_starts(text, rubric))
        if not mass + unfinished >= LEAST_MASS:  # true for NaN too
            return None
        # Many tokenizers split 85 into 8 and 5, and the rivals of that 8 are no scores.
        keeps_digits = any(number > 9 for number, _ in weights) or rubric.on_scale("10") is None
        if _bare(token["token"]) == written and keeps_digits and unfinished < _NEGLIGIBLE:
            # Rounded, so that a certain 30 is not 29.999... and below a threshold of 30.
            return round(sum(number * weight for number, weight in weights) / mass, 9), "logprobs"
    if _may_lack_digits(reply, written, rubric):
        return None
    return float(written), "integer"


def _written_number(said: str, rubric: Rubric) -> str | None:
    """Return the whole number on the scale that is all of `said`, as in 85 or 85/100."""
    score = _SCORE.fullmatch(said)
    if not (score and rubric.scale) or rubric.on_scale(score["number"]) is None:
        return None
    top = "100" if score["percent"] else score["top"]
    if top and top != str(rubric.scale[1]):
        return None
    if score["decimals"] and score["number"] == "1":  # like 0.95, it may be a share
        return None
    return score["number"]


def _token_after(lead_in: str, reply: Reply) -> dict[str, Any] | None:
    """Return the token that follows the answer's lead-in, if the logprobs can be lined up.

    They may also cover the thinking before the answer, and the end of the turn after it.
    """
    pieces = [_unspaced(token["token"]) for token in reply.logprobs]
    while pieces and _END_OF_TURN.fullmatch(pieces[-1]):
        pieces.pop()
    covered, answer = "".join(pieces), _unspaced(reply.text)
    if answer.startswith(covered):
        place = len(_unspaced(lead_in))
    elif covered.endswith(answer) and covered not in _unspaced(reply.thinking):
        place = len(covered) - len(answer) + len(_unspaced(lead_in))
    else:
        return None
    for token, piece in zip(reply.logprobs, pieces, strict=False):
        place -= len(piece)
        if place < 0:
            return token
    return None


def _unspaced(text: str) -> str:
    return re.sub(rf"[\s{_SPACES}]", "", str(text))


def _bare(token: str) -> str:
    return str(token).lstrip(MARKS + _SPACES).rstrip(MARKS + _SPACES + ".")


def _only_starts(text: str, rubric: Rubric) -> bool:
    """Return whether a text starts a score without being one, as 8 does on 50 to 100."""
    if rubric.on_scale(text) is not None or not re.fullmatch("-|-?[1-9]", text):
        return False
    return _starts_a_longer_score(text, rubric)


def _may_lack_digits(reply: Reply, written: str, rubric: Rubric) -> bool:
    """Return whether the limit on tokens may have cut a longer score down to this one."""
    was_cut = reached_limit(reply) and reply.text.endswith(written)
    return was_cut and _starts_a_longer_score(written, rubric)


def _starts_a_longer_score(start: str, rubric: Rubric) -> bool:
    low, high = rubric.scale or (0, 0)
    return any(
        score != start and score.startswith(start) for score in map(str, range(low, high + 1))
    )
