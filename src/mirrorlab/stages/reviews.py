"""People's labels beside the judges' verdicts, and the estimates that they correct."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from mirrorlab.config.records import as_number
from mirrorlab.config.reviews import Review
from mirrorlab.digest import digest
from mirrorlab.errors import UserError
from mirrorlab.judging.rubric import Rubric
from mirrorlab.project.units import Study
from mirrorlab.protocol import Design
from mirrorlab.stats.correction import CORRECTED, Errors, corrected, corrected_difference
from mirrorlab.stats.judges import kappa
from mirrorlab.stats.rates import Count, wilson
from mirrorlab.stats.results import of_measure

JudgedRates = dict[str, dict[str, str]]
"""As from `Study.judged_rates`."""

CONFUSION = ["rubric", "judge", "verdict", "label", "n", "weight"]
AGREEMENT = ["rubric", "judge", "n", "agreement", "kappa", "n_disputed", "n_unmatched"]


def with_ids(study: Study, labels: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
    """Return the judged cases, each with an id that names its answer's text under its question.

    The id starts with a letter, so that it stays text in a spreadsheet.
    """
    questions = {name: rubric.question for name, rubric in study.design.rubrics().items()}
    lasting = scores[study.source.id_column]
    trials = dict(zip(scores["trial_id"], lasting, strict=True))
    judged = labels.dropna(subset="answer_digest")
    keys = judged[["trial_id", "item", "rubric", "answer_digest"]].to_numpy().tolist()
    ids = [digest([trials.get(trial), *rest, questions[rest[1]]]) for trial, *rest in keys]
    return judged.assign(id=[f"r{one[:12]}" for one in ids])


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


def reviewed(study: Study, labels: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
    """Return each judged case with its `person`'s label: null if it has none, or they differ.

    A sheet is stratified by the first judge's verdict, so a case's `weight` is how many it stands
    for.
    """
    design = study.design
    cases, rubrics = with_ids(study, labels, scores), design.rubrics()
    rubric_of = dict(zip(cases["id"], cases["rubric"], strict=True))
    given: dict[str, set[str]] = {}
    for review in design.reviews:
        if review.id in rubric_of:
            given.setdefault(review.id, set()).add(_label(review, rubrics[rubric_of[review.id]]))
    agreed = {name: min(own) for name, own in given.items() if len(own) == 1}
    disputed = cases["id"].isin(given.keys() - agreed.keys())
    cases = cases.assign(person=cases["id"].map(agreed), disputed=disputed)
    strata = cases.drop_duplicates("id").set_index("id").groupby(["rubric", "label"])["person"]
    return cases.assign(
        weight=cases["id"].map(strata.transform("size") / strata.transform("count"))
    )


def compare(design: Design, cases: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the confusion matrix and the agreement of each judge."""
    unmatched = len({review.id for review in design.reviews} - set(cases["id"]))
    cells, rows = [], []
    for (rubric, judge), own in cases.groupby(["rubric", "judge"], sort=False):
        both, keys = (
            own.dropna(subset=["label", "person", "weight"]),
            {"rubric": rubric, "judge": judge},
        )
        sums = both.groupby(["label", "person"])["weight"].agg(["size", "sum"])
        cells += [(rubric, judge, *pair, *numbers) for pair, *numbers in sums.itertuples()]
        names = sorted({*both["label"], *both["person"]})
        table = pd.DataFrame(
            [[sums["sum"].get((a, b), 0) for b in names] for a in names]
        ).to_numpy()
        rows.append(
            keys
            | {"n": len(both), "n_disputed": own["disputed"].sum(), "n_unmatched": unmatched}
            | ({"agreement": table.trace() / table.sum(), "kappa": kappa(table)} if names else {})
        )
    return pd.DataFrame(cells, columns=CONFUSION), pd.DataFrame(rows, columns=AGREEMENT)


def correct(
    rates: JudgedRates, estimates: pd.DataFrame, scores: pd.DataFrame, cases: pd.DataFrame
) -> pd.DataFrame:
    """Return `estimates` with further columns, which are null where there is nothing to correct."""
    rows = {}
    for measure, errors, labelled in _errors(rates, scores, cases):
        about = dict(zip(["sensitivity", "specificity"], map(float, errors.rates()), strict=True))
        for row in of_measure(estimates, measure).itertuples():
            rows[row.Index] = corrected(_evidence(row), errors) | about | {"n_labelled": labelled}
    columns = [*CORRECTED, "sensitivity", "specificity", "n_labelled"]
    return estimates.join(pd.DataFrame.from_dict(rows, "index", float, columns))


def correct_contrasts(
    rates: JudgedRates, contrasts: pd.DataFrame, scores: pd.DataFrame, cases: pd.DataFrame
) -> pd.DataFrame:
    """As `correct`. The tests stand: a judge that errs alike in both arms keeps a null true."""
    rows = {
        row.Index: corrected_difference(row.estimate, row.ci_low, row.ci_high, errors)
        for measure, errors, _ in _errors(rates, scores, cases)
        for row in of_measure(contrasts, measure).itertuples()
    }
    return contrasts.join(pd.DataFrame.from_dict(rows, "index", float, CORRECTED))


def _errors(
    rates: JudgedRates, scores: pd.DataFrame, cases: pd.DataFrame
) -> Iterator[tuple[str, Errors, int]]:
    """Yield each measure that can be corrected, its judge's errors, and the number of labels."""
    people = cases.drop_duplicates("id").dropna(subset=["person", "weight"])
    for measure, events in rates.items():
        known = of_measure(scores, measure).dropna(subset="value")
        both = people[people["rubric"].isin(events)].merge(known, on=["trial_id", "item"])
        if both.empty or not known["value"].isin([0, 1]).all():  # averaged judges flag by degrees
            continue
        both = both.assign(truth=both["person"] == both["rubric"].map(events))
        flagged, passed = (_weighted(both[both["value"] == said]) for said in (1, 0))
        yield measure, Errors(flagged, passed, known["value"].mean()), len(both)


def _weighted(cases: pd.DataFrame) -> Count:
    """Return the weighted share of events, at Kish's effective size."""
    if cases.empty:
        return Count(0, 0)
    weights = cases["weight"]
    size = weights.sum() ** 2 / (weights**2).sum()
    return Count(size * (weights[cases["truth"]].sum() / weights.sum()), size)


def _evidence(row: Any) -> Count:
    """Return a row's count. Where clustering has widened its interval, that is a smaller one."""
    if math.isnan(row.estimate):
        return Count(0, 0)
    low, high = wilson(Count(row.estimate * row.n, row.n))
    size = row.n * min(1, (high - low) / (row.ci_high - row.ci_low)) ** 2
    return Count(row.estimate * size, size)
