"""People's labels beside the judges' verdicts, and beside the scores that they correct."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import pandas as pd

from mirrorlab.config.records import as_number
from mirrorlab.config.reviews import Review
from mirrorlab.digest import digest
from mirrorlab.errors import UserError
from mirrorlab.judging.rubric import Rubric
from mirrorlab.project.units import Study
from mirrorlab.protocol import Design
from mirrorlab.results.stored import Stored
from mirrorlab.stats import judges
from mirrorlab.stats.correction import LABEL_COLUMNS, label_weights
from mirrorlab.stats.records import Record
from mirrorlab.stats.results import of_measure

CONFUSION = ["rubric", "judge", "verdict", "label", "n", "weight"]
AGREEMENT = ["rubric", "judge", "n", "agreement", "kappa", "kappa_low", "n_disputed", "n_unmatched"]
PEOPLE = ["rubric", "person", "other", "n", "agreement", "kappa", "n_disputed"]
ARM = "arm"
"""The column of cases that numbers each model's arms."""


def judged_cases(study: Study) -> pd.DataFrame:
    """Return each judge's verdicts with their `arm`, and an `id` of the answer under its question.

    The id starts with a letter, so that it stays text in a spreadsheet.
    """
    stored, design = Stored(study.folder), study.design
    questions = {name: rubric.question for name, rubric in design.rubrics().items()}
    scores = stored["scores"]
    lasting = dict(zip(scores["trial_id"], scores[study.source.id_column], strict=True))
    judged = stored.without("labels", ["calls"]).dropna(subset="answer_digest")
    keys = judged[["trial_id", "item", "rubric", "answer_digest"]].to_numpy().tolist()
    ids = [digest([lasting.get(trial), *rest, questions[rest[1]]]) for trial, *rest in keys]
    trials = stored.without("trials", ["calls"]).set_index("trial_id")
    arms = trials.groupby(["model", *design.arms()], sort=False).ngroup()
    return judged.assign(id=[f"r{one[:12]}" for one in ids], **{ARM: judged["trial_id"].map(arms)})


def _label(review: Review, rubric: Rubric) -> str:
    def plain(text: str) -> str:
        return " ".join(text.replace("_", " ").casefold().split())

    known, number = {plain(one): one for one in rubric.choices}, as_number(review.label)
    if label := known.get(plain(review.label)) or (number is not None and known.get(f"{number:g}")):
        return label
    scale, below = rubric.scale, rubric.below
    if number is not None and scale and below is not None and scale[0] <= number <= scale[1]:
        return rubric.event if number < below else f"not {rubric.event}"
    raise UserError(
        f"{review.place}: '{review.label}' is no label. Use: {', '.join(known.values())}."
    )


def _given(design: Design, cases: pd.DataFrame) -> pd.DataFrame:
    """Return each distinct label that a `person` gave to one of these cases."""
    rubric_of, rubrics = dict(zip(cases["id"], cases["rubric"], strict=True)), design.rubrics()
    rows = [
        (one.id, rubric_of[one.id], one.labeller, _label(one, rubrics[rubric_of[one.id]]))
        for one in design.reviews
        if one.id in rubric_of
    ]
    return pd.DataFrame(rows, columns=["id", "rubric", "person", "label"]).drop_duplicates()


def reviewed(study: Study) -> pd.DataFrame:
    """Return each judged case with the `people`'s label: null if it has none, or is `disputed`.

    A sheet is drawn by arm and by the first judge's verdict, which is `drawn_as`. A case's `weight`
    is how many it stands for. Labels of the same verdict stand in for an arm that has none.
    """
    cases = judged_cases(study)
    given = _given(study.design, cases).groupby("id")["label"]
    agreed = given.first()[given.nunique() == 1]
    cases["people"] = cases["id"].map(agreed)
    cases["disputed"] = cases["id"].map(given.nunique()) > 1
    answers = cases.dropna(subset="label").drop_duplicates("id").set_index("id")
    by_arm = answers.groupby(["rubric", "label", ARM])["people"]
    weights = (by_arm.transform("size") / by_arm.transform("count"))[answers["people"].notna()]
    by_verdict = answers.assign(weight=weights).groupby(["rubric", "label"])["weight"]
    weights *= by_verdict.transform("size") / by_verdict.transform("sum")
    return cases.assign(weight=cases["id"].map(weights), drawn_as=cases["id"].map(answers["label"]))


def compare(design: Design, cases: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the confusion matrix and the agreement of each judge."""
    unmatched = len({review.id for review in design.reviews} - set(cases["id"]))
    cells, rows = [], []
    for (rubric, judge), own in cases.groupby(["rubric", "judge"], sort=False):
        both = own.dropna(subset=["label", "people", "weight"])
        sums = both.groupby(["label", "people"])["weight"].agg(["size", "sum"])
        cells += [(rubric, judge, *pair, *numbers) for pair, *numbers in sums.itertuples()]
        row = {"rubric": rubric, "judge": judge, "n_unmatched": unmatched}
        row["n_disputed"] = own["disputed"].sum()
        rows.append(row | judges.accuracy(both["label"], both["people"], both["weight"]))
    return pd.DataFrame(cells, columns=CONFUSION), pd.DataFrame(rows, columns=AGREEMENT)


def between_people(design: Design, cases: pd.DataFrame) -> pd.DataFrame:
    """Return the agreement of each two people on the answers that both labelled."""
    given = _given(design, cases).drop_duplicates(["id", "person"], keep=False)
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
    answers = cases.drop_duplicates("id")[[*outcome, "rubric", ARM, "people", "drawn_as"]]
    for measure, events in study.judged_rates().items():
        own = of_measure(scores, measure)[[*outcome, "value"]].reset_index(names="row")
        own = own.merge(answers[answers["rubric"].isin(events)], on=outcome).drop_duplicates("row")
        found = (own["people"] == own["rubric"].map(events)).astype(float)
        if measure in gates:
            gate = of_measure(scores, gates[measure]).set_index(outcome)["value"]
            found = found.mask(found == 1, own.join(gate.rename("gate"), on=outcome)["gate"])
        own["label_event"] = found.where(own["people"].notna())
        own["label_weight"] = label_weights(own, [ARM], ["rubric", "drawn_as"])
        for name in LABEL_COLUMNS:
            parts[name].append(own.set_index("row")[name])
    return scores.assign(**{name: pd.concat(own) for name, own in parts.items()})
