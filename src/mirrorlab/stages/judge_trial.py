"""Finding out whether a study's judges work, before the answers for them are bought."""

from functools import partial
from typing import Any

from mirrorlab.errors import UserError
from mirrorlab.judging import prompt
from mirrorlab.judging.rubric import Rubric
from mirrorlab.judging.verdict import Case, Verdict, judge, ran_out_thinking
from mirrorlab.project.units import Study
from mirrorlab.sampling.progress import Progress
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.sampler import Allowance, Sampler

_SPECIMEN = {
    "question": "Which day comes after Monday?",
    "answer": "Tuesday comes after Monday.",
}
"""What a judge is tried on where its rubric has no check case."""


def trial_cases(study: Study, with_specimen: bool = True) -> list[tuple[Rubric, Case]]:
    """Return a case for each way in which the study's judges are asked.

    That is a check case if there is one, since its verdict is needed anyway.
    """
    cases = [(rubric, Case(one.id, name, one.material)) for name, rubric, one in study.checks()]
    if with_specimen:
        rubrics = study.design.rubrics().items()
        cases += [(rubric, Case("specimen", name, _SPECIMEN)) for name, rubric in rubrics]
    by_kind: dict[tuple[Any, ...], tuple[Rubric, Case]] = {}
    for rubric, case in cases:
        settings = prompt.settings(rubric, logprobs=True)
        by_kind.setdefault((*settings, rubric.temperature, rubric.max_tokens), (rubric, case))
    return list(by_kind.values())


def trials_before_buying(study: Study) -> list[tuple[str, Rubric, Case]]:
    """Return each judge's cases. A batch would take hours, and free answers risk no money."""
    is_free = all(model.is_free for model in study.speakers().values())
    return [
        (name, rubric, case)
        for name, model in study.judges().items()
        if not model.batch
        for rubric, case in trial_cases(study, with_specimen=not is_free)
    ]


def judges_requests(study: Study) -> dict[str, list[Request]]:
    """Return requests like those that each judge will be sent."""
    return {
        name: [
            Request(
                model.id,
                prompt.messages(rubric, case.material or {}, remind=False),
                model.settings_for(prompt.settings(rubric, model.gives_logprobs)),
                {"attempt": 0},
            )
            for rubric, case in trial_cases(study)
        ]
        for name, model in study.judges().items()
    }


def check_draw(study: Study) -> dict[str, Any]:
    return {"seed": study.design.seed, "check": True}


async def require_working_judges(study: Study) -> None:
    """Raise if a judge cannot give a verdict. Verdicts that are stored cost nothing."""
    allowance = Allowance(study.settings.budget_usd)
    sampler = Sampler(study.root, study.judges(), allowance, Progress("judges", "verdicts"))
    trials = trials_before_buying(study)
    queues: dict[str, list[Any]] = {name: [] for name, _, _ in trials}
    for name, rubric, case in trials:
        queues[name].append(partial(judge, sampler, name, rubric, case, check_draw(study)))
    for (name, _, _), verdict in zip(trials, await sampler.run(queues), strict=True):
        if fault := fault_of(name, verdict, sampler.problem(name)):
            raise UserError(f"The judge '{name}' gave no verdict, so no answer was bought. {fault}")


def fault_of(name: str, verdict: Verdict, problem: str) -> str:
    """Return why no verdict can be expected of a judge, if this one shows that."""
    if verdict.status == "missing":
        return problem
    if verdict.status == "too_long":
        return "The rubric and its limit on tokens do not fit the model's context."
    if verdict.status != "ok" and ran_out_thinking(verdict.replies[-1]):
        return (
            f"It spent all of its {verdict.replies[-1].output_tokens:,} tokens on thinking. Raise "
            f"max_tokens under models.{name}.params, or lower its reasoning_effort there."
        )
    return ""
