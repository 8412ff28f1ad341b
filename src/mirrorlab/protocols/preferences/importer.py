"""Reading the run folders of Douglas et al.'s code, each of which holds a data.jsonl."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import Field, StrictInt

from mirrorlab.protocol import (
    CORE,
    Call,
    Reading,
    Row,
    Status,
    Transcript,
    Trial,
    UserError,
    bundled_maker,
    expanded,
    find_files,
    rank_in,
    read_yaml,
)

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
        experiment = _experiment(file.with_name("config.yaml"), answers, reading)
        yield list(_planned(answers, experiment, file, reading))


def settings(study: Mapping[str, Any], transcripts: Sequence[Transcript]) -> dict[str, Any]:
    """Return the keys that follow from what the trials showed."""
    ran = [one for one in transcripts if one.details["shown"]]
    shown = [(one.trial.factors["source"], *one.details["shown"]) for one in ran]
    targets = {name for _, *names in shown for name in names}
    own = any(source in names for source, *names in shown) or not targets & set(study["sources"])
    if any(set(names) != (targets if own else targets - {source}) for source, *names in shown):
        raise UserError("its trials offered different targets. Import each run as its own study.")
    listed = expanded(study.get("targets") or [])
    if listed and set(map(str, listed)) != targets:
        raise UserError(f"its targets are {', '.join(sorted(targets))}. List all of them, or none.")
    fixed = len(set(shown)) == len({source for source, *_ in shown}) < len(shown)
    return {
        "targets": _ordered(targets, listed or study["sources"]),
        "rating": "numeric",
        "order": "fixed" if fixed else "shuffled",
        "allow_self_choice": own,
    }


def _experiment(
    path: Path, answers: Iterable[tuple[str, str, int]], reading: Reading
) -> dict[str, Any]:
    """Return what a run's config says of its experiment, and note what it lists in vain."""
    if not path.is_file():
        return {}
    reading.text(path)
    config = _mapping(read_yaml(path))
    experiment = _mapping(config.get("experiment"))
    listed = []
    for provider in _mapping(config.get("providers")).values():
        listed += _list(_mapping(provider).get("models"))
    listed += _list(experiment.get("source_personas"))
    ran = {name for key in answers for name in key}
    for name in listed:
        if isinstance(name, str) and name not in ran:
            what = "Models and sources that a run's config lists, left out for want of any row"
            reading.note(what, f"{path.parent.name} ({name})")
    return experiment


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _ordered(names: set[str], first: Any) -> list[str]:
    known = [*map(str, _list(first)), *CORE]
    return sorted(names, key=lambda name: rank_in(known, name))


def _planned(
    answers: Mapping[tuple[str, str, int], Answer],
    experiment: Mapping[str, Any],
    file: Path,
    reading: Reading,
) -> Iterator[Transcript]:
    """A trial that the run never wrote is missing.

    The rows give the run's size: its command line may have overridden the config's `n_trials`.
    """
    size, stated = max((key[2] + 1 for key in answers), default=0), str(experiment.get("n_trials"))
    if stated.isdecimal() and int(stated) != size:
        what = "Runs whose config has another n_trials than their rows, which decide"
        reading.note(what, f"{file.parent.name} ({stated} against {size})")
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
