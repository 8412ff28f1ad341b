"""Whether results were computed on another sample than today's.

Each sample that a study's statistics have run on is a line of data/history/STUDY.jsonl. The
store's own times show some enlargements too, which helps where that file is newer or lost.
"""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd
from pydantic import AwareDatetime, BaseModel, ValidationError

from mirrorlab.config.files import shown
from mirrorlab.digest import digest
from mirrorlab.errors import UserError
from mirrorlab.project.units import Study
from mirrorlab.results.files import HISTORY, with_folder


class Sample(BaseModel):
    time: AwareDatetime
    """When results were first computed on it."""
    samples: int
    trials: int
    """Those whose responses were all there."""
    responses: str
    """A digest of them."""


def note_sample(study: Study, trials: pd.DataFrame) -> Sample:
    """Return the line of these trials, which is added if the study's file lacks it."""
    path, responses = _path(study), _digest(trials)
    for earlier in _read(path):
        if (earlier.responses, earlier.samples) == (responses, study.design.samples):
            return earlier
    size = {"samples": study.design.samples, "trials": len(trials)}
    sample = Sample(time=datetime.now(UTC), responses=responses, **size)
    with with_folder(path).open("a") as file:
        file.write(f"{json.dumps(sample.model_dump(mode='json'))}\n")
    return sample


def other_samples(study: Study, trials: pd.DataFrame, now: Sample) -> Iterator[Sample]:
    """Yield the smaller samples that came first, and any larger one, if they share responses.

    `trials` has the `time` of each. A pilot under another name counts, if it is their start.
    """
    first, last = trials["time"].min(), trials["time"].max()
    for one in _read(_path(study)):
        shares_responses = pd.isna(first) or first < one.time
        is_earlier_and_smaller = one.trials < now.trials and one.time < now.time
        if shares_responses and (is_earlier_and_smaller or one.trials > now.trials):
            yield one
    for path in sorted(set(_path(study).parent.glob("*.jsonl")) - {_path(study)}):
        for one in _read(path):
            if one.trials < now.trials and one.time < last:
                start = trials[trials["replicate"] < one.samples]
                if len(start) == one.trials and _digest(start) == one.responses:
                    yield one


def judged_before_the_rest(trials: pd.DataFrame) -> Iterator[tuple[int, int, datetime]]:
    """Yield the samples and trials that were all `judged` before any later one was bought.

    A run judges only once it has all its answers, but for a few trials that try the judges.
    """
    by_replicate = trials.groupby("replicate")
    judged = by_replicate["judged"].max().cummax()
    later = by_replicate["time"].min()[::-1].cummin()[::-1].shift(-1)
    sizes = by_replicate.size().cumsum()
    for replicate in judged.index[(judged < later) & (sizes > 3 * trials["model"].nunique())]:
        yield replicate + 1, int(sizes[replicate]), judged[replicate].to_pydatetime()


def _digest(trials: pd.DataFrame) -> str:
    return digest(sorted(trials["responses"]))[:16]


def _path(study: Study) -> Path:
    return study.root / HISTORY / f"{study.name}.jsonl"


def _read(path: Path) -> list[Sample]:
    lines = path.read_bytes().splitlines() if path.exists() else []
    try:
        return [Sample.model_validate_json(line) for line in lines if line.strip()]
    except ValidationError:
        raise UserError(
            f"{shown(path)} has a damaged line. Restore the file. After a merge, keep the lines "
            "of both sides, and remove git's marks."
        ) from None
