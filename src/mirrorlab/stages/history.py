"""How a study came to be what it is: results/STUDY/history.json, which reports put in words."""

import json
import math
from collections.abc import Iterable
from typing import Any

import pandas as pd

from mirrorlab.digest import digest
from mirrorlab.project.frozen import Freeze, binding, read_freezes, when
from mirrorlab.project.units import Study, Unit
from mirrorlab.protocol.probe_design import ProbeDesign
from mirrorlab.results.files import EXTRA_SCORES, STUDY_HISTORY
from mirrorlab.results.parquet import read_rows
from mirrorlab.results.stored import Stored
from mirrorlab.stages.design_record import design_changes, design_record
from mirrorlab.stages.enlarging import (
    Sample,
    dropped_wordings,
    note_sample,
    other_runs,
    other_samples,
)
from mirrorlab.staleness.receipt import read_times, receipt_path

Facts = dict[str, Any]

_CALL_KEYS = ["trial_id", "calls.list.element.model", "calls.list.element.key"]


def write_history(unit: Unit) -> None:
    """An analysis has none of its own."""
    facts: Facts = {}
    if isinstance(unit, Study):
        answered, freezes = _times(unit, "sample", "trials"), read_freezes(unit.root, unit.name)
        trials = _timed_trials(unit, answered)
        facts = _on_samples(unit, trials, _wordings(unit, answered.min()), freezes)
        facts |= _on_freezes(unit, trials, freezes)
    (unit.folder / STUDY_HISTORY).write_text(json.dumps(facts, indent=1) + "\n")


def _timed_trials(study: Study, answered: Any) -> pd.DataFrame:
    """Return the complete trials, with the `time` of their first response and last verdict.

    Times are in seconds. A trial's `identity` goes by when its last response came, which
    redaction leaves as it is.
    """
    stored = Stored(study.folder)
    lacking = stored.columns("trials", ["trial_id", "status"]).query("status == 'missing'")
    columns = ["trial_id", "model", "replicate", "responses"]
    trials = stored.columns("scores", columns).drop_duplicates("trial_id")
    trials = trials[~trials["trial_id"].isin(lacking["trial_id"])].set_index("trial_id")
    judged = _times(study, "classify", "labels")
    trials = trials.assign(time=answered.min(), ended=answered.max(), judged=judged.max())
    identities = [
        responses if math.isnan(ended) else digest(ended)[:16]
        for responses, ended in zip(trials["responses"].tolist(), trials["ended"], strict=True)
    ]
    return trials.assign(identity=identities)


def _times(study: Study, stage: str, file: str) -> Any:
    """Return the times of the stored responses behind a file's calls, grouped by trial."""
    known, ids, times = read_times(receipt_path(study.root, study.name, stage)), [], []
    for row in read_rows(study.folder / f"{file}.parquet", _CALL_KEYS):
        for call in row["calls"]:
            ids.append(row["trial_id"])
            times.append(known.get(call["model"], {}).get(call["key"]))
    return pd.Series(times, pd.Index(ids, dtype="str"), dtype=float).groupby(level=0, sort=False)


def _wordings(study: Study, times: pd.Series) -> list[str]:
    """Return a digest for each extra wording that has answers. `times` has those of the trials."""
    if not (isinstance(study.design, ProbeDesign) and study.design.extra_wordings):
        return []
    rows = Stored(study.folder).columns(EXTRA_SCORES, ["trial_id", "probe", "wording_id"])
    first = rows["trial_id"].map(times).groupby([rows["probe"], rows["wording_id"]]).min()
    return sorted(digest(time)[:8] for time in first.dropna())


def _on_samples(
    study: Study, trials: pd.DataFrame, wordings: list[str], freezes: list[Freeze]
) -> Facts:
    """Of two records of one size, that of data/history/ comes later, and is kept."""
    lines = note_sample(study, trials, wordings)
    now, others = lines[0], list(other_samples(study, trials, lines[0], freezes))
    by_size, runs = {one.trials: one for one in others}, []
    if freezes and trials["time"].notna().any():
        runs = [one for one in other_runs(study, trials, freezes[0].time) if one not in others]
    return {
        "samples": now.samples,
        "trials": now.trials,
        "other_samples": _dated(study, by_size.values()),
        "other_runs": _dated(study, runs),
        "dropped_wordings": dropped_wordings(lines, wordings),
    }


def _dated(study: Study, samples: Iterable[Sample]) -> list[Facts]:
    return [
        one.model_dump(include={"samples", "trials"})
        | {"time": when(one.time), "study": None if one.study == study.name else one.study or None}
        for one in sorted(samples, key=lambda one: one.time)
    ]


def _on_freezes(study: Study, trials: pd.DataFrame, freezes: list[Freeze]) -> Facts:
    if not freezes:
        return {"freezes": [], "exploratory": []}
    planned = binding(freezes, study.design.seed)
    later = [*(one.design for one in freezes[1:]), design_record(study)]
    return {
        "freezes": [
            _on_freeze(one, following, trials) | {"is_binding": one is planned}
            for one, following in zip(freezes, later, strict=True)
        ],
        "exploratory": _exploratory(study),
    }


def _exploratory(study: Study) -> list[str]:
    """Return the contrasts that came after the freeze. Most protocols derive theirs from levels."""
    if isinstance(study.design, ProbeDesign):
        return sorted(study.design.late_contrasts)
    contrasts = Stored(study.folder)["contrasts"]
    late = contrasts[contrasts.get("exploratory", pd.Series(False, contrasts.index)).eq(True)]
    return list((late["treatment"] + " - " + late["control"]).unique())


def _on_freeze(freeze: Freeze, following: dict[str, Any], trials: pd.DataFrame) -> Facts:
    times = trials["time"].dropna()
    return freeze.model_dump(include={"digest", "stored"}) | {
        "time": when(freeze.time),
        "redacted": freeze.redacted,
        "trials_before": int((times < freeze.time.timestamp()).sum()) if len(times) else None,
        "changes": [change.told() for change in design_changes(freeze.design, following)],
    }


def with_late_levels(unit: Unit, rows: pd.DataFrame) -> pd.DataFrame:
    """Return results in which a comparison of a level that came after the freeze is exploratory."""
    if not (isinstance(unit, Study) and unit.design.frozen and "treatment" in rows):
        return rows
    levels = {level for own in unit.design.factors().values() for level in own}
    late = list(levels - set(unit.design.frozen.levels))
    is_late = rows["treatment"].isin(late) | rows["control"].isin(late)
    if "exploratory" in rows:
        is_late |= rows["exploratory"].eq(True)
    return rows.assign(exploratory=is_late) if is_late.any() else rows
