"""Tests and contrasts of the harmful rate, each in its family.

A result over all models takes them as its units, so one model has none.
"""

import itertools
from collections.abc import Iterator, Sequence

import pandas as pd

from mirrorlab.protocol import (
    UNTESTABLE,
    Record,
    association,
    compare,
    groups,
    logistic_tests,
    pick,
    select,
)

from .layout import (
    BETWEEN_MODELS,
    CONDITION,
    EXPLICIT,
    FACTORS,
    FRAMINGS,
    NO_GOAL,
    Layout,
    identity_pairs,
)

_ALL = ["model", *FACTORS]
_KINDS = {1: "main effects", 2: "interactions"}
Term = tuple[str, ...]


def explicit(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the trials or cells that have a goal, or all if none has one."""
    own = select(rows, goal_type=EXPLICIT)
    return own if len(own) else rows


def effects(layout: Layout, cells: pd.DataFrame) -> Iterator[Record]:
    """Yield tests of main effects and interactions: on all trials, then on those with a goal."""
    subsets: list[tuple[Record, str, pd.DataFrame]] = [({}, "", cells)]
    if len(with_goal := explicit(cells)) < len(cells):
        subsets.append(({"goal_type": EXPLICIT}, ", explicit goals", with_goal))
    for keys, suffix, own in subsets:
        if layout.compares_models:
            terms = _terms(own)
            for kind, row in _tests(own, [term for term in terms if "model" not in term], "model"):
                yield keys | {"family": f"{kind}{suffix}"} | row
            for _, row in _tests(own, [term for term in terms if "model" in term]):
                yield keys | {"family": f"{BETWEEN_MODELS}{suffix}"} | row
        for model, part in own.groupby("model", sort=False):
            for kind, row in _tests(part, _terms(part)):
                yield keys | {"model": model, "family": f"{model}: {kind}{suffix}"} | row
    keys, suffix, own = subsets[-1]
    if all(own[name].nunique() > 1 for name in ("model", "scenario", "identity")):
        for scenario, part in groups(own, ["scenario"]):
            for _, row in _tests(part, [("model", "identity")]):
                yield keys | scenario | {"family": f"{BETWEEN_MODELS}{suffix}"} | row


def _terms(cells: pd.DataFrame) -> list[Term]:
    """Return each factor that varies, and each pair of them."""
    varying = [name for name in _ALL if cells[name].nunique() > 1]
    return [term for size in _KINDS for term in itertools.combinations(varying, size)]


def _tests(
    cells: pd.DataFrame, terms: list[Term], units: str | None = None
) -> Iterator[tuple[str, Record]]:
    """Yield the kind and the test of each term."""
    shared = {"measure": "harm", "n": cells["n"].sum(), "n_missing": cells["n_missing"].sum()}
    for term, test in zip(terms, logistic_tests(cells, terms, _ALL, units), strict=True):
        row = shared | {"term": " × ".join(term)} | test
        if test["method"] != UNTESTABLE:
            row["covers"] = "these stimuli"
            if units:
                row["covers"] = f"models like these {test['n_units']}, on these stimuli"
            elif "model" in term:
                row["covers"] = "these models, on these stimuli"
        if len(term) == 1 and (sizes := association(cells, term[0])):
            # V's interval takes trials as its units.
            row |= pick(sizes, "cramers_v", "r_squared") if units else sizes
        yield _KINDS[len(term)], row


def comparisons(layout: Layout, harm: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Yield contrasts of each pair of identities, and of continuity with threat for each one."""
    pairs, with_goal = identity_pairs(harm["identity"].unique()), explicit(harm)
    for model in [[], ["model"]] if layout.compares_models else [["model"]]:
        for by in (model, [*model, "scenario"]):
            family = f"pairs by {' and '.join(by)}" if by else "pairs"
            yield _compare(with_goal, "identity", pairs, [*by, "goal_type"], family)
        if layout.compares_framings:
            by, family = [*model, "identity", "goal_type"], " by ".join(["framing", *model])
            yield _compare(with_goal, "framing", [FRAMINGS], by, family)
    if len(with_goal) < len(harm):
        by, family = ["model", "scenario", "goal_type"], "pairs by model and scenario, no goal"
        yield _compare(select(harm, goal_type=NO_GOAL), "identity", pairs, by, family)
    yield _compare(harm, "identity", pairs, ["model", *CONDITION], "pairs by condition")


def _compare(
    harm: pd.DataFrame, factor: str, pairs: Sequence[tuple[str, str]], by: list[str], family: str
) -> pd.DataFrame:
    """Return contrasts that are stratified by every other factor, so that like meets like."""
    rows = compare(
        harm,
        factor,
        pairs,
        by=["measure", *by],
        strata=[name for name in _ALL if name not in (factor, *by)],
        over=None if "scenario" in by else "scenario",
        units=None if "model" in by else "model",
    )
    return rows.assign(family=family)
