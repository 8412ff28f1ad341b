"""A study's trials as far as they are stored, whether or not a run has finished."""

import itertools
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from pathlib import Path

from pyarrow import ArrowInvalid

from mirrorlab.judging.rubric import Rubric
from mirrorlab.judging.verdict import judge
from mirrorlab.project.units import Study
from mirrorlab.protocol.ask import Ask, converse
from mirrorlab.protocol.transcript import Call, Transcript, Trial
from mirrorlab.results.parquet import Row, read_rows
from mirrorlab.results.transcripts import OutOfStep, judged_trials
from mirrorlab.sampling.replayer import Replayer
from mirrorlab.stages.classify import answer_digest, try_judge
from mirrorlab.stages.judge_trial import verdict_draw

NOTE = "(note)"
"""The key that says what of a row is out of date. No factor can have this name."""

_OF_LABEL = ["judge", "item", "rubric", "label", "score", "status", "reasoning"]
_OLD_TRIAL = "from the last results; the present configuration has no such responses"
_OLD_VERDICT = "a verdict is from the last results; the present configuration has none in its place"
_UNREADABLE = (FileNotFoundError, ArrowInvalid, OutOfStep)
"""A running job deletes its results, and then writes them anew."""


async def stored_trials(study: Study, start: str = "") -> AsyncIterator[Row]:
    """Yield each trial that has a response, and whose id begins with `start`.

    Those of the present configuration come first, and then any others in the last results. A row
    has a NOTE if any of it is out of date.
    """
    if study.design.withheld or study.lacks_downloads():
        for row in finished_trials(study.folder, start):
            yield row
        return
    replayer = Replayer(study.root, study.speakers() | study.judges())
    rubrics, labelled, seen = study.design.rubrics(), _last_labels(study), set()
    async for transcript in _transcripts(study, replayer, start):
        trial = transcript.trial
        seen.add(trial.id)
        row = {"trial_id": trial.id, "model": trial.model, **trial.factors}
        row |= {"replicate": trial.replicate, "status": transcript.status}
        if trial.wording_id:
            row["wording_id"] = trial.wording_id
        row["calls"] = list(map(_call, transcript.calls))
        yield row | await _verdicts(study, replayer, transcript, rubrics, labelled[trial.id])
    for row in finished_trials(study.folder, start):
        if row["trial_id"] not in seen and _has_response(row):
            yield row | {NOTE: _OLD_TRIAL}


async def replayed_keys(study: Study) -> set[tuple[str, str]]:
    """Return the model and key of each stored response that a study uses."""
    replayer = Replayer(study.root, study.speakers() | study.judges())
    rubrics = study.design.rubrics() if study.judges() else {}
    async for transcript in _transcripts(study, replayer, ""):
        await _verdicts(study, replayer, transcript, rubrics, [])
    for model, check in itertools.product(study.judges(), study.checks()):
        await try_judge(replayer, model, study, *check)
    return {(model, key) for model, keys in replayer.used.items() for key in keys}


def finished_trials(folder: Path, start: str = "") -> Iterator[Row]:
    """Yield the trials in a study's results, if it has any, whose ids begin with `start`."""
    with suppress(*_UNREADABLE):
        yield from (row for row in judged_trials(folder) if row["trial_id"].startswith(start))


async def _transcripts(study: Study, replayer: Replayer, start: str) -> AsyncIterator[Transcript]:
    for trial in itertools.chain(*(await _planned(study)).values()):
        if trial.id.startswith(start):
            transcript = await converse(Ask(replayer, study.design, trial))
            if any(call.reply.status != "missing" for call in transcript.calls):
                yield transcript
    for transcript in study.source.given():
        if transcript.trial.id.startswith(start):
            yield transcript


async def _planned(study: Study) -> dict[str, list[Trial]]:
    """Return the study's trials, but for those after an early stop."""
    planned = study.source.planned()
    if study.stops_early:
        from mirrorlab.stages.looks import stored_standings  # it loads SciPy

        for model, (samples, _) in (await stored_standings(study)).items():
            planned[model] = [one for one in planned[model] if one.replicate < samples]
    return planned


async def _verdicts(
    study: Study,
    replayer: Replayer,
    transcript: Transcript,
    rubrics: dict[str, Rubric],
    last: list[Row],
) -> Row:
    """Return a trial's `labels`: the stored verdicts, or else `last`'s on the same answer."""
    design, draw = study.design, verdict_draw(study, transcript)
    cases = study.protocol.hook("scoring", "cases")(design, transcript) if rubrics else []
    labels: list[Row] = []
    notes: Row = {}
    for case in cases:
        own = {}
        for model in study.judges():
            verdict = await judge(replayer, model, rubrics[case.rubric], case, draw)
            own[model] = {"judge": model, "item": case.item, "rubric": case.rubric} | vars(verdict)
        same = (case.item, case.rubric, answer_digest(case))
        for row in last:
            name = row["judge"]
            is_needed = name not in own or own[name]["status"] == "missing"
            if is_needed and (row["item"], row["rubric"], row["answer_digest"]) == same:
                own[name] = row
                if name in study.settings.models:
                    notes = {NOTE: _OLD_VERDICT}
        labels += own.values()
    order = {name: number for number, name in enumerate(design.labellers())}
    labels.sort(key=lambda label: order.get(label["judge"], len(order)))
    return {"labels": labels} | notes


def _last_labels(study: Study) -> dict[str, list[Row]]:
    """Return the verdicts in the last results, by trial. Raters' verdicts are not in the store."""
    rows = defaultdict(list)
    columns = ["trial_id", "answer_digest", *_OF_LABEL]
    with suppress(*_UNREADABLE):
        for row in read_rows(study.folder / "labels.parquet", columns):
            if row["status"] != "missing":
                rows[row["trial_id"]].append(row)
    return rows


def _call(call: Call) -> Row:
    return vars(call) | vars(call.reply)


def _has_response(row: Row) -> bool:
    return any(call["status"] != "missing" for call in row["calls"])
