"""Have every judge label every case, and its check cases: labels.parquet and checks.parquet."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mirrorlab.config.settings import IMPORTED
from mirrorlab.digest import digest
from mirrorlab.judging.rubric import Check, Rubric
from mirrorlab.judging.verdict import Case, Verdict, judge
from mirrorlab.project.project import Project
from mirrorlab.protocol import Call, Design, Transcript, Trial
from mirrorlab.results.parquet import CALLS, REAL, TEXT, call_row, read_trials, write_rows
from mirrorlab.sampling.reply import encodable
from mirrorlab.sampling.sampler import Sampler, Work
from mirrorlab.stages.fetching import Shard, fetch_all
from mirrorlab.workflow.job import Calls

_TEXTS = ["item", "judge", "rubric", "label", "status", "reasoning", "answer_digest"]
_VERDICT = dict.fromkeys(_TEXTS, TEXT) | {"score": REAL, "scoring": TEXT, "calls": CALLS}
COLUMNS = {"trial_id": TEXT} | _VERDICT
_CHECKED = dict.fromkeys(["expected", "hard"], TEXT) | _VERDICT


def classify(
    project: Project,
    name: str,
    calls: Calls,
    trials: Path,
    labels: Path,
    shard: Shard | None = None,
) -> None:
    study = project.study(name)
    design, rubrics = study.design, study.design.rubrics()
    factors, raters = list(design.factors()), design.raters()
    cases = [
        # Without the calls, which would fill the memory.
        (transcript if design.imported else replace(transcript, calls=[]), case)
        for transcript in (read_trials(trials, factors) if design.labellers() else [])
        for case in study.protocol.get("scoring", "cases")(design, transcript)
    ]
    rated: dict[tuple[str, str, str], Verdict] = {}
    if raters:
        rated = study.protocol.get("scoring", "ratings")(design, read_trials(trials, factors))

    async def label(
        sampler: Sampler, model: str, transcript: Transcript, case: Case
    ) -> dict[str, Any]:
        if model in raters:
            unrated = Verdict("not_judged" if case.material is None else "not_rated")
            verdict = rated.get((model, transcript.trial.id, case.item), unrated)
        elif model == IMPORTED:
            verdict = _imported(transcript.details.get("labels", []), case, rubrics[case.rubric])
        else:
            verdict = await judge(
                sampler, model, rubrics[case.rubric], case, draw(design, transcript)
            )
        return {"trial_id": transcript.trial.id} | _row(model, case, verdict)

    checks = {model: study.checks() * (model in study.judges()) for model in design.labellers()}

    def queues(sampler: Sampler) -> dict[str, list[Work[dict[str, Any]]]]:
        return {
            model: [
                *(partial(label, sampler, model, *case) for case in cases),
                *(partial(check_judge, sampler, model, design, *check) for check in own),
            ]
            for model, own in checks.items()
        }

    # As if of a last replicate, so that a run that stops short has judged its answers first.
    last, answers = Trial("", {}, design.samples), [one.trial for one, _ in cases]
    judged = {model: answers + [last] * len(own) for model, own in checks.items()}
    rows = fetch_all(project, study, "classify", calls, queues, judged, shard, _answers_are_judged)
    if not shard:
        write_rows(labels, COLUMNS, (row for row in rows if "trial_id" in row))
        checked = (row for row in rows if "expected" in row)
        write_rows(labels.with_name("checks.parquet"), _CHECKED, checked)


def _answers_are_judged(rows: list[dict[str, Any]]) -> bool:
    """A store without verdicts on the check cases still gives results, by unmeasured judges."""
    return not any(row["status"] == "missing" for row in rows if "trial_id" in row)


async def check_judge(
    sampler: Sampler, model: str, design: Design, name: str, rubric: Rubric, check: Check
) -> dict[str, Any]:
    """The draw names no trial, so studies with one judge and rubric share the verdict."""
    case = Case(check.id, name, check.material)
    verdict = await judge(sampler, model, rubric, case, {"seed": design.seed, "check": True})
    return {"expected": rubric.right(check), "hard": check.hard or None} | _row(
        model, case, verdict
    )


def _row(model: str, case: Case, verdict: Verdict) -> dict[str, Any]:
    return {
        "item": case.item,
        "judge": model,
        "rubric": case.rubric,
        "label": verdict.label,
        "status": verdict.status,
        "reasoning": verdict.reasoning,
        "score": verdict.score,
        "scoring": verdict.scoring,
        "answer_digest": case.material and digest(dict(case.material))[:16],
        "calls": [
            call_row(Call("judge", f"attempt {number}", model, [], reply))
            for number, reply in enumerate(verdict.replies, start=1)
        ],
    }


def draw(design: Design, transcript: Transcript) -> dict[str, Any]:
    """An imported trial's id changes as runs are added, and its record does not."""
    key = transcript.responses if design.imported else transcript.trial.id
    return {"seed": design.seed, "trial_id": key}


def _imported(labels: list[dict[str, Any]], case: Case, rubric: Rubric) -> Verdict:
    """As from any judge, only a label of the rubric or a score on its scale is a verdict."""
    for row in labels:
        score = rubric.on_scale(row["label"])
        fits = row["label"] in rubric.labels or score is not None
        if fits and (row["item"], row["rubric"]) == (case.item, case.rubric):
            return Verdict("ok", row["label"], encodable(row["reasoning"] or ""), score)
    return Verdict("not_judged" if case.material is None else "invalid")
