"""Hold every trial's conversation, and write trials.parquet."""

from contextlib import closing
from functools import partial
from itertools import chain

from mirrorlab.project.units import Study
from mirrorlab.protocol.transcript import Transcript, Trial
from mirrorlab.results.parquet import Encoded, encode, trial_columns, write_encoded
from mirrorlab.results.spool import Spool
from mirrorlab.stages.fetching import Calls, Fetcher, Shard, Task, run_interleaved
from mirrorlab.stages.trial_rows import trial_row


def download(study: Study) -> str:
    """Fetch the published stimuli that the study lacks, and return the digest of them all."""
    for one in study.design.downloads():
        one.fetch(study.root, study.settings.offline)
    return study.downloaded()


async def sample(study: Study, calls: Calls, shard: Shard | None = None) -> None:
    fetcher, planned = Fetcher(study, "sample", calls), study.source.planned()
    places: dict[str, int] = {}
    with closing(Spool[Encoded](study.folder)) as rows:

        async def hold(trial: Trial) -> Transcript:
            transcript = await fetcher.hold(trial)
            row = encode(trial_row(transcript))
            places[trial.id] = rows.put(row, row.size)
            return transcript

        async def keep(trial: Trial) -> None:
            await hold(trial)

        def tasks_left() -> dict[str, list[Task[None]]]:
            return {
                model: [Task(one, partial(keep, one)) for one in own if one.id not in places]
                for model, own in planned.items()
            }

        if shard:
            await fetcher.fill(tasks_left(), shard)
            return
        async with fetcher.sampler.kept_open():
            if study.stops_early:
                from mirrorlab.stages.looks import take_looks  # it loads SciPy

                for model, (samples, _) in (await take_looks(study, fetcher.sampler, hold)).items():
                    planned[model] = [one for one in planned[model] if one.replicate < samples]
            if any((tasks := tasks_left()).values()):
                await run_interleaved(fetcher.sampler, tasks)
        fetcher.conclude()
        held = (rows.get(places[trial.id]) for trial in chain(*planned.values()))
        given = map(encode, map(trial_row, study.source.given()))
        columns = trial_columns(study.design.factors(), study.has_wordings)
        write_encoded(study.folder / "trials.parquet", columns, chain(held, given))
