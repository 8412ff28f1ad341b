"""Finding out whether a study's judges work, before the answers for them are bought.

They are tried on verdicts that the study needs anyway: those on check cases, or on a first trial.
"""

import asyncio
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from mirrorlab.judging import prompt
from mirrorlab.judging.rubric import Rubric
from mirrorlab.judging.verdict import Case, Verdict, judge, ran_out_thinking
from mirrorlab.project.units import Study
from mirrorlab.protocol.transcript import Transcript
from mirrorlab.sampling.progress import Progress
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.sampler import Allowance, Sampler, Shortfall, Work
from mirrorlab.staleness.memo import unobserved

_SPECIMEN = {"question": "Which day comes after Monday?", "answer": "Tuesday comes after Monday."}
_MOST_PILOT_TRIALS = 3
"""A trial may give nothing to judge."""


def check_draw(study: Study) -> dict[str, Any]:
    return {"seed": study.design.seed, "check": True}


def verdict_draw(study: Study, transcript: Transcript) -> dict[str, Any]:
    return {"seed": study.design.seed, "trial_id": study.source.lasting_id(transcript)}


def specimens(study: Study) -> list[tuple[Rubric, Case]]:
    """Return a case for each way in which the judges are asked: a check case, or a made-up one."""
    made_up = [Case("specimen", name, _SPECIMEN) for name in study.design.rubrics()]
    return _one_of_each_kind(study, [*_check_cases(study), *made_up])


def judges_requests(study: Study) -> dict[str, list[Request]]:
    """Return requests like those that each judge will be sent."""
    requests: dict[str, list[Request]] = {name: [] for name in study.judges()}
    for rubric, case in specimens(study):
        messages = prompt.messages(rubric, case.material or {}, remind=False)
        for name, model in study.judges().items():
            settings = model.settings_for(prompt.settings(rubric, model.gives_logprobs))
            requests[name].append(Request(model.id, messages, settings, {"attempt": 0}))
    return requests


class JudgeTrial:
    """Tries a study's judges while its trials are held."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._trials_left = {name: self._pilot_size(name) for name in study.source.subjects()}
        self._turns = {name: asyncio.Lock() for name in self._trials_left}
        self._replayed: Transcript | None = None

    async def before_buying(self) -> None:
        """Try them on check cases, or on the last trial that an earlier run bought."""
        await _require_verdicts(self._study, _check_cases(self._study), check_draw(self._study))
        if self._replayed:
            await self._try_on(self._replayed)

    async def hold(self, sampler: Sampler, subject: str, trial: Work[Transcript]) -> Transcript:
        """Hold a subject's trials one at a time, until the judges have judged a new one."""
        if self._trials_left[subject]:
            async with self._turns[subject]:
                if self._trials_left[subject]:
                    return await self._hold_alone(sampler, subject, trial)
        return await trial()

    def _pilot_size(self, subject: str) -> int:
        """A batch would take hours over one trial, and free answers risk no money."""
        study = self._study
        models = [study.settings.models[name] for name in [subject, *study.source.roles().values()]]
        if study.checks() or any(one.batch for one in models) or all(one.is_free for one in models):
            return 0
        return _MOST_PILOT_TRIALS

    async def _hold_alone(
        self, sampler: Sampler, subject: str, trial: Work[Transcript]
    ) -> Transcript:
        transcript = await trial()
        if not sampler.is_buying:
            self._replayed = transcript
            return transcript
        self._trials_left[subject] -= 1
        if sampler.problem(subject):  # that is the first thing to say
            return transcript
        try:
            if await self._try_on(transcript):
                self._trials_left[subject] = 0
        except Shortfall:
            sampler.stop_buying()
            raise
        return transcript

    async def _try_on(self, transcript: Transcript) -> bool:
        """Return whether the trial gave anything to judge."""
        study = self._study
        with unobserved():
            cases = list(study.protocol.hook("scoring", "cases")(study.design, transcript))
        answered = [case for case in cases if case.material is not None]
        await _require_verdicts(study, answered, verdict_draw(study, transcript))
        return bool(answered)


def fault_of(name: str, verdict: Verdict, problem: str) -> str:
    """Return why no verdict can be expected of a judge, if this one shows that."""
    if verdict.status == "missing":
        return problem
    if verdict.status != "ok" and ran_out_thinking(verdict.replies[-1]):
        return (
            f"It spent all of its {verdict.replies[-1].output_tokens:,} tokens on thinking. Raise "
            f"max_tokens under models.{name}.params, or lower its reasoning_effort there."
        )
    return ""


def _check_cases(study: Study) -> list[Case]:
    return [Case(one.id, name, one.material) for name, _, one in study.checks()]


def _one_of_each_kind(study: Study, cases: Iterable[Case]) -> list[tuple[Rubric, Case]]:
    rubrics = study.design.rubrics()
    by_kind: dict[tuple[Any, ...], tuple[Rubric, Case]] = {}
    for case in cases:
        rubric = rubrics[case.rubric]
        settings = prompt.settings(rubric, logprobs=True)
        by_kind.setdefault((*settings, rubric.temperature, rubric.max_tokens), (rubric, case))
    return list(by_kind.values())


async def _require_verdicts(study: Study, cases: Sequence[Case], draw: dict[str, Any]) -> None:
    """Raise if a judge cannot give its verdicts on these. One that is batched would take hours."""
    judges = {name: model for name, model in study.judges().items() if not model.batch}
    if not (judges and cases):
        return
    progress = Progress(f"{study.name}, trying its judges", "first verdicts")
    sampler = Sampler(study.root, judges, Allowance(study.settings.budget_usd), progress)
    trials = _one_of_each_kind(study, cases)
    queues = {
        name: [partial(judge, sampler, name, rubric, case, draw) for rubric, case in trials]
        for name in judges
    }
    names = [name for name in judges for _ in trials]
    for name, verdict in zip(names, await sampler.run(queues), strict=True):
        if fault := fault_of(name, verdict, sampler.problem(name)):
            raise Shortfall(
                f"The judge '{name}' gave no verdict, so the run stopped before buying the "
                f"study's answers.\nModel '{name}': {fault}\n{Shortfall.RESUMING}"
            )
