"""Hold every trial's conversation, and write trials.parquet."""

from contextlib import closing, suppress
from functools import partial
from itertools import chain

from mirrorlab.project.units import Study
from mirrorlab.protocol.ask import Ask, Unusable
from mirrorlab.protocol.transcript import Transcript, Trial
from mirrorlab.results.parquet import Encoded, encode, trial_columns, write_encoded
from mirrorlab.results.spool import Spool
from mirrorlab.stages.fetching import Calls, Fetcher, Shard, Task
from mirrorlab.stages.trial_rows import trial_row


def download(study: Study) -> str:
    """Fetch the published stimuli that the study lacks, and return the digest of them all."""
    for one in study.design.downloads():
        one.fetch(study.root, study.settings.offline)
    return study.downloaded()


async def sample(study: Study, calls: Calls, shard: Shard | None = None) -> None:
    fetcher = Fetcher(study, "sample", calls)
    with closing(Spool[Encoded](study.folder)) as rows:
        tasks = _trial_tasks(study, fetcher, rows)
        if shard:
            await fetcher.fill(tasks, shard)
            return
        places = await fetcher.run(tasks)
        fetcher.conclude()
        given = map(encode, map(trial_row, study.source.given()))
        columns = trial_columns(study.design.factors())
        write_encoded(study.folder / "trials.parquet", columns, chain(map(rows.get, places), given))


def _trial_tasks(
    study: Study, fetcher: Fetcher, rows: Spool[Encoded]
) -> dict[str, list[Task[int]]]:
    """Return a task for each trial of each subject. It gives the place of its row in `rows`."""

    async def conversation(trial: Trial) -> Transcript:
        return await converse(Ask(fetcher.sampler, study.design, trial))

    async def hold(subject: str, trial: Trial) -> int:
        if fetcher.judge_trial:
            work = partial(conversation, trial)
            transcript = await fetcher.judge_trial.hold(fetcher.sampler, subject, work)
        else:
            transcript = await conversation(trial)
        row = encode(trial_row(transcript))
        return rows.put(row, row.size)

    return {
        model: [Task(trial, partial(hold, model, trial)) for trial in trials]
        for model, trials in study.source.planned().items()
    }


async def converse(ask: Ask) -> Transcript:
    with suppress(Unusable):
        await ask.design.run(ask.trial, ask)
    return Transcript(ask.trial, ask.calls, ask.details)
