"""Running the work of a stage that uses models, and saying what is left if it cannot finish."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from mirrorlab.errors import UserError
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study
from mirrorlab.protocol import Trial
from mirrorlab.sampling.progress import Progress
from mirrorlab.sampling.sampler import Allowance, Sampler, Work
from mirrorlab.stages.changes import remember
from mirrorlab.workflow.job import Calls, log, receipt_path

Result = TypeVar("Result")


class Shard(NamedTuple):
    """A part of a stage's work. Its job only fills the store, from which the stage then replays."""

    number: int
    of: int


class Shortfall(UserError):
    """Models were called, and responses are still lacking."""


def may_call(project: Project, stage: str, calls: Calls) -> bool:
    """With allow_incomplete, stored answers are still judged, or they would be paid for in vain."""
    settings = project.settings
    held_back = settings.offline or (stage == "sample" and settings.allow_incomplete)
    return calls != "none" and not held_back


def fetch_all(
    project: Project,
    study: Study,
    stage: str,
    calls: Calls,
    queues: Callable[[Sampler], Mapping[str, Sequence[Work[Result]]]],
    trials: Mapping[str, Sequence[Trial]] | None = None,
    shard: Shard | None = None,
    suffice: Callable[[list[Result]], bool] = lambda _: False,
) -> list[Result]:
    """`trials` gives the trial of each piece of work, by which arms are interleaved in time.

    `suffice` tells whether results can do without what is missing, where no model may be called.
    """
    settings, sampling = project.settings, stage == "sample"
    allowance = None
    if may_call(project, stage, calls):
        # Answers are not worth buying if the judge that they are for cannot be called.
        later = list(study.judges()) if sampling and calls == "all" else []
        allowance = Allowance(settings.budget_usd, later)
    progress = Progress(f"{study.name}, {stage}", "trials" if sampling else "verdicts")
    sampler = Sampler(project.root, study.speakers() | study.judges(), allowance, progress)
    work, start = queues(sampler), 0
    places, chosen = [], {}
    for model, queue in work.items():
        order = interleaved(trials[model]) if trials else list(range(len(queue)))
        if shard:
            ends = (len(order) * number // shard.of for number in (shard.number - 1, shard.number))
            order = order[slice(*ends)]
        chosen[model] = [queue[index] for index in order]
        places += [start + index for index in order]
        start += len(queue)
    results = sampler.run(chosen)
    if shard:
        return []
    missing = sampler.receipt.missing()
    if allowance or not missing:
        remember(project.root, study)
    if missing and not settings.allow_incomplete and (allowance or not suffice(results)):
        text = _shortfall(project, study, sampler, bool(allowance))
        raise (Shortfall if allowance else UserError)(text)
    for line in _lacks(study, sampler):
        log.warning("%s", line)
    sampler.receipt.write(project.root / receipt_path(study.name, stage))
    return [results[index] for index in sorted(range(len(places)), key=places.__getitem__)]


def interleaved(trials: Sequence[Trial]) -> list[int]:
    """An order in which the first factor changes fastest, so that any start of it is balanced."""
    ranks: dict[str, dict[str, int]] = defaultdict(dict)

    def place(index: int) -> tuple[int, ...]:
        levels = [*trials[index].factors.items()]
        levels.insert(1, ("model", trials[index].model))
        found = [ranks[name].setdefault(level, len(ranks[name])) for name, level in levels]
        return trials[index].replicate, *reversed(found)

    return sorted(range(len(trials)), key=place)


def _lacks(study: Study, sampler: Sampler) -> list[str]:
    return [
        f"Study '{study.name}' lacks {count} response{'s' * (count > 1)} from model '{model}'. "
        f"{sampler.problem(model)}".strip()
        for model, count in sampler.receipt.missing().items()
    ]


def _shortfall(project: Project, study: Study, sampler: Sampler, tried: bool) -> str:
    lines = _lacks(study, sampler)
    if tried:
        lines.append(
            "Every response that arrived is kept. To resume, run the same command again: it asks "
            "only for the rest."
        )
    elif project.settings.offline:
        lines.append(
            "No model was called, since offline is set. To sample the rest, run "
            "`snakemake --cores 8 all` without it."
        )
    else:
        lines.append(
            "No model was called, since this target never calls one. To sample the rest, run "
            "`snakemake --cores 8 all`."
        )
    lines.append("To analyse what there is, add `--config allow_incomplete=true`.")
    return "\n".join(lines)
