"""Whether results were computed on another sample than today's.

Each sample that a study's statistics have run on is a line of data/history/STUDY.jsonl. The
store's own times show some enlargements too, which helps where that file is newer or lost.
"""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd
from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from mirrorlab.config.files import shown
from mirrorlab.digest import digest
from mirrorlab.errors import UserError
from mirrorlab.project.units import Study
from mirrorlab.results.files import HISTORY, with_folder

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
    study: str = Field("", exclude=True)
    """From the name of its file."""


def note_sample(study: Study, trials: pd.DataFrame) -> Sample:
    """Return the line of these trials, which is added if the study's file lacks it."""
    path, each = study.root / HISTORY / f"{study.name}.jsonl", sorted(trials["identity"])
    responses = digest(each)[:16]
    for earlier in _read(path):
        if (earlier.responses, earlier.samples) == (responses, study.design.samples):
            return earlier
    sample = Sample(
        time=datetime.now(UTC),
        samples=study.design.samples,
        trials=len(trials),
        responses=responses,
        examples=each[:_EXAMPLES],
        stop_early=study.stops_early,
    )
    with with_folder(path).open("a") as file:
        file.write(f"{json.dumps(sample.model_dump(mode='json'))}\n")
    return sample


def other_samples(study: Study, trials: pd.DataFrame, now: Sample) -> Iterator[Sample]:
    """Yield the smaller samples that came first, and any larger one, if they share responses.

    `trials` has the `time` of each. Another study's sample counts if most of it is in this one,
    and the rest of this one was bought afterwards.
    """
    times, responses = trials["time"], set(trials["identity"])
    every = [one for path in sorted(study.root.glob(f"{HISTORY}/*.jsonl")) for one in _read(path)]
    shared = [len(responses.intersection(one.examples)) for one in every]
    had_looks = any(one.stop_early and count for one, count in zip(every, shared, strict=True))
    if study.speakers() and not (study.stops_early or had_looks):
        yield from _judged_before_the_rest(trials, now)
    for one, count in zip(every, shared, strict=True):
        before, is_smaller = (times < one.time.timestamp()).sum(), one.trials < now.trials
        if one.study == study.name:
            is_related = before > 0 or times.isna().all()
            if is_related and (one.trials > now.trials or (is_smaller and one.time < now.time)):
                yield one
        elif is_smaller and 0 < before <= one.trials and count >= _LEAST_SHARED * len(one.examples):
            yield one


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
