"""Turn transcripts and labels into numbers, for each judge and combined."""

import itertools
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from mirrorlab.config.settings import Combine
from mirrorlab.judging.combine import combine
from mirrorlab.judging.verdict import Verdict
from mirrorlab.project.units import Study
from mirrorlab.protocol import Score, Transcript
from mirrorlab.results import parquet
from mirrorlab.sampling.reply import ANSWERED

Verdicts = dict[tuple[str, str], Verdict]

_READ = ["trial_id", "item", "judge", "rubric", "status", "label", "reasoning", "score"]


def score(study: Study, trials: Path, labels: Path, scores: Path, by_judge: Path) -> None:
    design, factors = study.design, list(study.design.factors())
    verdicts: dict[tuple[str, str], Verdicts] = defaultdict(dict)
    for row in parquet.read_rows(labels, _READ):
        verdict = Verdict(row["status"], row["label"], row["reasoning"], row["score"])
        verdicts[row["trial_id"], row["judge"]][row["item"], row["rubric"]] = verdict

    scorer = study.protocol.get("scoring", "scores")
    derives = study.protocol.defines("scoring", "derived")
    derived: Any = study.protocol.get("scoring", "derived") if derives else lambda *_: []
    within, labellers, panel = design.item_factors(), design.labellers(), design.panel()
    columns = parquet.trial_columns([*factors, *within])
    columns |= dict.fromkeys(["item", "cluster", "responses", "measure"], parquet.TEXT)
    columns |= {"value": parquet.REAL, "status": parquet.TEXT}

    def rows(transcript: Transcript, own: list[Score]) -> list[dict[str, Any]]:
        return [_row(transcript, one, within) for one in (*own, *derived(design, own))]

    with (
        closing(parquet.RowWriter(scores, columns)) as combined,
        closing(parquet.RowWriter(by_judge, {"judge": parquet.TEXT} | columns)) as separate,
    ):
        for transcript in parquet.read_trials(trials, factors):
            given = {judge: verdicts.pop((transcript.trial.id, judge), {}) for judge in labellers}
            each = {
                judge: [_explained(one, own) for one in scorer(design, transcript, own)]
                for judge, own in given.items()
            }
            for judge, own in each.items():
                separate.add(row | {"judge": judge} for row in rows(transcript, own))
            if panel:
                agreed = _agreed({j: each[j] for j in panel}, given, design.combine)
            else:
                agreed = list(scorer(design, transcript, {}))
            combined.add(rows(transcript, agreed))


def _agreed(each: dict[str, list[Score]], given: dict[str, Verdicts], rule: Combine) -> list[Score]:
    """The panel's score for each outcome."""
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
    """An answer without a value must not look ok: say that its judge failed."""
    failures = {v.status for (item, _), v in verdicts.items() if item == one.item} - {"ok"}
    if one.value is None and one.status in ANSWERED and failures - {"not_judged"}:
        return replace(one, status="missing" if "missing" in failures else "no_verdict")
    return one


def _combined(each: list[Score], rule: Combine) -> Score:
    value = combine([one.value for one in each], rule)
    alike = (one for one in each if (one.value is None) == (value is None))
    return replace(next(alike, replace(each[0], status="tie")), value=value)


def _row(transcript: Transcript, one: Score, within: list[str]) -> dict[str, Any]:
    trial = transcript.trial
    return (
        parquet.trial_keys(trial)
        | dict.fromkeys([*one.apart_from, *within], "none")
        | dict(one.levels)
        | {"item": one.item, "measure": one.measure, "value": one.value, "status": one.status}
        | {"cluster": one.cluster or trial.id, "responses": transcript.responses}
    )
