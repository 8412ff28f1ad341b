"""How a study came to be what it is: results/STUDY/history.json, which reports put in words."""

import json
import math
from typing import Any

import pandas as pd

from mirrorlab.digest import digest
from mirrorlab.project.frozen import Freeze, binding, read_freezes, when
from mirrorlab.project.units import Study, Unit
from mirrorlab.protocol.probe_design import ProbeDesign
from mirrorlab.results.files import STUDY_HISTORY
from mirrorlab.results.parquet import read_rows
from mirrorlab.results.stored import Stored
from mirrorlab.stages.design_record import design_changes, design_record
from mirrorlab.stages.enlarging import note_sample, other_samples
from mirrorlab.staleness.receipt import read_times, receipt_path

Facts = dict[str, Any]

_CALL_KEYS = ["trial_id", "calls.list.element.model", "calls.list.element.key"]


def write_history(unit: Unit) -> None:
    """An analysis has none of its own."""
    facts: Facts = {}
    if isinstance(unit, Study):
        trials = _timed_trials(unit)
        facts = _on_samples(unit, trials) | _on_freezes(unit, trials)
    (unit.folder / STUDY_HISTORY).write_text(json.dumps(facts, indent=1) + "\n")


def _timed_trials(study: Study) -> pd.DataFrame:
    """Return the complete trials, with the `time` of their first response and last verdict.

    Times are in seconds. A trial's `identity` goes by when its last response came, which
    redaction leaves as it is.
    """
    stored = Stored(study.folder)
    lacking = stored.columns("trials", ["trial_id", "status"]).query("status == 'missing'")
    columns = ["trial_id", "model", "replicate", "responses"]
    trials = stored.columns("scores", columns).drop_duplicates("trial_id")
    trials = trials[~trials["trial_id"].isin(lacking["trial_id"])].set_index("trial_id")
    answered, judged = _times(study, "sample", "trials"), _times(study, "classify", "labels")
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


def _on_samples(study: Study, trials: pd.DataFrame) -> Facts:
    """Of two records of one size, that of data/history/ comes later, and is kept."""
    now = note_sample(study, trials)
    by_size = {one.trials: one for one in other_samples(study, trials, now)}
    others = [
        one.model_dump(include={"samples", "trials"})
        | {"time": when(one.time), "study": None if one.study == study.name else one.study or None}
        for one in sorted(by_size.values(), key=lambda one: one.time)
    ]
    return {"samples": now.samples, "trials": now.trials, "other_samples": others}


def _on_freezes(study: Study, trials: pd.DataFrame) -> Facts:
    if not (freezes := read_freezes(study.root, study.name)):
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
