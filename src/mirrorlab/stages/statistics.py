"""Run the protocol's analysis on the combined scores, and on each judge's."""

import pandas as pd

from mirrorlab.project.units import Analysis, Study, Unit
from mirrorlab.protocol.probe_design import ProbeDesign
from mirrorlab.results.files import EXTRA_SCORES, with_folder
from mirrorlab.results.stored import Stored
from mirrorlab.stages import reviews
from mirrorlab.stages.decisions import looks_taken
from mirrorlab.stages.history import with_late_levels, write_history
from mirrorlab.stages.judge_quality import quality
from mirrorlab.stages.robustness import robustness
from mirrorlab.stats.bounds import with_worst_adjusted
from mirrorlab.stats.correction import LABEL_COLUMNS
from mirrorlab.stats.standing import WEAK, worst

Frames = dict[str, pd.DataFrame]


def statistics(unit: Unit) -> None:
    stored = Stored(unit.folder)
    cases = {one.name: reviews.reviewed(one) for one in unit.studies if one.design.reviews}
    files = _of_judges(unit, cases.get(unit.name))
    standings = files["by_judge/quality"]
    unread = () if cases else unit.design.UNANALYSED
    scores = stored.without("scores", unread)
    files |= {"robustness": robustness(unit, scores), "looks": looks_taken(unit, scores)}
    combined = _analyse(unit, scores, cases)
    del scores  # each judge's are read next
    judges = stored.columns("by_judge/scores", ["judge"])["judge"].unique()
    each = dict.fromkeys(judges, combined)
    if len(judges) > 1:
        for judge in judges:
            each[judge] = _analyse(unit, Stored(unit.folder, judge)["scores"], cases, judge)
    for name, frame in combined.items():
        files[name] = _marked(frame, standings[standings["headline"]])
        parts = [
            _marked(own[name].assign(judge=judge), standings[standings["judge"] == judge])
            for judge, own in each.items()
        ]
        files[f"by_judge/{name}"] = pd.concat(parts or [files[name][:0].assign(judge="")])
    for name, frame in files.items():
        frame.to_parquet(with_folder(unit.folder / f"{name}.parquet"), index=False)
    write_history(unit)


def _analyse(unit: Unit, scores: pd.DataFrame, cases: Frames, judge: str | None = None) -> Frames:
    """`cases` holds the reviewed cases of each study that people have labelled."""
    analyse = unit.protocol.hook("analysis", "analyse")
    if isinstance(unit, Analysis):
        members = [study for study in unit.members if judge in (None, *study.design.judges)]
        scores = _with_members_labels(members, scores, cases, judge)
        results = analyse(unit.design, scores, {s.name: Stored(s.folder, judge) for s in members})
    else:
        assert isinstance(unit, Study)
        if cases:
            scores = reviews.with_labels(unit, scores, cases[unit.name])
        results = analyse(unit.design, scores)
    frames = results.frames(unit.factor_names)
    return {
        name: with_late_levels(unit, with_worst_adjusted(frame)) for name, frame in frames.items()
    }


def _with_members_labels(
    members: list[Study], scores: pd.DataFrame, cases: Frames, judge: str | None
) -> pd.DataFrame:
    """A response that two studies share has the label that either gave it."""
    outcome = ["trial_id", "responses", "item", "measure"]
    parts = [
        reviews.with_labels(
            study, Stored(study.folder, judge)["scores"], cases[study.name]
        ).reindex(columns=[*outcome, *LABEL_COLUMNS])
        for study in members
        if study.name in cases
    ]
    if not parts:
        return scores
    labels = pd.concat(parts).sort_values("label_weight", ascending=False, kind="stable")
    return scores.merge(labels.drop_duplicates(outcome), "left", outcome)


def _marked(rows: pd.DataFrame, standings: pd.DataFrame) -> pd.DataFrame:
    """Return the results with the worst standing of the judges behind them."""
    standing = worst(standings["standing"])
    marked = rows.assign(weak_judge=standing == WEAK, judge_standing=standing)
    return marked.astype({"judge_standing": "str"})


def _of_judges(unit: Unit, cases: pd.DataFrame | None) -> Frames:
    """Return how good the judges are, and how far people agree."""
    labels = pd.DataFrame(columns=["rubric"])
    confusion = pd.DataFrame(columns=reviews.CONFUSION)
    review, people = pd.DataFrame(columns=reviews.AGREEMENT), pd.DataFrame(columns=reviews.PEOPLE)
    if isinstance(unit, Study):
        labels = Stored(unit.folder).without("labels", ["calls"])
    if isinstance(unit.design, ProbeDesign) and unit.design.extra_wordings:
        extra = Stored(unit.folder).columns(EXTRA_SCORES, ["trial_id"])
        labels = labels[~labels["trial_id"].isin(extra["trial_id"])]
    if isinstance(unit, Study) and cases is not None:
        confusion, review = reviews.compare(unit.design, cases)
        people = reviews.between_people(unit.design, cases)
    return {
        "by_judge/agreement": unit.protocol.hook("analysis", "agreement")(unit.design, labels),
        "by_judge/review": review,
        "by_judge/review_confusion": confusion,
        "by_judge/review_people": people,
        "by_judge/quality": quality(unit, review),
    }
