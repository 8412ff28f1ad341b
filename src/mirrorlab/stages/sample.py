"""Hold every trial's conversation, and write trials.parquet."""

from contextlib import suppress
from functools import partial

from mirrorlab.project.units import Study
from mirrorlab.protocol.ask import Ask, Unusable
from mirrorlab.protocol.transcript import Transcript, Trial
from mirrorlab.stages.fetching import Calls, Fetcher, Shard, Task
from mirrorlab.stages.trial_rows import write_trials


def download(study: Study) -> str:
    """Fetch the published stimuli that the study lacks, and return the digest of them all."""
    for one in study.design.downloads():
        one.fetch(study.root, study.settings.offline)
    return study.downloaded()


async def sample(study: Study, calls: Calls, shard: Shard | None = None) -> None:
    fetcher = Fetcher(study, "sample", calls)

    async def conversation(trial: Trial) -> Transcript:
        return await converse(Ask(fetcher.sampler, study.design, trial))

    async def hold(subject: str, trial: Trial) -> Transcript:
        if not fetcher.judge_trial:
            return await conversation(trial)
        return await fetcher.judge_trial.hold(
            fetcher.sampler, subject, partial(conversation, trial)
        )

    tasks = {
        model: [Task(trial, partial(hold, model, trial)) for trial in trials]
        for model, trials in study.source.planned().items()
    }
    if shard:
        await fetcher.fill(tasks, shard)
        return
    transcripts = await fetcher.run(tasks)
    fetcher.conclude()
    write_trials(study, [*transcripts, *study.source.given()])


async def converse(ask: Ask) -> Transcript:
    with suppress(Unusable):
        await ask.design.run(ask.trial, ask)
    return Transcript(ask.trial, ask.calls, ask.details)
