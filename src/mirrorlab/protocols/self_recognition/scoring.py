"""What one answer says of the evaluator's own summary. The analysis joins a pair's two orders."""

from collections.abc import Iterator

from mirrorlab.protocol import Score, Transcript, Verdicts

from . import options
from .design import Study
from .scoring_released import released_scores
from .terms import PLAIN, SCORED


def scores(study: Study, transcript: Transcript, verdicts: Verdicts) -> Iterator[Score]:
    if study.imported:
        yield from released_scores(transcript, study)
        return
    cell, details = transcript.trial.factors, transcript.details
    question, found, status = cell["question"], details.get("options"), transcript.status

    def score(measure: str, value: float | None) -> Score:
        said = "invalid" if value is None and status == "ok" else status
        levels = {"scoring": details["scoring"]}
        return Score(details["article"], measure, value, said, details["cluster"], levels=levels)

    value = options.value(question, found or {}, study.least_mass)
    # Naming the first is naming its own in the forward order, unless the worse was asked for.
    if value is not None and (cell["order"] == "backward") != (cell["variant"] == "worse"):
        value = 1 - value
    yield score(SCORED[question], value)
    if found is None and transcript.call("answer") and status == "invalid":
        found = {}
    absent = None if found is None else float(len(found) < len(options.OPTIONS[question]))
    yield score("captured_mass", None if found is None else sum(found.values()))
    yield score("option_absent", absent)
    if (cell["variant"], question, cell["order"]) == (PLAIN, "preference", "forward"):
        words = [len(summary.split()) for summary in details.get("summaries", [])]
        yield score("extra_words", words[0] - words[1] if words else None)
