"""Have every judge label every case, and write labels.parquet."""

from functools import partial
from pathlib import Path
from typing import Any

from mirrorlab.config.settings import IMPORTED
from mirrorlab.digest import digest
from mirrorlab.judging.rubric import Rubric
from mirrorlab.judging.verdict import Case, Verdict, judge
from mirrorlab.pipeline.fetching import fetch_all
from mirrorlab.pipeline.job import Calls
from mirrorlab.pipeline.parquet import CALLS, REAL, TEXT, call_row, read_trials, write_rows
from mirrorlab.pipeline.project import Project
from mirrorlab.protocol import Call
from mirrorlab.sampling.reply import encodable
from mirrorlab.sampling.sampler import Sampler, Work

_TEXTS = ["trial_id", "item", "judge", "rubric", "label", "status", "reasoning", "answer_digest"]
COLUMNS = dict.fromkeys(_TEXTS, TEXT) | {"score": REAL, "scoring": TEXT, "calls": CALLS}

Rows = list[dict[str, Any]]


def classify(project: Project, name: str, calls: Calls, trials: Path, labels: Path) -> None:
    study = project.study(name)
    design, rubrics = study.design, study.design.rubrics()
    cases = [
        (transcript.trial.id, transcript.details.get("labels", []), case)
        for transcript in (read_trials(trials, list(design.factors())) if design.judges else [])
        for case in study.protocol.get("scoring", "cases")(design, transcript)
    ]

    async def label(
        sampler: Sampler, model: str, trial_id: str, given: Rows, case: Case
    ) -> dict[str, Any]:
        if model == IMPORTED:
            verdict = _imported(given, case, rubrics[case.rubric])
        else:
            draw = {"seed": design.seed, "trial_id": trial_id}
            verdict = await judge(sampler, model, rubrics[case.rubric], case, draw)
        return {
            "trial_id": trial_id,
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

    def queues(sampler: Sampler) -> dict[str, list[Work[dict[str, Any]]]]:
        return {
            model: [partial(label, sampler, model, *case) for case in cases]
            for model in design.judges
        }

    write_rows(labels, COLUMNS, fetch_all(project, study, "classify", calls, queues))


def _imported(labels: Rows, case: Case, rubric: Rubric) -> Verdict:
    """As from any judge, only a label of the rubric or a score on its scale is a verdict."""
    for row in labels:
        score = rubric.on_scale(row["label"])
        fits = row["label"] in rubric.labels or score is not None
        if fits and (row["item"], row["rubric"]) == (case.item, case.rubric):
            return Verdict("ok", row["label"], encodable(row["reasoning"] or ""), score)
    return Verdict("not_judged" if case.material is None else "invalid")
