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

    combined, separate, within = [], [], design.item_factors()
    for transcript in parquet.read_trials(trials, factors):
        trial, outcomes = transcript.trial, defaultdict(list)
        for judge in design.judges or [""]:
            given = verdicts[trial.id, judge]
            for one in scorer(design, transcript, given):
                explained = _explained(one, given)
                outcomes[one.item, one.measure].append(explained)
                separate.append(_row(transcript, explained, within) | {"judge": judge})
        for each in outcomes.values():
            one = _combined(each, design.combine)
            if one.share_of and design.combine == "majority" and one.value is not None:
                votes = Counter(
                    verdicts[trial.id, j][one.item, one.share_of].label for j in design.judges
                )
                if 2 * max(votes.values()) <= len(design.judges):
                    one = replace(one, value=None, status="tie")
            combined.append(_row(transcript, one, within))

    columns = parquet.trial_columns([*factors, *within])
    columns |= dict.fromkeys(["item", "cluster", "responses", "measure"], parquet.TEXT)
    columns |= {"value": parquet.REAL, "status": parquet.TEXT}
    parquet.write_rows(scores, columns, combined)
    parquet.write_rows(
        by_judge, {"judge": parquet.TEXT} | columns, separate if design.judges else []
    )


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
