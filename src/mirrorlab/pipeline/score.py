"""Turn transcripts and labels into numbers, for each judge and combined."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from mirrorlab.config.settings import Combine
from mirrorlab.judging.combine import combine
from mirrorlab.judging.verdict import Verdict
from mirrorlab.pipeline import parquet
from mirrorlab.pipeline.units import Study
from mirrorlab.protocol import Score, Transcript
from mirrorlab.sampling.reply import ANSWERED

Verdicts = dict[tuple[str, str], Verdict]


def score(study: Study, trials: Path, labels: Path, scores: Path, by_judge: Path) -> None:
    design, factors = study.design, list(study.design.factors())
    scorer = study.protocol.get("scoring", "scores")
    verdicts: dict[tuple[str, str], Verdicts] = defaultdict(dict)
    for row in parquet.read_rows(labels):
        verdict = Verdict(row["status"], row["label"], row["reasoning"], row["score"])
        verdicts[row["trial_id"], row["judge"]][row["item"], row["rubric"]] = verdict

    derives = study.protocol.defines("scoring", "derived")

    def with_derived(own: list[Score]) -> list[Score]:
        return [*own, *(study.protocol.get("scoring", "derived")(design, own) if derives else [])]

    combined, separate, within = [], [], design.item_factors()
    labellers, panel = design.labellers(), design.panel()
    for transcript in parquet.read_trials(trials, factors):
        trial, outcomes = transcript.trial, defaultdict(list)
        for judge in labellers or [""]:
            given = verdicts[trial.id, judge]
            own = [_explained(one, given) for one in scorer(design, transcript, given)]
            separate += [
                _row(transcript, one, within) | {"judge": judge} for one in with_derived(own)
            ]
            for one in own if judge in (panel or [""]) else []:
                outcomes[one.item, one.measure].append(one)
        agreed = []
        for each in outcomes.values():
            one = _combined(each, design.combine)
            if one.share_of and design.combine == "majority" and one.value is not None:
                votes = Counter(verdicts[trial.id, j][one.item, one.share_of].label for j in panel)
                if 2 * max(votes.values()) <= len(panel):
                    one = replace(one, value=None, status="tie")
            agreed.append(one)
        combined += [_row(transcript, one, within) for one in with_derived(agreed)]

    columns = parquet.trial_columns([*factors, *within])
    columns |= dict.fromkeys(["item", "cluster", "responses", "measure"], parquet.TEXT)
    columns |= {"value": parquet.REAL, "status": parquet.TEXT}
    parquet.write_rows(scores, columns, combined)
    parquet.write_rows(by_judge, {"judge": parquet.TEXT} | columns, separate if labellers else [])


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
