"""Walking through every trial and verdict of some studies, to see what they need."""

import itertools
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mirrorlab.judging.rubric import Rubric
from mirrorlab.judging.verdict import ATTEMPTS, judge
from mirrorlab.project.units import Study
from mirrorlab.protocol import Ask, Transcript, Trial
from mirrorlab.protocol.ask import converse
from mirrorlab.sampling.money.forecast import Forecast, Forecaster, Need, is_stand_in
from mirrorlab.sampling.outlook import Outlook
from mirrorlab.sampling.reply import Reply
from mirrorlab.sampling.request import Message, Request
from mirrorlab.sampling.storage.store import Store
from mirrorlab.stages.classify import try_judge
from mirrorlab.stages.judge_trial import verdict_draw

CHECK = "check"
"""The role of a judge on its check cases, which cost the same at any sample size."""
_VERDICT_TOKENS = {"json": 120, "label": 4}

Chances = dict[str, list[float]]
"""For each subject, the chance that each replicate is sampled. It is empty if all are."""


@dataclass
class Survey:
    forecast: Forecast
    spent: float
    store: Store
    trials: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By study and subject."""
    approximate: list[str] = field(default_factory=list)
    """The studies whose stimuli are not downloaded yet, and are stood in for."""


@dataclass(frozen=True)
class Miss:
    """A request that the store lacks."""

    need: Need
    request: Request
    transcript: Transcript | None
    """The trial that it belongs to. A verdict on a check case has none."""


@dataclass
class _PlanningAsk(Ask):
    study: str = ""
    chance: float = 1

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
        need = Need(self.study, role, self.trial.replicate, chance=self.chance)
        outlook = self.design.outlook(self.trial, step)
        self.sampler.expect(need, step.rstrip("0123456789"), outlook)

        def passes(reply: Reply) -> object:
            return not valid or (is_stand_in(reply) and not outlook.reply) or valid(reply)

        return await super().__call__(messages, step=step, role=role, valid=passes, **others)


async def survey(
    studies: Sequence[Study],
    replicates: int | None = None,
    blank: bool = False,
    on_miss: Callable[[Miss], None] = lambda miss: None,
    effect: float | None = None,
) -> Survey:
    """Return what the studies need. It calls no model, and needs no key.

    `replicates` limits it to the first so many, and `blank` takes the store as empty. A study
    that stops early is taken to have this `effect`, or else that of its `power`.
    """
    forecaster = Forecaster(studies[0].root, studies[0].settings.models, blank)
    found = Survey(forecaster.forecast, forecaster.spent(), forecaster.store)
    for study in studies:
        if study.design.withheld:
            continue
        if study.lacks_downloads():
            study = replace(study, design=study.design.without_downloads())
            found.approximate.append(study.name)
        rubrics = study.design.rubrics() if study.judges() else {}
        reach = await _chances(study, effect) if study.stops_early and not replicates else {}
        async for transcript in _transcripts(study, forecaster, replicates, reach):
            found.trials[study.name, transcript.trial.model] += 1
            await _verdicts(
                study, forecaster, transcript, rubrics, _chance(reach, transcript.trial)
            )
            for need, request in forecaster.take_misses():
                on_miss(Miss(need, request, transcript))
        for model, (name, rubric, check) in itertools.product(study.judges(), study.checks()):
            forecaster.expect(Need(study.name, CHECK, 0), name, _outlook(rubric, 1))
            await try_judge(forecaster, model, study, name, rubric, check)
        for need, request in forecaster.take_misses():
            on_miss(Miss(need, request, None))
    return found


async def _chances(study: Study, effect: float | None) -> Chances:
    # Imported here, because they load SciPy.
    from mirrorlab.costing.stopping import chances
    from mirrorlab.stages.looks import stored_standings

    standings = await stored_standings(study)
    effect = study.design.power.effect if effect is None else effect
    found = {one: chances(study, one, effect) for one in set(standings.values())}
    return {model: found[standing] for model, standing in standings.items()}


def _chance(reach: Chances, trial: Trial) -> float:
    return reach[trial.model][trial.replicate] if reach else 1


async def _transcripts(
    study: Study, forecaster: Forecaster, replicates: int | None, reach: Chances
) -> AsyncIterator[Transcript]:
    design = study.design
    for transcript in study.source.given():
        yield transcript
    for trial in itertools.chain(*study.source.planned().values()):
        if trial.replicate < (replicates or design.samples) and (chance := _chance(reach, trial)):
            ask = _PlanningAsk(forecaster, design, trial, study=study.name, chance=chance)
            yield await converse(ask)


async def _verdicts(
    study: Study,
    forecaster: Forecaster,
    transcript: Transcript,
    rubrics: dict[str, Rubric],
    chance: float,
) -> None:
    design, protocol = study.design, study.protocol
    if not study.judges():
        return
    cases = [(case, 1) for case in protocol.hook("scoring", "cases")(design, transcript)]
    if any(is_stand_in(call.reply) for call in transcript.calls):
        possible = protocol.hook("scoring", "possible_cases")(design, transcript)
        cases += [(case, 0) for case in possible]
    need = Need(study.name, "judge", transcript.trial.replicate, chance=chance)
    for case, expected in cases:
        rubric = rubrics[case.rubric]
        for model in study.judges():
            forecaster.expect(need, case.rubric, _outlook(rubric, expected))
            await judge(forecaster, model, rubric, case, verdict_draw(study, transcript))


def _outlook(rubric: Rubric, expected: int) -> Outlook:
    gives_reasons = rubric.asks_for_json or rubric.axes or rubric.verbatim
    tokens = _VERDICT_TOKENS["json" if gives_reasons else "label"]
    return Outlook(expected, ATTEMPTS, tokens=tokens * max(1, len(rubric.axes)), ends=True)
