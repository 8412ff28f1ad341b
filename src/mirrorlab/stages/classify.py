"""Have every judge label every case, and its check cases: labels.parquet and checks.parquet."""

from functools import partial

from mirrorlab.config.settings import IMPORTED
from mirrorlab.digest import digest
from mirrorlab.judging.rubric import Check, Rubric
from mirrorlab.judging.verdict import Case, Verdict, judge
from mirrorlab.project.units import Study
from mirrorlab.protocol.transcript import Call, Trial
from mirrorlab.results.parquet import CHECK_COLUMNS, LABEL_COLUMNS, Row, write_rows
from mirrorlab.sampling.reply import encodable
from mirrorlab.sampling.sampler import Sampler
from mirrorlab.stages.fetching import Calls, Fetcher, Shard, Task
from mirrorlab.stages.judge_trial import check_draw, verdict_draw
from mirrorlab.stages.trial_rows import call_row, read_trials


async def classify(study: Study, calls: Calls, shard: Shard | None = None) -> None:
    fetcher = Fetcher(study, "classify", calls)
    tasks = _verdict_tasks(study, fetcher.sampler)
    # As if of a last replicate, so that a run that stops short has judged its answers first.
    last = Trial("", {}, study.design.samples)
    for model in study.judges():
        for name, rubric, check in study.checks():
            work = partial(try_judge, fetcher.sampler, model, study, name, rubric, check)
            tasks[model].append(Task(last, work))
    if shard:
        await fetcher.fill(tasks, shard)
        return
    rows = await fetcher.run(tasks)
    labels = [row for row in rows if "trial_id" in row]
    checks = [row for row in rows if "expected" in row]
    # A store without verdicts on the check cases still gives results, by unmeasured judges.
    fetcher.conclude(can_do_without=all(row["status"] != "missing" for row in labels))
    write_rows(study.folder / "labels.parquet", LABEL_COLUMNS, labels)
    write_rows(study.folder / "checks.parquet", CHECK_COLUMNS, checks)


def _verdict_tasks(study: Study, sampler: Sampler) -> dict[str, list[Task[Row]]]:
    """Return a task for each case of each trial, for every judge and rater."""
    design = study.design
    tasks: dict[str, list[Task[Row]]] = {name: [] for name in design.labellers()}
    if not tasks:
        return tasks
    rubrics, raters = design.rubrics(), design.raters()
    cases = study.protocol.hook("scoring", "cases")
    rated = study.protocol.hook("scoring", "ratings")(design, read_trials(study)) if raters else {}

    async def label(name: str, trial: Trial, case: Case, draw: Row, stored: list[Row]) -> Row:
        if name in raters:
            unrated = Verdict("not_judged" if case.material is None else "not_rated")
            verdict = rated.get((name, trial.id, case.item), unrated)
        elif name == IMPORTED:
            verdict = _imported_verdict(stored, case, rubrics[case.rubric])
        else:
            verdict = await judge(sampler, name, rubrics[case.rubric], case, draw)
        return {"trial_id": trial.id} | _verdict_row(name, case, verdict)

    # No task keeps a transcript, whose calls would fill the memory.
    for transcript in read_trials(study):
        trial, stored = transcript.trial, transcript.details.get("labels", [])
        draw = verdict_draw(study, transcript)
        for case in cases(design, transcript):
            for name, own in tasks.items():
                own.append(Task(trial, partial(label, name, trial, case, draw, stored)))
    return tasks


async def try_judge(
    sampler: Sampler, model: str, study: Study, name: str, rubric: Rubric, check: Check
) -> Row:
    """Return a judge's verdict on a check case. Studies with one judge and rubric share it."""
    case = Case(check.id, name, check.material)
    verdict = await judge(sampler, model, rubric, case, check_draw(study))
    right = {"expected": rubric.right(check), "hard": check.hard or None}
    return right | _verdict_row(model, case, verdict)


def answer_digest(case: Case) -> str | None:
    """Return a digest of what the judge is shown, if there is an answer."""
    return digest(dict(case.material))[:16] if case.material else None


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
