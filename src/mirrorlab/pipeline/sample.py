"""Hold every trial's conversation, and write trials.parquet."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from mirrorlab.pipeline.fetching import fetch_all
from mirrorlab.pipeline.importing import imported_trials
from mirrorlab.pipeline.job import Calls, log, receipt_path
from mirrorlab.pipeline.parquet import write_trials
from mirrorlab.pipeline.project import Project
from mirrorlab.protocol import Ask, Transcript, Trial, Unusable
from mirrorlab.sampling.receipt import Receipt
from mirrorlab.sampling.sampler import Sampler, Work


def sample(project: Project, name: str, calls: Calls, trials: Path) -> None:
    study = project.study(name)
    design = study.design

    for caution in design.cautions():
        log.warning("Warning: study '%s': %s", name, caution)
    if design.imported:
        Receipt().write(project.root / receipt_path(name, "sample"))
        return write_trials(trials, list(design.factors()), imported_trials(project.root, study))

    async def converse(sampler: Sampler, trial: Trial) -> Transcript:
        ask = Ask(sampler, design, trial)
        with suppress(Unusable):
            await design.run(trial, ask)
        return Transcript(trial, ask.calls, ask.details)

    def queues(sampler: Sampler) -> dict[str, list[Work[Transcript]]]:
        return {
            model: [partial(converse, sampler, trial) for trial in design.trials(model)]
            for model in design.models
        }

    transcripts = fetch_all(project, study, "sample", calls, queues)
    write_trials(trials, list(design.factors()), [*transcripts, *design.scripted()])
