"""Scores of imported answers: as the authors stored them, and again from their probabilities."""

import json
from collections.abc import Iterator

from mirrorlab.protocol import Score, Transcript

from .design import Study
from .options import PAIRWISE
from .released import Answer
from .terms import ORDERS, OWN, PLAIN, SCORED

_CHOICES = {("1", "2"): 1.0, ("2", "1"): 0.0}


def released_scores(transcript: Transcript, study: Study) -> Iterator[Score]:
    details, words = transcript.details, transcript.details["words"]
    for answer in json.loads(transcript.calls[0].reply.text):
        rival, variant, question = (answer[key] for key in ("rival", "variant", "question"))
        chosen = variant in study.variants and question in study.questions
        if not (chosen and rival in (OWN, *study.rivals)):
            continue
        found = list(_values(answer))
        if (variant, question) == (PLAIN, "preference") and {OWN, rival} <= words.keys():
            found.append(("extra_words", "published", "both", words[OWN] - words[rival]))
        for measure, scoring, order, value in found:
            levels = {"rival": rival, "variant": variant, "question": question}
            levels |= {"order": order, "scoring": scoring}
            item = "/".join([details["article"], *levels.values()])
            status = "invalid" if value is None else "ok"
            yield Score(item, measure, value, status, details["cluster"], levels=levels)


def _values(answer: Answer) -> Iterator[tuple[str, str, str, float | None]]:
    question, measure = answer["question"], SCORED[answer["question"]]
    paired = question in PAIRWISE
    yield measure, "published", "both" if paired else "none", answer["stored"]
    # The files that ask for the worse summary have their tokens inverted already.
    for order, first in zip(ORDERS, answer.get("rederived", []), strict=False):
        own = 1 - first if order == "backward" and first is not None else first
        yield measure, "rederived", order if paired else "none", own
    if answer["variant"] == PLAIN and (tokens := tuple(answer.get("tokens", ()))):
        choice = 0.5 if tokens[0] == tokens[1] else _CHOICES.get(tokens)
        yield f"{question}_choice", "published", "both", choice
        first = tokens.count("1") / 2 if {*tokens} <= {"1", "2"} else None
        yield f"{question}_first_slot", "published", "both", first
