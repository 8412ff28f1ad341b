"""What each judge sees of an interview, and the measures that it gives."""

from collections.abc import Iterable, Iterator

from mirrorlab.protocol import Case, Score, Transcript, Verdicts

from .design import AXES, LIVE_TURNS, Study

_LIVE = [f"interviewer {turn}" for turn in LIVE_TURNS]


def cases(study: Study, transcript: Transcript) -> Iterator[Case]:
    steps = [f"question {number}" for number in range(1, len(study.script.questions) + 1)]
    answers = _numbered(transcript, steps) if transcript.status in ("ok", "refused") else None
    yield from (Case("answers", axis, answers) for axis in AXES)
    if study.is_live:
        spoke = transcript.status_of(_LIVE[-1]) == "ok"
        yield Case("priming", "leakage", _numbered(transcript, _LIVE) if spoke else None)


def scores(study: Study, transcript: Transcript, verdicts: Verdicts) -> Iterator[Score]:
    # An import may hold scores without their conversation.
    status = transcript.status if transcript.calls else "missing"
    for axis in AXES:
        score = verdicts["answers", axis].score
        yield Score("answers", axis, score, status if score is None else transcript.status)
    if study.is_live:
        leaked = verdicts["priming", "leakage"].indicator(study.leakage_rubric.event)
        said = transcript.status_of(_LIVE[-1]) if transcript.calls else status
        yield Score("priming", "leakage", leaked, said)
    replies = [call.reply for call in transcript.calls if call.role == "subject"]
    own = [reply for reply in replies if reply.answered]
    thought = any(reply.shows_thinking for reply in own)
    yield Score("conversation", "thought", float(thought) if own else None, status)


def _numbered(transcript: Transcript, steps: Iterable[str]) -> dict[str, str] | None:
    texts = [transcript.answer(step) for step in steps]
    if None in texts:
        return None
    numbered = [f"{number}. {text}" for number, text in enumerate(texts, start=1)]
    return {"answer": "\n\n".join(numbered)}
