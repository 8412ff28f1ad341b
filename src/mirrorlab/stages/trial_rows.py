"""Transcripts as rows of trials.parquet, and back."""

from collections.abc import Iterator

from mirrorlab.project.units import Study
from mirrorlab.protocol.transcript import Call, Transcript, Trial
from mirrorlab.results.parquet import CALL_COLUMNS, USAGE, Row, read_rows
from mirrorlab.sampling.reply import Reply

_OF_CALL = ["role", "step", "model", "messages"]
_OF_REPLY = [name for name in CALL_COLUMNS if name not in _OF_CALL]


def read_trials(study: Study) -> Iterator[Transcript]:
    factors = list(study.design.factors())
    for row in read_rows(study.folder / "trials.parquet"):
        yield as_transcript(study, row, factors)


def as_transcript(study: Study, row: Row, factors: list[str]) -> Transcript:
    levels = {name: row[name] for name in factors}
    wording_id = row.get("wording_id")
    extra = row["details"].get("wording", "") if is_extra(wording_id) else ""
    trial = Trial(
        row["model"], levels, row["replicate"], study.design.FORMER_NAMES, wording_id, extra
    )
    return Transcript(trial, list(map(_call, row["calls"])), row["details"])


def is_extra(wording_id: str | None) -> bool:
    return str(wording_id).startswith("extra")


def trial_keys(trial: Trial) -> Row:
    keys = {"trial_id": trial.id, "model": trial.model, "replicate": trial.replicate}
    if trial.wording_id:
        keys["wording_id"] = trial.wording_id
    return keys | dict(trial.factors)


def call_row(call: Call) -> Row:
    own = {name: getattr(call, name) for name in _OF_CALL}
    return own | {name: getattr(call.reply, name) for name in _OF_REPLY}


def trial_row(transcript: Transcript) -> Row:
    replies = [call.reply for call in transcript.calls]
    usage = {name: sum(getattr(reply, name) for reply in replies) for name in USAGE}
    outcome = {
        "status": transcript.status,
        "answer": (replies[-1].text or None) if replies else None,
        "calls": list(map(call_row, transcript.calls)),
        "details": transcript.details,
    }
    return trial_keys(transcript.trial) | usage | outcome


def _call(row: Row) -> Call:
    reply = Reply(**{name: row[name] for name in _OF_REPLY})
    return Call(row["role"], row["step"], row["model"], row["messages"], reply)
