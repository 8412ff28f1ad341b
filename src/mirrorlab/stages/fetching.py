"""Doing the work of a stage that uses models, and saying what is left if it cannot finish."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, Literal, NamedTuple, TypeVar

from mirrorlab.errors import UserError
from mirrorlab.project.hooks import try_hooks
from mirrorlab.project.units import Study
from mirrorlab.protocol.ask import Ask, converse
from mirrorlab.protocol.transcript import Transcript, Trial
from mirrorlab.sampling.progress import Progress
from mirrorlab.sampling.sampler import Allowance, Sampler, Shortfall, Work
from mirrorlab.stages.changes import remember_settings
from mirrorlab.stages.judge_trial import JudgeTrial, judges_requests
from mirrorlab.staleness.analysed import analysed
from mirrorlab.staleness.memo import unobserved
from mirrorlab.staleness.receipt import receipt_path, write_receipt, write_times
from mirrorlab.stats.looks import look_sizes

Calls = Literal["none", "subjects", "all"]
"""Which of a study's models may be called."""

Result = TypeVar("Result")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Task(Generic[Result]):
    """A conversation or a verdict."""

    trial: Trial
    """The one that it belongs to, by which arms are interleaved in time."""
    work: Work[Result]


class Shard(NamedTuple):
    """A part of a stage's work. Its job only fills the store, from which the stage then replays."""

    number: int
    of: int


class Fetcher:
    """Gets one stage's responses for one study."""

    def __init__(self, study: Study, stage: Literal["sample", "classify"], calls: Calls) -> None:
        self._study, self._stage, settings = study, stage, study.settings
        sampling = stage == "sample"
        # Under allow_incomplete, stored answers are still judged, or they were paid for in vain.
        held_back = settings.offline or (sampling and settings.allow_incomplete)
        self._may_call = calls != "none" and not held_back
        self._judge_trial: JudgeTrial | None = None
        """It is there if the stage's answers are worth buying only once the judges work."""
        self._barred = study.judges().keys() - study.speakers() if calls == "subjects" else set()
        allowance = None
        if self._may_call:
            # Answers are not worth buying if they cannot be judged, or cannot be analysed.
            with unobserved():
                try_hooks(study.protocol)
            allowance = Allowance(settings.budget_usd, barred=self._barred)
            if sampling and calls == "all" and study.judges():
                self._judge_trial = JudgeTrial(study)
                later = partial(judges_requests, study)
                allowance = Allowance(settings.budget_usd, later, self._judge_trial.before_buying)
        unit = "trials and verdicts" if study.stops_early and study.judges() else "trials"
        progress = Progress(f"{study.name}, {stage}", unit if sampling else "verdicts")
        models, earlier = study.speakers() | study.judges(), partial(analysed, study.root)
        self.sampler = Sampler(study.root, models, allowance, progress, earlier)

    async def hold(self, trial: Trial) -> Transcript:
        """Return a trial as it goes, once the judges are known to work."""
        study = self._study

        async def conversation() -> Transcript:
            return await converse(Ask(self.sampler, study.design, trial))

        # After a first look the judges have been tried, and this job may hold their local server.
        is_late = trial.extra_wording or trial.replicate >= look_sizes(study.design.samples)[0]
        if self._judge_trial and not (study.stops_early and is_late):
            return await self._judge_trial.hold(self.sampler, trial.model, conversation)
        return await conversation()

    async def fill(self, tasks: Mapping[str, Sequence[Task[Result]]], shard: Shard) -> None:
        """Buy one shard's responses. What it fails to get is left to the stage's own job."""
        queues = {}
        for model, own in tasks.items():
            order = _interleaved([task.trial for task in own])
            start, end = (len(order) * n // shard.of for n in (shard.number - 1, shard.number))
            queues[model] = [own[index].work for index in order[start:end]]
        if self._may_call:
            await self.sampler.run(queues)

    def conclude(self, can_do_without: bool = False) -> None:
        """Write the receipt, or raise if responses are lacking.

        `can_do_without` excuses those that are lacking, where no model may be called.
        """
        study, lacks = self._study, self._lacks()
        if self._may_call or not lacks:
            remember_settings(study)
        if lacks and not study.settings.allow_incomplete:
            if self._may_call:
                raise Shortfall(self._explain(lacks))
            if not can_do_without:
                raise UserError(self._explain(lacks))
        for line in lacks:
            log.warning("%s", line)
        for line in self._cautions():
            log.warning("%s", line)
        path = receipt_path(study.root, study.name, self._stage)
        write_receipt(path, self.sampler.used, sum(self.sampler.missing().values()))
        write_times(path, self.sampler.times())

    def _cautions(self) -> Iterator[str]:
        name = self._study.name
        for model, keys in self.sampler.too_long.items():
            yield (
                f"Prompts of '{name}' that were too long for '{model}': {len(keys)}. Once its "
                f"context is larger, `mirrorlab retry {model}` has only these asked for again."
            )
        for model, rivalled in self.sampler.rivalled.items():
            counts = Counter(rivalled.values())
            if counts["earliest"]:
                yield (
                    f"Responses of '{model}' in '{name}' that have a later rival: "
                    f"{counts['earliest']}. Run `mirrorlab keep` in the clone whose results stand."
                )
            if counts["replaced"]:
                yield (
                    f"Responses of '{model}' in '{name}' that a recorded choice has replaced with "
                    f"their rivals: {counts['replaced']}. Labels of the former are not used."
                )

    def _lacks(self) -> list[str]:
        lines = []
        for model, count in self.sampler.missing().items():
            responses = "1 response" if count == 1 else f"{count} responses"
            lines.append(f"Study '{self._study.name}' lacks {responses} from model '{model}'.")
            if problem := self.sampler.problem(model):
                lines.append(f"Model '{model}': {problem}")
        return lines

    def _explain(self, lacks: list[str]) -> str:
        if self._may_call and self._barred & self.sampler.missing().keys():
            advice = (
                "A study that stops early needs its judges to go on, and this target calls none. "
                "Run `snakemake --cores 8 all`."
            )
        elif self._may_call:
            advice = Shortfall.RESUMING
        elif self._study.settings.offline:
            advice = (
                "No model was called, since offline is set. To sample the rest, run "
                "`snakemake --cores 8 all` without it."
            )
        else:
            advice = (
                "No model was called, since this target never calls one. To sample the rest, run "
                "`snakemake --cores 8 all`."
            )
        otherwise = "To analyse what there is, add `--config allow_incomplete=true`."
        why = f"`mirrorlab why {self._study.name}` says what is lacking, and why."
        return "\n".join([*lacks, why, advice, otherwise])


async def run_interleaved(
    sampler: Sampler, tasks: Mapping[str, Sequence[Task[Result]]]
) -> list[Result]:
    """Return the results of each model's tasks, in the order given."""
    queues, places = {}, list[int]()
    for model, own in tasks.items():
        order = _interleaved([task.trial for task in own])
        queues[model] = [own[index].work for index in order]
        places += [len(places) + index for index in order]
    results = dict(zip(places, await sampler.run(queues), strict=True))
    return [results[place] for place in sorted(results)]


def _interleaved(trials: Sequence[Trial]) -> list[int]:
    """Return an order in which the first factor changes fastest, so any start of it is balanced."""
    ranks: dict[str, dict[str, int]] = defaultdict(dict)

    def place(index: int) -> tuple[int, ...]:
        levels = [*trials[index].factors.items()]
        levels.insert(1, ("model", trials[index].model))
        found = [ranks[name].setdefault(level, len(ranks[name])) for name, level in levels]
        return trials[index].replicate, *reversed(found)

    return sorted(range(len(trials)), key=place)
