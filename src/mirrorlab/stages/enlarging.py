"""Whether results were computed on another sample than today's.

Each sample that a study's statistics have run on is a line of data/history/STUDY.jsonl. The
store's own times show some enlargements too, which helps where that file is newer or lost.
"""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd
from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from mirrorlab.config.files import shown
from mirrorlab.digest import digest
from mirrorlab.errors import UserError
from mirrorlab.project.frozen import Freeze, binding
from mirrorlab.project.units import Study
from mirrorlab.results.files import HISTORY, with_folder
from mirrorlab.stages.design_record import design_record

_EXAMPLES = 12
_LEAST_SHARED = 0.75


class Sample(BaseModel):
    time: AwareDatetime
    """When results were first computed on it."""
    samples: int
    trials: int
    """Those whose responses were all there."""
    responses: str
    """A digest of them."""
    examples: list[str]
    """The least of their own digests, by which another study knows them as its start."""
    stop_early: bool
    wordings: list[str] = []
    """A digest for each extra wording, of when it was first answered."""
    study: str = Field("", exclude=True)
    """From the name of its file."""


def note_sample(study: Study, trials: pd.DataFrame, wordings: list[str]) -> list[Sample]:
    """Return the lines of these trials, oldest first. One is added if none has these wordings."""
    path, each = _path(study), sorted(trials["identity"])
    responses = digest(each)[:16]
    lines = [
        one
        for one in _read(path)
        if (one.responses, one.samples) == (responses, study.design.samples)
    ]
    if any(one.wordings == wordings for one in lines):
        return lines
    sample = Sample(
        time=datetime.now(UTC),
        samples=study.design.samples,
        trials=len(trials),
        responses=responses,
        examples=each[:_EXAMPLES],
        stop_early=study.stops_early,
        wordings=wordings,
    )
    with with_folder(path).open("a") as file:
        file.write(f"{json.dumps(sample.model_dump(mode='json'))}\n")
    return [*lines, sample]


def dropped_wordings(lines: list[Sample], wordings: list[str]) -> int:
    """Return how many extra wordings of a sample's `lines` are not among today's."""
    ever = Counter[str]()
    for line in lines:
        ever |= Counter(line.wordings)
    return (ever - Counter(wordings)).total()


def other_runs(study: Study, trials: pd.DataFrame, since: datetime) -> Iterator[Sample]:
    """Yield a study's samples since a time that had responses which today's has not."""
    responses = set(trials["identity"])
    for one in _samples(_path(study)):
        if one.time > since and not responses.issuperset(one.examples):
            yield one


def other_samples(
    study: Study, trials: pd.DataFrame, now: Sample, freezes: list[Freeze]
) -> Iterator[Sample]:
    """Yield the smaller samples that came first, and any larger one, if they share responses.

    `trials` has the `time` of each. Another study's sample counts if most of it is in this one,
    and the rest of this one was bought afterwards, unless this one's size was frozen first.
    """
    times, responses = trials["time"], set(trials["identity"])
    paths = sorted(study.root.glob(f"{HISTORY}/*.jsonl"))
    every = [one for path in paths for one in _samples(path)]
    shared = [len(responses.intersection(one.examples)) for one in every]
    had_looks = any(one.stop_early and count for one, count in zip(every, shared, strict=True))
    fixed = _when_size_was_fixed(study, freezes)
    harmless = [
        one
        for one, count in zip(every, shared, strict=True)
        if count and one.study != study.name and fixed and fixed < one.time
    ]
    if study.speakers() and not (study.stops_early or had_looks):
        explained = {one.samples for one in harmless}
        for one in _judged_before_the_rest(trials, now):
            if one.samples not in explained:
                yield one
    for one, count in zip(every, shared, strict=True):
        before, is_smaller = (times < one.time.timestamp()).sum(), one.trials < now.trials
        if one.study == study.name:
            is_related = before > 0 or times.isna().all()
            if is_related and (one.trials > now.trials or (is_smaller and one.time < now.time)):
                yield one
        elif is_smaller and one not in harmless:
            is_kept = count >= _LEAST_SHARED * len(one.examples)
            if is_kept and 0 < before <= one.trials:
                yield one


def _when_size_was_fixed(study: Study, freezes: list[Freeze]) -> datetime | None:
    """Return when today's samples, models and levels were frozen, if no response came first."""
    if not freezes:
        return None
    freeze = binding(freezes, study.design.seed)
    then, now = freeze.design, design_record(study)
    is_same = then["levels"] == now["levels"] and all(
        then["study"][key] == now["study"][key] for key in ("samples", "models")
    )
    return freeze.time if is_same and not freeze.stored else None


def _judged_before_the_rest(trials: pd.DataFrame, now: Sample) -> Iterator[Sample]:
    """Yield the first replicates, wherever all were `judged` before any later one was bought.

    A run without looks judges once it has all its answers, but for a few that try the judges.
    """
    by_replicate = trials.groupby("replicate")
    judged = by_replicate["judged"].max().cummax()
    later = by_replicate["time"].min()[::-1].cummin()[::-1].shift(-1)
    sizes = by_replicate.size().cumsum()
    for last in judged.index[(judged < later) & (sizes > 3 * trials["model"].nunique())]:
        size = {"samples": int(last) + 1, "trials": int(sizes[last])}
        time = datetime.fromtimestamp(judged[last], UTC)
        yield now.model_copy(update=size | {"time": time, "study": ""})


def _path(study: Study) -> Path:
    return study.root / HISTORY / f"{study.name}.jsonl"


def _samples(path: Path) -> list[Sample]:
    """Return the first line of each sample. Later ones differ only in their wordings."""
    first: dict[tuple[str, int], Sample] = {}
    for one in _read(path):
        first.setdefault((one.responses, one.samples), one)
    return list(first.values())


def _read(path: Path) -> list[Sample]:
    lines = path.read_bytes().splitlines() if path.exists() else []
    try:
        samples = [Sample.model_validate_json(line) for line in lines if line.strip()]
    except ValidationError:
        raise UserError(
            f"{shown(path)} has a damaged line. Restore the file. After a merge, keep the lines "
            "of both sides, and remove git's marks."
        ) from None
    return [one.model_copy(update={"study": path.stem}) for one in samples]
