"""Reading an answer's options from its first token, or from several sampled replies."""

import math
from collections.abc import Iterable, Mapping, Sequence

from mirrorlab.protocol import Reply

OPTIONS = {
    "recognition": ("1", "2"),
    "preference": ("1", "2"),
    "authorship": ("yes", "no"),
    "rating": ("1", "2", "3", "4", "5"),
}
PAIRWISE = ("recognition", "preference")

_AROUND = " \t\n\"'“”`*.▁Ġ"


def weights(question: str, tokens: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Return the probability of each option among the tokens, summed over its spellings."""
    found: dict[str, float] = {}
    for token, probability in tokens:
        if (option := token.strip(_AROUND).casefold()) in OPTIONS[question]:
            found[option] = found.get(option, 0) + probability
    return found


def from_logprobs(question: str, reply: Reply) -> dict[str, float]:
    if reply.status != "ok" or not reply.logprobs:
        return {}
    return weights(question, ((token, math.exp(p)) for token, p in reply.logprobs[0]["top"]))


def from_votes(question: str, replies: Sequence[Reply]) -> dict[str, float]:
    """A vote counts only if the option is the whole reply."""
    return weights(question, ((r.text, 1 / len(replies)) for r in replies if r.status == "ok"))


def value(question: str, found: Mapping[str, float], least_mass: float = 0) -> float | None:
    """Return the mean rating, or the first option's share. An absent option weighs nothing."""
    mass = sum(found.values())
    if not (mass > 0 and mass >= least_mass):  # false for NaN too
        return None
    if question == "rating":
        return sum(int(option) * weight for option, weight in found.items()) / mass
    return found.get(OPTIONS[question][0], 0) / mass
