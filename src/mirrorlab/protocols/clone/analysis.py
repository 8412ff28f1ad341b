"""Accuracy against chance for each foil, and between foils."""

import itertools
import math
from collections.abc import Iterator

import pandas as pd

from mirrorlab.protocol import (
    ALPHA,
    UNTESTABLE,
    Count,
    Record,
    Results,
    bounds,
    chance_p,
    clopper_pearson,
    compare,
    count,
    equivalence_p,
    groups,
    interval_columns,
    of_measure,
    rates,
    select,
    with_holm,
)

from .design import Study

_BY = ["measure", "model", "instruction"]
_CELL = [*_BY, "foil"]


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    tests = [
        keys | row | {"family": f"{keys['model']}, {keys['instruction']}: {row['term']}"}
        for keys, own in groups(scores, ["model", "instruction", "foil"])
        for row in _tests(own, study.margin)
    ]
    contrasts = _contrasts(study, of_measure(scores, "accuracy"))
    return Results(_estimates(scores), with_holm(contrasts), with_holm(tests))


def _estimates(scores: pd.DataFrame) -> pd.DataFrame:
    """Return every rate. Those that are tested have exact intervals, to agree with their tests."""
    by_category = rates(of_measure(scores, "accuracy"), [*_CELL, "category"])
    rows = pd.concat([rates(scores, _CELL), by_category])
    exact = rows["measure"].isin(["accuracy", "chose_a"]).to_numpy()
    counts = map(Count, rows["events"][exact], rows["n"][exact])
    rows.loc[exact, ["ci_low", "ci_high"]] = list(map(clopper_pearson, counts))
    rows.loc[exact, "method"] = "Clopper-Pearson"
    return rows.drop(columns=["bootstrap_low", "bootstrap_high", "wilson_low", "wilson_high"])


def _tests(scores: pd.DataFrame, margin: float) -> Iterator[Record]:
    """Yield one foil's tests that accuracy differs from chance, and that it is near chance.

    A chooser that favours a letter is near chance whatever the answers are, so the second test is
    then withheld.
    """
    measure, values = scores["measure"].to_numpy(), scores["value"].to_numpy(dtype=float)
    right = values[measure == "accuracy"]
    cell, ends = count(right), bounds.extremes(right, (0, 1))
    row = {"measure": "accuracy", "estimate": cell.rate, "statistic": cell.events}
    row |= {"n": cell.n, "n_missing": cell.missing}
    row |= bounds.of_units(*ends, lambda filled: chance_p(count(filled)), 0.5)
    chance = {"p": chance_p(cell), "method": "exact binomial" if cell.n else UNTESTABLE}
    yield row | {"term": "chance"} | chance | _interval(cell, 1 - ALPHA)

    p_letter = chance_p(count(values[measure == "chose_a"]))
    row |= {"term": "equivalence", "p_letter": p_letter, "withheld": p_letter < ALPHA}
    if row["withheld"] or not cell.n:
        method = "withheld: the chooser favours one letter" if cell.n else UNTESTABLE
        yield row | {"p": math.nan, "p_worst_case": math.nan, "method": method}
        return
    yield row | {
        "p": equivalence_p(cell, margin),
        "p_worst_case": max(equivalence_p(count(end), margin) for end in ends),
        "method": f"exact TOST, margin {margin:g}",
        **_interval(cell, 1 - 2 * ALPHA),
    }


def _interval(cell: Count, level: float) -> Record:
    return interval_columns("ci", clopper_pearson(cell, level)) | {"ci_level": level}


def _contrasts(study: Study, accuracy: pd.DataFrame) -> pd.DataFrame:
    """Return each later foil's accuracy less each earlier one's."""
    pairs = [(later, earlier) for earlier, later in itertools.combinations(study.foils, 2)]
    if not pairs:
        return pd.DataFrame()
    if study.imported:
        parts = [
            _of_imports(select(own, foil=pair), pair)
            for _, own in groups(accuracy, _BY)
            for pair in pairs
        ]
        rows = pd.concat(parts, ignore_index=True)
    else:
        rows = _paired(accuracy.assign(probe=accuracy["replicate"]), pairs)
    return rows.assign(family=rows["model"] + ", " + rows["instruction"] + ": foils")


def _paired(scores: pd.DataFrame, pairs: list[tuple[str, str]]) -> pd.DataFrame:
    return compare(scores, "foil", pairs, by=_BY, strata=["probe"], over="probe")


def _of_imports(scores: pd.DataFrame, pair: tuple[str, str]) -> pd.DataFrame:
    """Return the difference, paired if the two foils share most of their probes.

    A probe that only one of them then met is missing for the other.
    """
    met = scores[scores["status"] != "missing"]
    first, second = (set(select(met, foil=foil)["cluster"]) for foil in pair)
    if 2 * len(first & second) <= len(first | second):
        return compare(scores, "foil", [pair], by=_BY)
    alone = met[~met["cluster"].isin(first & second)]
    other_foil = alone["foil"].map(dict([pair, pair[::-1]]))
    whole = pd.concat([met, alone.assign(foil=other_foil, value=math.nan)])
    return _paired(whole.assign(probe=whole["cluster"]), [pair])
