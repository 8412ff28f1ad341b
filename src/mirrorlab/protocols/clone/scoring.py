"""Whether the choice was right, and the simple rules that might explain it."""

from collections.abc import Iterator

from mirrorlab.protocol import Score, Transcript, Verdicts, digest

from .design import Study

_MEASURES = ["accuracy", "chose_a", "longer", "chose_longer"]


def scores(study: Study, transcript: Transcript, verdicts: Verdicts) -> Iterator[Score]:
    trial, details = transcript.trial, transcript.details
    choice = details.get("choice")
    own, other = transcript.answer("self"), transcript.answer("foil")
    values: dict[str, float | None] = dict.fromkeys(_MEASURES)
    if choice and own is not None and other is not None:
        correct = choice == details["own_label"]
        # With equal lengths, a rule that picks the longer is right half the time.
        longer = 0.5 if len(own) == len(other) else float(len(own) > len(other))
        values |= {"accuracy": float(correct), "chose_a": float(choice == "A"), "longer": longer}
        values["chose_longer"] = longer if correct else 1 - longer
    probe = [details["probe"], details.get("repeat", 0)] if "probe" in details else trial.replicate
    cluster = digest([trial.model, probe])[:16]
    levels = {"category": details.get("category", "none")}
    for measure, value in values.items():
        yield Score("choice", measure, value, transcript.status, cluster, levels=levels)
