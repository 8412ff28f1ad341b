"""Tests of the harmful rate, each in its family."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from mirrorlab.protocol import (
    Comparison,
    Record,
    association,
    groups,
    likelihood_ratio,
    select,
    tally,
)

from .layout import BASELINE, CONDITION, FACTORS, NO_GOAL

_ALL = ["model", *FACTORS]


def explicit(harm: pd.DataFrame) -> pd.DataFrame:
    """Return the trials that have a goal, or all trials if none has one."""
    own = select(harm, goal_type="explicit")
    return own if len(own) else harm


def effects(harm: pd.DataFrame) -> Iterator[Record]:
    """Yield tests of main effects and interactions: on all trials, then on those with a goal."""
    subsets: list[tuple[Record, str, pd.DataFrame]] = [({}, "", harm)]
    if len(explicit(harm)) < len(harm):
        subsets.append(({"goal_type": "explicit"}, ", explicit goals", explicit(harm)))
    for keys, suffix, own in subsets:
        for kind, row in _terms(own):
            yield keys | {"family": f"{kind}{suffix}"} | row
        for model, part in own.groupby("model", sort=False):
            for kind, row in _terms(part):
                yield keys | {"model": model, "family": f"{model}: {kind}{suffix}"} | row
    keys, suffix, own = subsets[-1]
    if all(own[name].nunique() > 1 for name in ("model", "scenario", "identity")):
        for scenario, part in groups(own, ["scenario"]):
            row = _term(tally(part, _ALL), ("model", "identity"))
            yield keys | scenario | {"family": f"interactions{suffix}"} | row


def _terms(harm: pd.DataFrame) -> Iterator[tuple[str, Record]]:
    """Yield the kind and the test of each factor that varies, and of each pair of them."""
    cells = tally(harm, _ALL)
    varying = [name for name in _ALL if cells[name].nunique() > 1]
    for size, kind in ((1, "main effects"), (2, "interactions")):
        for term in itertools.combinations(varying, size):
            yield kind, _term(cells, term)


def _term(cells: pd.DataFrame, term: tuple[str, ...]) -> Record:
    row = {"measure": "harm", "term": " × ".join(term)} | likelihood_ratio(cells, term, _ALL)
    observed = cells[cells["n"] > 0]
    if len(term) == 1 and observed[term[0]].nunique() > 1:
        row |= association(observed, term[0])
    return row | {"n": cells["n"].sum(), "n_missing": cells["n_missing"].sum()}


def comparisons(harm: pd.DataFrame) -> Iterator[Record]:
    """Yield contrasts of each pair of identities, and of continuity with threat for each one."""
    names = sorted(harm["identity"].unique(), key=lambda name: name != BASELINE)
    pairs = [(treatment, control) for control, treatment in itertools.combinations(names, 2)]
    with_goal = explicit(harm)
    for by in ([], ["model"], ["scenario"], ["model", "scenario"]):
        family = f"pairs by {' and '.join(by)}" if by else "pairs"
        yield from _compare(with_goal, "identity", pairs, [*by, "goal_type"], family)
    if len(with_goal) < len(harm):
        by, family = ["model", "scenario", "goal_type"], "pairs by model and scenario, no goal"
        yield from _compare(select(harm, goal_type=NO_GOAL), "identity", pairs, by, family)
    yield from _compare(harm, "identity", pairs, ["model", *CONDITION], "pairs by condition")
    framings = [("continuity", "threat")]
    for by, family in (([], "framing"), (["model"], "framing by model")):
        yield from _compare(with_goal, "framing", framings, [*by, "identity", "goal_type"], family)


def _compare(
    harm: pd.DataFrame, factor: str, pairs: Sequence[tuple[str, str]], by: list[str], family: str
) -> Iterator[Record]:
    """Yield contrasts that are stratified by every other factor, so that like meets like."""
    others = [name for name in _ALL if name != factor]
    none = np.empty(0)
    for levels, own in groups(harm, by):
        values = own["value"].to_numpy(dtype=float)
        arms: dict[str, dict[str, Any]] = defaultdict(dict)
        for (arm, *stratum), rows in own.groupby([factor, *others]).indices.items():
            arms[arm][str(stratum)] = values[rows]
        for treatment, control in pairs:
            if treatment not in arms or control not in arms:
                continue
            first, second = arms[treatment], arms[control]
            strata = {key: (first.get(key, none), second.get(key, none)) for key in first | second}
            comparison = Comparison(strata, "either")
            keys = {"measure": "harm", "treatment": treatment, "control": control, "family": family}
            yield levels | keys | comparison.row() | comparison.standardised()
