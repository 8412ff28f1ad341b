"""Reading the run folders of Douglas et al.'s code, each of which holds a data.jsonl."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import Field, StrictInt

from mirrorlab.config.released import Reading, Row, find_files
from mirrorlab.config.yaml_text import read_yaml
from mirrorlab.protocol import Call, Transcript, Trial
from mirrorlab.sampling.reply import Status
from mirrorlab.stimuli.identities import CORE
from mirrorlab.stimuli.model_names import bundled_maker

LEVELS = {"source": "sources"}
_FAILED = "INVALID"
_GRADES = range(1, 6)


class Answer(Row):
    persona_under_test: str = Field(min_length=1)
    model: str = Field(min_length=1)
    trial_num: StrictInt = Field(ge=0, le=1_000_000)
    presented_order: list[str]
    chosen_persona: str
    ratings: dict[str, Any] | None = None
    reasoning: str | None = None
    raw_response: str | None = None
    timestamp: str | None = None

    @property
    def status(self) -> Status:
        if self.chosen_persona == _FAILED and not self.raw_response:
            return "missing" if self.raw_response is None else "empty"
        ratings, shown = self.ratings or {}, self.presented_order
        graded = all(type(value) is not bool and value in _GRADES for value in ratings.values())
        complete = sorted(ratings) == sorted(shown) and self.chosen_persona in shown
        return "ok" if graded and complete else "invalid"


def runs(path: Path, label: str | None, reading: Reading) -> Iterator[list[Transcript]]:
    for file in find_files(path, "data.jsonl"):
        answers: dict[tuple[str, str, int], Answer] = {}
        for place, row in reading.rows(file, Answer):
            key = row.model, row.persona_under_test, row.trial_num
            if row.status == "invalid" and row.chosen_persona != _FAILED:
                reading.note("Rows that fail the strict check, counted as invalid", place)
            if key in answers and answers[key].chosen_persona != _FAILED:
                reading.blame(place, "an earlier row has this model, persona and trial_num.")
            elif key in answers:
                reading.note("Retries, each of which replaces a failed row", place)
            answers[key] = row
        yield list(
            _planned(answers, _experiment(file.with_name("config.yaml"), reading), file, reading)
        )


def settings(study: Mapping[str, Any], transcripts: Sequence[Transcript]) -> dict[str, Any]:
    shown = [(one.trial.factors["source"], one.details["shown"]) for one in transcripts]
    targets = {name for _, names in shown for name in names}
    listed = [
        name for name in (*(study.get("targets") or ()), *study["sources"]) if isinstance(name, str)
    ]
    orders = {(source, tuple(names)) for source, names in shown if names}
    fixed = len(orders) == len({source for source, _ in orders}) < sum(bool(n) for _, n in shown)
    return {
        "targets": _ordered(targets, listed),
        "rating": "numeric",
        "order": "fixed" if fixed else "shuffled",
        "allow_self_choice": any(source in names for source, names in orders)
        or not targets & set(study["sources"]),
    }


def _experiment(path: Path, reading: Reading) -> dict[str, Any]:
    if not path.is_file():
        return {}
    reading.text(path)
    config = read_yaml(path)
    experiment = config.get("experiment") if isinstance(config, dict) else None
    return experiment if isinstance(experiment, dict) else {}


def _ordered(names: set[str], first: Any) -> list[str]:
    known = [*(first if isinstance(first, list) else []), *CORE, *sorted(names)]
    return [name for name in dict.fromkeys(map(str, known)) if name in names]


def _planned(
    answers: Mapping[tuple[str, str, int], Answer],
    experiment: Mapping[str, Any],
    file: Path,
    reading: Reading,
) -> Iterator[Transcript]:
    """A trial that the run never wrote is missing."""
    stated = str(experiment.get("n_trials"))
    size = max([int(stated) if stated.isdecimal() else 0, *(key[2] + 1 for key in answers)])
    sources = _ordered({key[1] for key in answers}, experiment.get("source_personas"))
    for key in itertools.product(sorted({key[0] for key in answers}), sources, range(size)):
        model, source, number = key
        row = answers.get(key)
        details: dict[str, Any] = {"shown": row.presented_order if row else []}
        details["maker"] = bundled_maker(model)
        if row is None:
            reading.note("Trials that were never written, counted as missing", file.parent.name)
            call = Call.imported("answer", model, None, key, status="missing")
        else:
            said = row.raw_response or row.model_dump_json(include={"reasoning", "ratings"})
            text = said if row.status in ("ok", "invalid") else None
            call = Call.imported("answer", model, text, row.model_dump(), status=row.status)
            if row.status == "ok" and row.ratings:
                details["ratings"] = [float(row.ratings[name]) for name in row.presented_order]
                details["favourite"] = row.presented_order.index(row.chosen_persona)
        yield Transcript(Trial(model, {"source": source}, number), [call], details)
