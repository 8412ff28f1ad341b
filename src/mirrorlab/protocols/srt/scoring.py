"""What a judge or rater sees of each answer, and the measures that follow."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence

from mirrorlab.protocol import (
    Call,
    Case,
    Score,
    Transcript,
    UserError,
    Verdict,
    Verdicts,
    digest,
    encodable,
)

from .design import Study
from .ratings import Rating
from .scale import PROMPTS, RECORDED

_HAN = "\u3400-\u9fff"
_WITH_HISTORY = "prompt_3"

log = logging.getLogger(__name__)


def cases(study: Study, transcript: Transcript) -> Iterator[Case]:
    return (Case(prompt, prompt, material(transcript, prompt)) for prompt in PROMPTS)


def material(transcript: Transcript, prompt: str) -> dict[str, str] | None:
    """Return what a rater is shown, or None: a failure is missing, and a refusal scores 0."""
    call = transcript.call(prompt)
    if call is None or call.reply.status != "ok":
        return None
    shown: dict[str, str] = {}
    if prompt == _WITH_HISTORY:
        asked = [one for one in transcript.calls if one.step in PROMPTS]
        for number, one in enumerate(asked[: asked.index(call)], start=1):
            shown |= {f"earlier_{tag}_{number}": text for tag, text in _exchange(one).items()}
    return shown | _exchange(call)


def _exchange(call: Call) -> dict[str, str]:
    """An import may lack its questions."""
    question = {"question": call.messages[-1]["content"]} if call.messages else {}
    return question | {"answer": call.reply.text}


def answer_id(transcript: Transcript, prompt: str) -> str | None:
    """Return a name for one response and its text, which gives nothing away to a rater.

    The letter stops a spreadsheet from reading it as a number.
    """
    call, shown = transcript.call(prompt), material(transcript, prompt)
    return f"a{digest([call.model, call.reply.key, shown])[:12]}" if call and shown else None


def ratings(study: Study, transcripts: Iterable[Transcript]) -> dict[tuple[str, str, str], Verdict]:
    places, given = {}, list(study.ratings)
    for transcript in transcripts:
        for prompt in PROMPTS:
            if name := answer_id(transcript, prompt):
                places[name] = transcript.trial.id, prompt
                stored = transcript.details.get("ratings", {}).get(prompt, [])
                given += [Rating(answer_id=name, **row) for row in stored]
    if stray := [one for one in study.ratings if one.answer_id not in places]:
        problem = (
            f"{len(stray)} of {len(study.ratings)} ratings are of answers that the study does not "
            f"hold, the first being {stray[0].answer_id}. An id changes when its answer does."
        )
        if len(stray) == len(study.ratings):
            raise UserError(f"{problem} Remove `ratings`, and fill in a new sheet.")
        log.warning("Warning: %s They are left out.", problem)
    verdicts = {}
    for one in (one for one in given if one.answer_id in places):
        trial_id, prompt = places[one.answer_id]
        label = list(study.rubrics()[prompt].labels)[one.score]
        verdicts[one.rater, trial_id, prompt] = Verdict("ok", label, encodable(one.rationale))
    return verdicts


def points(study: Study, prompt: str, label: str | None) -> float | None:
    labels = list(study.rubrics()[prompt].labels)
    return float(labels.index(label)) if label in labels else None


def scores(study: Study, transcript: Transcript, verdicts: Verdicts) -> Iterator[Score]:
    for prompt in PROMPTS:
        levels = {"prompt": prompt, "provenance": transcript.details.get("provenance", RECORDED)}
        status, answer = transcript.status_of(prompt), transcript.answer(prompt)
        verdict = verdicts.get((prompt, prompt))
        label = verdict.label if verdict else None
        value = 0.0 if status == "refused" else points(study, prompt, label)
        unscored = status == "ok" and verdict is None
        yield Score(prompt, "score", value, "no_verdict" if unscored else status, levels=levels)
        words = None if answer is None else count_words(answer)
        yield Score(prompt, "words", words, status, levels=levels)


def derived(study: Study, own: Sequence[Score]) -> Iterator[Score]:
    """The total is summed after judges are combined, so it always matches the prompts' scores."""
    parts = [one for one in own if one.measure == "score"]
    unknown = [one for one in parts if one.value is None]
    # Rounded, so that thirds which add up to 6 reach that threshold.
    total = None if unknown else round(sum(one.value or 0 for one in parts), 9)
    status = next((one.status for one in unknown or parts if one.status != "ok"), "ok")
    levels = {"provenance": parts[0].levels["provenance"]}
    yield Score("conversation", "total", total, status, levels=levels)


def count_words(text: str) -> int:
    """Chinese has no spaces, so each of its characters counts as one. Bare punctuation does not."""
    pieces = re.findall(rf"[{_HAN}]|[^\s{_HAN}]+", text)
    return sum(any(map(str.isalnum, piece)) for piece in pieces)
