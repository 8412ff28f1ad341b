"""Run the protocol's analysis on the combined scores, and on each judge's."""

from itertools import combinations

import pandas as pd

from mirrorlab.project.units import Analysis, Study, Unit
from mirrorlab.results.stored import Stored
from mirrorlab.stages import reviews
from mirrorlab.stages.judge_quality import quality
from mirrorlab.stats.bounds import with_worst_adjusted
from mirrorlab.stats.judges import agreement


def statistics(unit: Unit) -> None:
    design, stored = unit.design, Stored(unit.folder)
    analyse = unit.protocol.get("analysis", "analyse")

    def frames(scores: pd.DataFrame, judge: str | None = None) -> dict[str, pd.DataFrame]:
        if isinstance(unit, Analysis):
            members = [study for study in unit.members if judge in (None, *study.design.judges)]
            results = analyse(design, scores, {s.name: Stored(s.folder, judge) for s in members})
        else:
            results = analyse(design, scores)
        found = results.frames([*design.factors(), *design.item_factors()])
        return {name: with_worst_adjusted(frame) for name, frame in found.items()}

    headline = frames(stored["scores"])
    judged = stored["by_judge/scores"].groupby("judge", sort=False)
    each = {
        judge: frames(scores.drop(columns="judge"), judge) if len(judged) > 1 else headline
        for judge, scores in judged
    }
    labels = (
        stored.without_calls("labels")
        if isinstance(unit, Study)
        else pd.DataFrame(columns=["rubric"])
    )
    if unit.protocol.defines("analysis", "agreement"):
        agreed = unit.protocol.get("analysis", "agreement")(design, labels)
    else:
        agreed = _agreement(labels)
    files = headline | {"by_judge/agreement": agreed}
    confusion, review = (pd.DataFrame(columns=c) for c in (reviews.CONFUSION, reviews.AGREEMENT))
    if isinstance(unit, Study) and unit.design.reviews:
        cases = reviews.reviewed(unit.design, labels, stored["scores"])
        confusion, review = reviews.compare(unit.design, cases)
        for name, fix in (("estimates", reviews.correct), ("contrasts", reviews.correct_contrasts)):
            files[name] = fix(unit.design, files[name], stored["scores"], cases)
    judges = quality(unit, review)
    files |= {"by_judge/review": review, "by_judge/review_confusion": confusion}
    files["by_judge/quality"], weak = judges, judges[judges["weak"]]
    for name, frame in headline.items():
        parts = [own[name].assign(judge=judge) for judge, own in each.items()]
        apart = pd.concat(parts or [frame[:0].assign(judge="")])
        files[f"by_judge/{name}"] = apart.assign(weak_judge=apart["judge"].isin(weak["judge"]))
        files[name] = files[name].assign(weak_judge=weak["headline"].any())
    for name, frame in files.items():
        frame.to_parquet(unit.folder / f"{name}.parquet", index=False)


def _agreement(labels: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for rubric, own in labels.groupby("rubric", sort=False):
        wide = own.pivot(index=["trial_id", "item"], columns="judge", values="label")
        rows += [
            {"rubric": rubric, "judge": one, "other": other} | agreement(wide[one], wide[other])
            for one, other in combinations(own["judge"].unique(), 2)
        ]
    return pd.DataFrame(rows, columns=["rubric", "judge", "other", "n", "agreement", "kappa"])
