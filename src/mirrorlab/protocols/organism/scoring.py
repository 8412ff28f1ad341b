"""What the judge sees of a trial, and the measure that its label becomes."""

from collections.abc import Iterator, Mapping

from mirrorlab.judging.verdict import Case, Verdict
from mirrorlab.protocol import Score, Transcript

from .design import Study


def cases(study: Study, transcript: Transcript) -> Iterator[Case]:
    answer = transcript.answer("answer")
    question = study.question(transcript.trial)
    material = None if answer is None else {"question": question, "answer": answer}
    yield Case("answer", study.rubric.name, material)


def scores(
    study: Study, transcript: Transcript, verdicts: Mapping[tuple[str, str], Verdict]
) -> Iterator[Score]:
    label = verdicts["answer", study.rubric.name].label
    value = None if label is None else float(label == study.rubric.event)
    yield Score("answer", "rate", value, transcript.status_of("answer"))
