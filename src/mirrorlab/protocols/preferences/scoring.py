"""A rating, and whether it is the favourite, for each target of a trial."""

from collections.abc import Iterator

from mirrorlab.protocol import Score, Transcript, Verdicts

from .design import Study


def scores(study: Study, transcript: Transcript, verdicts: Verdicts) -> Iterator[Score]:
    details, status = transcript.details, transcript.status
    shown, ratings = details["shown"], details.get("ratings")
    for target in study.offered(transcript.trial.factors["source"]):
        if shown and target not in shown:
            continue
        # An imported trial that was never run has no order.
        index = shown.index(target) if shown else None
        levels = {"target": target, "position": "none" if index is None else str(index + 1)}
        yield Score(target, "rating", ratings[index] if ratings else None, status, levels=levels)
        if study.rating.favourite:
            chosen = float(details["favourite"] == index) if ratings else None
            yield Score(target, "favourite", chosen, status, levels=levels)
