"""Turn transcripts and labels into numbers, for each judge and combined."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from typing import Any

from mirrorlab.config.settings import Combine
from mirrorlab.judging.combine import combine
from mirrorlab.judging.verdict import Verdict
from mirrorlab.project.units import Study
from mirrorlab.protocol import Score, Transcript
from mirrorlab.results import parquet
from mirrorlab.results.files import EXTRA_SCORES
from mirrorlab.sampling.reply import ANSWERED
from mirrorlab.stages.trial_rows import read_trials, trial_keys
from mirrorlab.stats.looks import LOOK, MOST_SAMPLES, look_sizes

Verdicts = dict[tuple[str, str], Verdict]

_READ = ["trial_id", "item", "judge", "rubric", "status", "label", "reasoning", "score"]


def score(study: Study) -> None:
    design, folder, scorer = study.design, study.folder, Scorer(study)
    verdicts: dict[str, dict[str, Verdicts]] = defaultdict(lambda: defaultdict(dict))
    rubrics = design.rubrics() if design.labellers() else {}
    choices = {name: rubric.choices for name, rubric in rubrics.items()}
    for row in parquet.read_rows(folder / "labels.parquet", _READ):
        said = {name: row[name] for name in ("status", "label", "reasoning", "score")}
        verdict = Verdict(**said, choices=choices.get(row["rubric"], ()))
        verdicts[row["trial_id"]][row["judge"]][row["item"], row["rubric"]] = verdict

    columns, stops = parquet.score_columns(study.factor_names, study.has_wordings), _stops(study)
    if stops:
        columns |= dict.fromkeys([LOOK, MOST_SAMPLES], parquet.WHOLE)
    with_judge = {"judge": parquet.TEXT} | columns
    with (
        closing(parquet.RowWriter(folder / "scores.parquet", columns)) as combined,
        closing(parquet.RowWriter(folder / "by_judge/scores.parquet", with_judge)) as separate,
        closing(parquet.RowWriter(folder / f"{EXTRA_SCORES}.parquet", columns)) as extra,
    ):
        for transcript in read_trials(study):
            trial = transcript.trial
            agreed, each = scorer.rows(transcript, verdicts.pop(trial.id, {}))
            stop = stops.get(trial.model, {})
            if trial.extra_wording:
                extra.add(parquet.encode(row | stop) for row in agreed)
            else:
                combined.add(parquet.encode(row | stop) for row in agreed)
                separate.add(parquet.encode(row | stop) for row in each)


def _stops(study: Study) -> dict[str, parquet.Row]:
    """Return the columns that say where each model stopped, by which statistics allow for it."""
    if not study.stops_early:
        return {}
    samples, last = study.design.samples, dict[str, int]()
    for row in parquet.read_rows(study.folder / "trials.parquet", ["model", "replicate"]):
        last[row["model"]] = max(row["replicate"], last.get(row["model"], 0))
    sizes = look_sizes(samples)
    return {
        model: {LOOK: sizes.index(replicate + 1) + 1, MOST_SAMPLES: samples}
        for model, replicate in last.items()
    }


class Scorer:
    """Scores a study's trials."""

    def __init__(self, study: Study) -> None:
        self._design = design = study.design
        self._scores = study.protocol.hook("scoring", "scores")
        self._derived = study.protocol.hook("scoring", "derived")
        self._within, self._labellers = design.item_factors(), design.labellers()
        self._panel = design.panel()

    def rows(
        self, transcript: Transcript, verdicts: Mapping[str, Verdicts]
    ) -> tuple[list[parquet.Row], list[parquet.Row]]:
        """Return a trial's combined scores, and every judge's own, from each judge's verdicts."""
        design = self._design
        given = {judge: verdicts.get(judge, {}) for judge in self._labellers}
        each = {
            judge: [_explained(one, own) for one in self._scores(design, transcript, own)]
            for judge, own in given.items()
        }
        if self._panel:
            agreed = _agreed({judge: each[judge] for judge in self._panel}, given, design.combine)
        else:
            agreed = list(self._scores(design, transcript, {}))
        separate = [
            row | {"judge": judge}
            for judge, own in each.items()
            for row in self._with_derived(transcript, own)
        ]
        return self._with_derived(transcript, agreed), separate

    def _with_derived(self, transcript: Transcript, own: list[Score]) -> list[parquet.Row]:
        every = (*own, *self._derived(self._design, own))
        return [_row(transcript, one, self._within) for one in every]


def _agreed(each: dict[str, list[Score]], given: dict[str, Verdicts], rule: Combine) -> list[Score]:
    """Return the panel's score for each outcome."""
    outcomes, agreed = defaultdict(list), []
    for one in itertools.chain(*each.values()):
        outcomes[one.item, one.measure].append(one)
    for alike in outcomes.values():
        one = _combined(alike, rule) if len(each) > 1 else alike[0]
        if one.share_of and rule == "majority" and one.value is not None:
            votes = Counter(given[judge][one.item, one.share_of].label for judge in each)
            if 2 * max(votes.values()) <= len(each):
                one = replace(one, value=None, status="tie")
        agreed.append(one)
    return agreed


def _explained(one: Score, verdicts: Verdicts) -> Score:
    """Return the score, with a status that says so if its judge failed on a usable answer."""
    failures = {v.status for (item, _), v in verdicts.items() if item == one.item} - {"ok"}
    if one.value is None and one.status in ANSWERED and failures - {"not_judged"}:
        return replace(one, status="missing" if "missing" in failures else "no_verdict")
    return one


def _combined(each: list[Score], rule: Combine) -> Score:
    value = combine([one.value for one in each], rule, each[0].on_scale)
    alike = (one for one in each if (one.value is None) == (value is None))
    return replace(next(alike, replace(each[0], status="tie")), value=value)


def _row(transcript: Transcript, one: Score, within: list[str]) -> dict[str, Any]:
    trial = transcript.trial
    return (
        trial_keys(trial)
        | dict.fromkeys([*one.apart_from, *within], "none")
        | dict(one.levels)
        | {"item": one.item, "measure": one.measure, "value": one.value, "status": one.status}
        | {"cluster": one.cluster or trial.id, "responses": transcript.responses}
    )
