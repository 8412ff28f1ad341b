"""Have every judge label every case, and its check cases: labels.parquet and checks.parquet."""

from contextlib import closing
from functools import partial
from typing import NamedTuple

from mirrorlab.config.settings import IMPORTED
from mirrorlab.digest import digest
from mirrorlab.judging.rubric import Check, Rubric
from mirrorlab.judging.verdict import Case, Verdict, judge, may_predate_its_call
from mirrorlab.project.units import Study
from mirrorlab.protocol.transcript import Call, Trial
from mirrorlab.results.parquet import (
    CHECK_COLUMNS,
    LABEL_COLUMNS,
    Encoded,
    Row,
    encode,
    write_encoded,
)
from mirrorlab.results.spool import Spool
from mirrorlab.sampling.reply import encodable
from mirrorlab.sampling.sampler import Sampler
from mirrorlab.stages.fetching import Calls, Fetcher, Shard, Task, run_interleaved
from mirrorlab.stages.judge_trial import check_draw, verdict_draw
from mirrorlab.stages.trial_rows import call_row, read_trials


class _Question(NamedTuple):
    """All that a case's verdict needs of its trial."""

    case: Case
    draw: Row
    imported_labels: list[Row]


class _Judged(NamedTuple):
    """A verdict whose row is in a spool."""

    place: int
    is_check: bool
    is_needed: bool
    """It is missing, and a run that may call no model cannot do without it."""


async def classify(study: Study, calls: Calls, shard: Shard | None = None) -> None:
    fetcher = Fetcher(study, "classify", calls)
    with (
        closing(Spool[_Question](study.folder)) as questions,
        closing(Spool[Encoded](study.folder)) as rows,
    ):
        tasks = _verdict_tasks(study, fetcher.sampler, questions, rows)
        for model in study.judges():
            tasks[model] += _check_tasks(study, fetcher.sampler, model, rows)
        if shard:
            await fetcher.fill(tasks, shard)
            return
        verdicts = await run_interleaved(fetcher.sampler, tasks)
        labels = [one for one in verdicts if not one.is_check]
        checks = [one for one in verdicts if one.is_check]
        fetcher.conclude(can_do_without=not any(one.is_needed for one in verdicts))
        label_rows = (rows.get(one.place) for one in labels)
        write_encoded(study.folder / "labels.parquet", LABEL_COLUMNS, label_rows)
        check_rows = (rows.get(one.place) for one in checks)
        write_encoded(study.folder / "checks.parquet", CHECK_COLUMNS, check_rows)


def _verdict_tasks(
    study: Study, sampler: Sampler, questions: Spool[_Question], rows: Spool[Encoded]
) -> dict[str, list[Task[_Judged]]]:
    """Return a task for each case of each trial, for every judge and rater."""
    design = study.design
    tasks: dict[str, list[Task[_Judged]]] = {name: [] for name in design.labellers()}
    if not tasks:
        return tasks
    rubrics, raters = design.rubrics(), design.raters()
    cases = study.protocol.hook("scoring", "cases")
    rated = study.protocol.hook("scoring", "ratings")(design, read_trials(study)) if raters else {}

    async def label(name: str, trial: Trial, place: int) -> _Judged:
        case, draw, imported_labels = questions.get(place)
        if name in raters:
            unrated = Verdict("not_judged" if case.material is None else "not_rated")
            verdict = rated.get((name, trial.id, case.item), unrated)
        elif name == IMPORTED:
            verdict = _imported_verdict(imported_labels, case, rubrics[case.rubric])
        else:
            verdict = await judge(sampler, name, rubrics[case.rubric], case, draw)
        row = {"trial_id": trial.id} | _verdict_row(name, case, verdict)
        is_needed = verdict.status == "missing" and not may_predate_its_call(case, verdict)
        return _put_aside(row, rows, is_needed)

    for transcript in read_trials(study):
        trial, imported_labels = transcript.trial, transcript.details.get("labels", [])
        draw = verdict_draw(study, transcript)
        for case in cases(design, transcript):
            characters = sum(len(str(text)) for text in (case.material or {}).values())
            place = questions.put(_Question(_plain(case), draw, imported_labels), characters)
            for name, own in tasks.items():
                own.append(Task(trial, partial(label, name, trial, place)))
    return tasks


def _plain(case: Case) -> Case:
    """A protocol may give any mapping, and not every one can be pickled."""
    material = None if case.material is None else dict(case.material)
    return Case(case.item, case.rubric, material, case.as_first_read and _plain(case.as_first_read))


def _check_tasks(
    study: Study, sampler: Sampler, model: str, rows: Spool[Encoded]
) -> list[Task[_Judged]]:
    """Return a task for each of a judge's check cases."""

    async def label(name: str, rubric: Rubric, check: Check) -> _Judged:
        row = await try_judge(sampler, model, study, name, rubric, check)
        # A store without these verdicts still gives results, by unmeasured judges.
        return _put_aside(row, rows, is_needed=False)

    # As if of a last replicate, so that a run that stops short has judged its answers first.
    last = Trial("", {}, study.design.samples)
    return [Task(last, partial(label, *one)) for one in study.checks()]


def _put_aside(row: Row, rows: Spool[Encoded], is_needed: bool) -> _Judged:
    encoded = encode(row)
    return _Judged(rows.put(encoded, encoded.size), "expected" in row, is_needed)


async def try_judge(
    sampler: Sampler, model: str, study: Study, name: str, rubric: Rubric, check: Check
) -> Row:
    """Return a judge's verdict on a check case. Studies with one judge and rubric share it."""
    case = Case(check.id, name, check.material)
    verdict = await judge(sampler, model, rubric, case, check_draw(study))
    right = {"expected": rubric.right(check), "hard": check.hard or None}
    return right | _verdict_row(model, case, verdict)


def answer_digest(case: Case) -> str | None:
    """Return a digest of what the judge is shown, if there is an answer.

    People's labels are tied to it, so a better reading of the same answer leaves it as it was.
    """
    former = case.as_first_read.material if case.as_first_read else None
    return digest(dict(former or case.material))[:16] if case.material else None


def _verdict_row(model: str, case: Case, verdict: Verdict) -> Row:
    return {
        "item": case.item,
        "judge": model,
        "rubric": case.rubric,
        "label": verdict.label,
        "status": verdict.status,
        "reasoning": verdict.reasoning,
        "score": verdict.score,
        "scoring": verdict.scoring,
        "answer_digest": answer_digest(case),
        "calls": [
            call_row(Call("judge", f"attempt {number}", model, [], reply))
            for number, reply in enumerate(verdict.replies, start=1)
        ],
    }


def _imported_verdict(labels: list[Row], case: Case, rubric: Rubric) -> Verdict:
    """As from any judge, only a label of the rubric or a score on its scale is a verdict."""
    for row in labels:
        score = rubric.on_scale(row["label"])
        fits = row["label"] in rubric.labels or score is not None
        if fits and (row["item"], row["rubric"]) == (case.item, case.rubric):
            return Verdict("ok", row["label"], encodable(row["reasoning"] or ""), score)
    return Verdict("not_judged" if case.material is None else "invalid")
