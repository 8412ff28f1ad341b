"""Hold every trial's conversation, and write trials.parquet."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from mirrorlab.project.importing import imported_trials
from mirrorlab.project.project import Project
from mirrorlab.protocol import Ask, Transcript, Trial, Unusable
from mirrorlab.results.parquet import write_trials
from mirrorlab.sampling.receipt import Receipt
from mirrorlab.sampling.sampler import Sampler, Work
from mirrorlab.stages.fetching import Shard, fetch_all
from mirrorlab.workflow.job import Calls, log, receipt_path


def sample(
    project: Project, name: str, calls: Calls, trials: Path, shard: Shard | None = None
) -> None:
    study = project.study(name)
    design = study.design

    for caution in [] if shard else design.cautions():
        log.warning("Warning: study '%s': %s", name, caution)
    if design.imported:
        Receipt().write(project.root / receipt_path(name, "sample"))
        return write_trials(trials, list(design.factors()), imported_trials(project.root, study))

    planned = {model: list(design.trials(model)) for model in design.models}

    async def hold(sampler: Sampler, trial: Trial) -> Transcript:
        return await converse(Ask(sampler, design, trial))

    def queues(sampler: Sampler) -> dict[str, list[Work[Transcript]]]:
        return {m: [partial(hold, sampler, trial) for trial in own] for m, own in planned.items()}

    transcripts = fetch_all(project, study, "sample", calls, queues, planned, shard)
    if not shard:
        write_trials(trials, list(design.factors()), [*transcripts, *design.scripted()])


async def converse(ask: Ask) -> Transcript:
    with suppress(Unusable):
        await ask.design.run(ask.trial, ask)
    return Transcript(ask.trial, ask.calls, ask.details)
