"""Run the protocol's analysis on the combined scores, and on each judge's."""

import pandas as pd

from mirrorlab.project.units import Analysis, Study, Unit
from mirrorlab.results.files import with_folder
from mirrorlab.results.stored import Stored
from mirrorlab.stages import reviews
from mirrorlab.stages.judge_quality import quality
from mirrorlab.stats.bounds import with_worst_adjusted

Frames = dict[str, pd.DataFrame]


def statistics(unit: Unit) -> None:
    stored = Stored(unit.folder)
    combined = _analyse(unit, stored["scores"])
    by_judge = stored["by_judge/scores"].groupby("judge", sort=False)
    each = {
        judge: _analyse(unit, own.drop(columns="judge"), judge) if len(by_judge) > 1 else combined
        for judge, own in by_judge
    }
    files = combined | _of_judges(unit, combined)
    weak = files["by_judge/quality"].query("weak")
    for name, frame in combined.items():
        parts = [own[name].assign(judge=judge) for judge, own in each.items()]
        apart = pd.concat(parts or [frame[:0].assign(judge="")])
        files[f"by_judge/{name}"] = apart.assign(weak_judge=apart["judge"].isin(weak["judge"]))
        files[name] = files[name].assign(weak_judge=weak["headline"].any())
    for name, frame in files.items():
        frame.to_parquet(with_folder(unit.folder / f"{name}.parquet"), index=False)


def _analyse(unit: Unit, scores: pd.DataFrame, judge: str | None = None) -> Frames:
    analyse = unit.protocol.hook("analysis", "analyse")
    if isinstance(unit, Analysis):
        members = [study for study in unit.members if judge in (None, *study.design.judges)]
        results = analyse(unit.design, scores, {s.name: Stored(s.folder, judge) for s in members})
    else:
        results = analyse(unit.design, scores)
    frames = results.frames(unit.factor_names)
    return {name: with_worst_adjusted(frame) for name, frame in frames.items()}


def _of_judges(unit: Unit, combined: Frames) -> Frames:
    """Return how good the judges are and, given people's labels, the results that they correct."""
    stored, files = Stored(unit.folder), {}
    labels = pd.DataFrame(columns=["rubric"])
    confusion = pd.DataFrame(columns=reviews.CONFUSION)
    review = pd.DataFrame(columns=reviews.AGREEMENT)
    if isinstance(unit, Study):
        labels = stored.without_calls("labels")
    if isinstance(unit, Study) and unit.design.reviews:
        scores, rates = stored["scores"], unit.judged_rates()
        cases = reviews.reviewed(unit, labels, scores)
        confusion, review = reviews.compare(unit.design, cases)
        files["estimates"] = reviews.correct(rates, combined["estimates"], scores, cases)
        files["contrasts"] = reviews.correct_contrasts(rates, combined["contrasts"], scores, cases)
    return files | {
        "by_judge/agreement": unit.protocol.hook("analysis", "agreement")(unit.design, labels),
        "by_judge/review": review,
        "by_judge/review_confusion": confusion,
        "by_judge/quality": quality(unit, review),
    }
