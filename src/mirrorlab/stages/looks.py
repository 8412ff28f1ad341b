"""Sampling and judging a study by fifths, until each model's primary contrasts are settled."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import NamedTuple

import pandas as pd

from mirrorlab.judging.verdict import Case, judge
from mirrorlab.project.units import Study
from mirrorlab.protocol.ask import Ask, converse
from mirrorlab.protocol.transcript import Transcript, Trial
from mirrorlab.sampling.replayer import Replayer
from mirrorlab.sampling.sampler import Sampler
from mirrorlab.stages.decisions import GO_ON, STOP, decide
from mirrorlab.stages.fetching import Task, run_interleaved
from mirrorlab.stages.judge_trial import verdict_draw
from mirrorlab.stages.score import Scorer, Verdicts
from mirrorlab.stats.looks import look_sizes

Hold = Callable[[Trial], Awaitable[Transcript]]


class Standing(NamedTuple):
    """How far a model has come."""

    samples: int
    has_stopped: bool
    """If not, responses are lacking."""


async def take_looks(study: Study, sampler: Sampler, hold: Hold) -> dict[str, Standing]:
    """Hold and judge each look's trials, and return where each model's sampling ends.

    A look sees its own replicates alone, whatever else the store holds.
    """
    planned, standings = study.source.planned(), dict[str, Standing]()
    going, scores, start = list(planned), pd.DataFrame(), 0
    for look, size in enumerate(look_sizes(study.design.samples), start=1):
        tasks = {
            model: [
                Task(trial, partial(hold, trial))
                for trial in planned[model]
                if start <= trial.replicate < size and not trial.extra_wording
            ]
            for model in going
        }
        transcripts = await run_interleaved(sampler, tasks)
        begun = {one.trial.model for one in transcripts if one.status != "missing"}
        new, lacking = await _scores(study, sampler, transcripts)
        scores = pd.concat([scores, new], ignore_index=True)
        rows = decide(study, scores[scores["model"].isin(going)], look, lacking)
        decisions = dict(zip(rows["model"], rows["decision"], strict=True))
        for model in going:
            reached = size if model in begun or not start else start
            standings[model] = Standing(reached, decisions[model] == STOP)
        going, start = [model for model in going if decisions[model] == GO_ON], size
        if not going:
            break
    return standings


async def stored_standings(study: Study) -> dict[str, Standing]:
    """Return how far the store takes each model. It calls none."""
    replayer = Replayer(study.root, study.speakers() | study.judges())
    return await take_looks(study, replayer, lambda one: converse(Ask(replayer, study.design, one)))


async def _scores(
    study: Study, sampler: Sampler, transcripts: list[Transcript]
) -> tuple[pd.DataFrame, set[str]]:
    """Return the scores that later stages will give these trials, and the models that lack any."""
    design, scorer = study.design, Scorer(study)
    rubrics, cases = design.rubrics(), study.protocol.hook("scoring", "cases")
    verdicts: dict[str, dict[str, Verdicts]] = defaultdict(lambda: defaultdict(dict))

    async def label(name: str, transcript: Transcript, case: Case) -> None:
        draw = verdict_draw(study, transcript)
        verdict = await judge(sampler, name, rubrics[case.rubric], case, draw)
        verdicts[transcript.trial.id][name][case.item, case.rubric] = verdict

    def tasks(name: str) -> Iterator[Task[None]]:
        for transcript in transcripts:
            for case in cases(design, transcript):
                yield Task(transcript.trial, partial(label, name, transcript, case))

    await run_interleaved(sampler, {name: list(tasks(name)) for name in study.judges()})
    rows, lacking = [], set()
    for transcript in transcripts:
        agreed, each = scorer.rows(transcript, verdicts[transcript.trial.id])
        rows += agreed
        if any(row["status"] == "missing" for row in (*agreed, *each)):
            lacking.add(transcript.trial.model)
    return pd.DataFrame(rows).astype({"value": float}), lacking
