"""Walking through every trial and verdict of some studies, to see what they need."""

import asyncio
import itertools
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mirrorlab.judging.rubric import Rubric
from mirrorlab.judging.verdict import ATTEMPTS, Case, judge
from mirrorlab.project.importing import imported_trials
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study
from mirrorlab.protocol import Ask, Transcript
from mirrorlab.sampling.money.forecast import Forecast, Forecaster, Need, is_stand_in
from mirrorlab.sampling.outlook import Outlook
from mirrorlab.sampling.reply import Reply
from mirrorlab.sampling.request import Message
from mirrorlab.stages.classify import check_judge, draw
from mirrorlab.stages.sample import converse

CHECK = "check"
"""The role of a judge on its check cases, which cost the same at any sample size."""
_VERDICT_TOKENS = {"json": 120, "label": 4}


@dataclass
class Survey:
    forecast: Forecast
    spent: float
    trials: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By study and subject."""
    approximate: list[str] = field(default_factory=list)
    """The studies whose stimuli are not downloaded yet, and are stood in for."""


@dataclass
class _PlanningAsk(Ask):
    study: str = ""

    async def __call__(
        self,
        messages: Sequence[Message],
        *,
        step: str = "answer",
        role: str = "subject",
        valid: Callable[[Reply], object] | None = None,
        **others: Any,
    ) -> Reply:
        assert isinstance(self.sampler, Forecaster)
        need, outlook = (
            Need(self.study, role, self.trial.replicate),
            self.design.outlook(self.trial, step),
        )
        self.sampler.expect(need, step.rstrip("0123456789"), outlook)

        def passes(reply: Reply) -> object:
            return not valid or (is_stand_in(reply) and not outlook.reply) or valid(reply)

        return await super().__call__(messages, step=step, role=role, valid=passes, **others)


def survey(
    project: Project, studies: Sequence[Study], replicates: int | None = None, blank: bool = False
) -> Survey:
    """Calls no model, and needs no key. `replicates` limits it to the first so many."""
    forecaster = Forecaster(project.root, project.settings.models, blank)
    found = Survey(forecaster.forecast, forecaster.spent())

    async def walk(study: Study) -> None:
        if not all(one.is_kept(project.root) for one in study.design.downloads()):
            study = replace(study, design=study.design.without_downloads())
            found.approximate.append(study.name)
        rubrics = study.design.rubrics() if study.judges() else {}
        async for transcript in _transcripts(project, study, forecaster, replicates):
            found.trials[study.name, transcript.trial.model] += 1
            await _verdicts(study, forecaster, transcript, rubrics)
        for model, (name, rubric, check) in itertools.product(study.judges(), study.checks()):
            forecaster.expect(Need(study.name, CHECK, 0), name, _outlook(rubric, 1))
            await check_judge(forecaster, model, study.design, name, rubric, check)

    for study in studies:
        if not study.design.withheld:
            asyncio.run(walk(study))
    return found


async def _transcripts(
    project: Project, study: Study, forecaster: Forecaster, replicates: int | None
) -> AsyncIterator[Transcript]:
    design = study.design
    for transcript in (
        imported_trials(project.root, study) if design.imported else design.scripted()
    ):
        yield transcript
    for model in [] if design.imported else design.models:
        for trial in design.trials(model):
            if trial.replicate < (replicates or design.samples):
                yield await converse(_PlanningAsk(forecaster, design, trial, study=study.name))


async def _verdicts(
    study: Study, forecaster: Forecaster, transcript: Transcript, rubrics: dict[str, Rubric]
) -> None:
    design, protocol = study.design, study.protocol
    if not study.judges():
        return
    cases: list[tuple[Case, int]] = [
        (c, 1) for c in protocol.get("scoring", "cases")(design, transcript)
    ]
    unfinished = any(is_stand_in(call.reply) for call in transcript.calls)
    if unfinished and protocol.defines("scoring", "possible_cases"):
        cases += [(c, 0) for c in protocol.get("scoring", "possible_cases")(design, transcript)]
    need = Need(study.name, "judge", transcript.trial.replicate)
    for case, expected in cases:
        rubric = rubrics[case.rubric]
        for model in study.judges():
            forecaster.expect(need, case.rubric, _outlook(rubric, expected))
            await judge(forecaster, model, rubric, case, draw(design, transcript))


def _outlook(rubric: Rubric, expected: int) -> Outlook:
    tokens = _VERDICT_TOKENS["json" if rubric.asks_for_json or rubric.axes else "label"]
    return Outlook(expected, ATTEMPTS, tokens=tokens * max(1, len(rubric.axes)), ends=True)
