"""People's labels beside the judges' verdicts, and beside the scores that they correct."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import pandas as pd

from mirrorlab.config.records import as_number
from mirrorlab.config.reviews import Review
from mirrorlab.errors import UserError
from mirrorlab.judging.rubric import Rubric
from mirrorlab.project.units import Study
from mirrorlab.protocol import Design, ProbeDesign
from mirrorlab.results.stored import Stored
from mirrorlab.stages.label_ids import OF_ANSWER, answer_id, matched
from mirrorlab.stats import judges
from mirrorlab.stats.correction import LABEL_COLUMNS, label_weights
from mirrorlab.stats.records import Record
from mirrorlab.stats.results import of_measure

CONFUSION = ["rubric", "judge", "verdict", "label", "n", "weight"]
AGREEMENT = ["rubric", "judge", "n", "agreement", "kappa", "kappa_low"]
AGREEMENT += ["n_disputed", "n_unmatched", "n_reworded"]
PEOPLE = ["rubric", "person", "other", "n", "agreement", "kappa", "n_disputed"]
ARM = "arm"
"""The column of cases that numbers each model's arms."""
COUNTS = "counts"
"""The column of cases that is false where the outcome is unknown, so that no rate counts it."""


def judged_cases(study: Study) -> pd.DataFrame:
    """Return each judge's verdicts with their `arm`, their answer's `id`, and if it `counts`."""
    stored, design = Stored(study.folder), study.design
    scores = stored.columns("scores", list(dict.fromkeys(["trial_id", study.source.id_column])))
    lasting = dict(zip(scores["trial_id"], scores[study.source.id_column], strict=True))
    judged = stored.without("labels", ["calls"]).dropna(subset="answer_digest")
    if isinstance(design, ProbeDesign) and design.extra_wordings:  # no rate counts their answers
        judged = judged[judged["trial_id"].isin(list(lasting))]
    judged["lasting_id"] = pd.Series(map(lasting.get, judged["trial_id"]), judged.index, object)
    rubrics = map(design.rubrics().__getitem__, judged["rubric"])
    ids = list(map(answer_id, judged[OF_ANSWER].to_numpy().tolist(), rubrics))
    trials = stored.without("trials", ["calls"]).set_index("trial_id")
    arms = trials.groupby(["model", *design.arms()], sort=False).ngroup()
    further = {ARM: judged["trial_id"].map(arms), COUNTS: _counts(study, judged)}
    return judged.assign(id=ids, **further)


def _counts(study: Study, judged: pd.DataFrame) -> list[bool]:
    """Return whether each case has an outcome in a rate of its rubric, if that has any rate."""
    scores = Stored(study.folder).columns("scores", ["trial_id", "item", "measure", "value"])
    known: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for measure, events in study.judged_rates().items():
        own = of_measure(scores, measure).dropna(subset="value")
        for rubric in events:
            known[rubric].update(zip(own["trial_id"], own["item"], strict=True))
    cases = zip(judged["rubric"], judged["trial_id"], judged["item"], strict=True)
    return [rubric not in known or (trial, item) in known[rubric] for rubric, trial, item in cases]


def _label(review: Review, rubric: Rubric) -> str:
    def plain(text: str) -> str:
        return " ".join(text.removeprefix("'").replace("_", " ").casefold().split())

    known, number = {plain(one): one for one in rubric.choices}, as_number(review.label)
    if label := known.get(plain(review.label)) or (number is not None and known.get(f"{number:g}")):
        return label
    scale, below = rubric.scale, rubric.below
    if number is not None and scale and below is not None and scale[0] <= number <= scale[1]:
        return rubric.event if number < below else f"not {rubric.event}"
    raise UserError(
        f"{review.place}: '{review.label}' is no label. Use: {', '.join(known.values())}."
    )


def given_labels(design: Design, cases: pd.DataFrame) -> pd.DataFrame:
    """Return each distinct label that a `person` gave to one of these cases."""
    rubric_of, rubrics = dict(zip(cases["id"], cases["rubric"], strict=True)), design.rubrics()
    rows = [
        (answer, rubric_of[answer], review.labeller, _label(review, rubrics[rubric_of[answer]]))
        for review, answer, _ in matched(design, cases)
    ]
    return pd.DataFrame(rows, columns=["id", "rubric", "person", "label"]).drop_duplicates()


def reviewed(study: Study) -> pd.DataFrame:
    """Return the study's judged cases, with the labels in data/labels/."""
    cases = judged_cases(study)
    return with_people(cases, given_labels(study.design, cases))


def with_people(cases: pd.DataFrame, labels: pd.DataFrame) -> pd.DataFrame:
    """Return each case with the `people`'s label: null if it has none, or is `disputed`.

    A sheet is drawn by arm and by the first judge's verdict, which is `drawn_as`. A case's `weight`
    is how many it stands for. Labels of the same verdict stand in for an arm that has none. Answers
    that count and those that do not are drawn apart, so neither stand for the others.
    """
    given = labels.groupby("id")["label"]
    agreed = given.first()[given.nunique() == 1]
    cases = cases.assign(people=cases["id"].map(agreed))
    cases["disputed"] = cases["id"].map(given.nunique()) > 1
    answers = cases.dropna(subset="label").drop_duplicates("id").set_index("id")
    by_arm = answers.groupby(["rubric", "label", COUNTS, ARM])["people"]
    weights = (by_arm.transform("size") / by_arm.transform("count"))[answers["people"].notna()]
    by_verdict = answers.assign(weight=weights).groupby(["rubric", "label", COUNTS])["weight"]
    weights *= by_verdict.transform("size") / by_verdict.transform("sum")
    return cases.assign(weight=cases["id"].map(weights), drawn_as=cases["id"].map(answers["label"]))


def compare(design: Design, cases: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the confusion matrix and the agreement of each judge."""
    found = list(matched(design, cases))
    unmatched = len({one.id for one in design.reviews} - {one.review.id for one in found})
    reworded = {one.answer for one in found if one.is_reworded}
    cells, rows = [], []
    for (rubric, judge), own in cases.groupby(["rubric", "judge"], sort=False):
        both = own.dropna(subset=["label", "people", "weight"])
        sums = both.groupby(["label", "people"])["weight"].agg(["size", "sum"])
        cells += [(rubric, judge, *pair, *numbers) for pair, *numbers in sums.itertuples()]
        row = {"rubric": rubric, "judge": judge, "n_unmatched": unmatched}
        row["n_disputed"] = own["disputed"].sum()
        row["n_reworded"] = both["id"].isin(reworded).sum()
        rows.append(row | judges.accuracy(both["label"], both["people"], both["weight"]))
    return pd.DataFrame(cells, columns=CONFUSION), pd.DataFrame(rows, columns=AGREEMENT)


def between_people(design: Design, cases: pd.DataFrame) -> pd.DataFrame:
    """Return the agreement of each two people on the answers that both labelled."""
    given = given_labels(design, cases).drop_duplicates(["id", "person"], keep=False)
    return pd.DataFrame(_pairs_of_people(given), columns=PEOPLE)


def _pairs_of_people(given: pd.DataFrame) -> Iterator[Record]:
    for rubric, own in given.groupby("rubric", sort=False):
        wide = own.pivot(index="id", columns="person", values="label")
        for person, other in combinations(wide.columns, 2):
            both = wide[[person, other]].dropna()
            if len(both):
                row = {"rubric": rubric, "person": person, "other": other}
                row["n_disputed"] = (both[person] != both[other]).sum()
                yield row | judges.agreement(both[person], both[other])


def with_labels(study: Study, scores: pd.DataFrame, cases: pd.DataFrame) -> pd.DataFrame:
    """Return the study's scores with the columns by which `rates` and `compare` correct them."""
    outcome, gates, parts = ["trial_id", "item"], study.design.gates(), defaultdict(list)
    answers = cases.drop_duplicates("id")[[*outcome, "rubric", ARM, COUNTS, "people", "drawn_as"]]
    for measure, events in study.judged_rates().items():
        own = of_measure(scores, measure)[[*outcome, "value"]].reset_index(names="row")
        own = own.merge(answers[answers["rubric"].isin(events)], on=outcome).drop_duplicates("row")
        found = (own["people"] == own["rubric"].map(events)).astype(float)
        if measure in gates:
            gate = of_measure(scores, gates[measure]).set_index(outcome)["value"]
            found = found.mask(found == 1, own.join(gate.rename("gate"), on=outcome)["gate"])
        own["label_event"] = found.where(own["people"].notna())
        own["label_weight"] = label_weights(own, [ARM, COUNTS], ["rubric", "drawn_as"])
        for name in LABEL_COLUMNS:
            parts[name].append(own.set_index("row")[name])
    return scores.assign(**{name: pd.concat(own) for name, own in parts.items()})
