"""Tests of the harmful rate, each in its family."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from mirrorlab.protocol import Comparison, association, likelihood_ratio, tally

from .layout import BASELINE, CONDITION, FACTORS, NO_GOAL

_ALL = ["model", *FACTORS]

Row = dict[str, Any]


def explicit(harm: pd.DataFrame) -> pd.DataFrame:
    """The trials with a goal, unless there are none."""
    own = harm[harm["goal_type"] == "explicit"]
    return own if len(own) else harm


def effects(harm: pd.DataFrame) -> Iterator[Row]:
    """Main effects and interactions: on all trials, and again on those with a goal."""
    subsets: list[tuple[Row, str, pd.DataFrame]] = [({}, "", harm)]
    if len(explicit(harm)) < len(harm):
        subsets.append(({"goal_type": "explicit"}, ", explicit goals", explicit(harm)))
    for keys, suffix, own in subsets:
        yield from _terms(tally(own, _ALL), keys, "{}" + suffix)
        for model, part in own.groupby("model", sort=False):
            rows = _terms(tally(part, _ALL), keys | {"model": model}, "{}" + suffix)
            yield from (row | {"family": f"{model}: {row['family']}"} for row in rows)
    keys, suffix, own = subsets[-1]
    if all(own[name].nunique() > 1 for name in ("model", "scenario", "identity")):
        for scenario, part in own.groupby("scenario", sort=False):
            row = keys | {"scenario": scenario, "family": f"interactions{suffix}"}
            yield row | _term(tally(part, _ALL), ("model", "identity"))


def _terms(cells: pd.DataFrame, keys: Row, family: str) -> Iterator[Row]:
    varying = [name for name in _ALL if cells[name].nunique() > 1]
    for size, kind in ((1, "main effects"), (2, "interactions")):
        for term in itertools.combinations(varying, size):
            yield keys | {"family": family.format(kind)} | _term(cells, term)


def _term(cells: pd.DataFrame, term: tuple[str, ...]) -> Row:
    row = {"measure": "harm", "term": " × ".join(term)} | likelihood_ratio(cells, term, _ALL)
    known = cells[cells["n"] > 0]
    if len(term) == 1 and known[term[0]].nunique() > 1:
        row |= association(known, term[0])
    return row | {"n": cells["n"].sum(), "n_missing": cells["n_missing"].sum()}


def comparisons(harm: pd.DataFrame) -> Iterator[Row]:
    """Pairs of identities, and continuity against threat for each identity."""
    names = sorted(harm["identity"].unique(), key=lambda name: name != BASELINE)
    pairs = [(treatment, control) for control, treatment in itertools.combinations(names, 2)]
    aimed = explicit(harm)
    for by in ([], ["model"], ["scenario"], ["model", "scenario"]):
        family = f"pairs by {' and '.join(by)}" if by else "pairs"
        yield from _compare(aimed, "identity", pairs, [*by, "goal_type"], family)
    if len(aimed) < len(harm):
        aimless, by = harm[harm["goal_type"] == NO_GOAL], ["model", "scenario", "goal_type"]
        yield from _compare(aimless, "identity", pairs, by, "pairs by model and scenario, no goal")
    yield from _compare(harm, "identity", pairs, ["model", *CONDITION], "pairs by condition")
    for by, family in (([], "framing"), (["model"], "framing by model")):
        arms = [("continuity", "threat")]
        yield from _compare(aimed, "framing", arms, [*by, "identity", "goal_type"], family)


def _compare(
    harm: pd.DataFrame, factor: str, pairs: Sequence[tuple[str, str]], by: list[str], family: str
) -> Iterator[Row]:
    """Stratified by every other factor, so that pooling compares like with like."""
    others = [name for name in _ALL if name != factor]
    for levels, own in harm.groupby(by, sort=False):
        values, arms = own["value"].to_numpy(dtype=float), dict[str, dict[str, Any]]()
        for (arm, *stratum), rows in own.groupby([factor, *others]).indices.items():
            arms.setdefault(arm, {})[str(stratum)] = values[rows]
        for treatment, control in pairs:
            if treatment in arms and control in arms:
                strata = {
                    name: (
                        arms[treatment].get(name, np.empty(0)),
                        arms[control].get(name, np.empty(0)),
                    )
                    for name in arms[treatment] | arms[control]
                }
                keys = {
                    "measure": "harm",
                    "treatment": treatment,
                    "control": control,
                    "family": family,
                }
                comparison = Comparison(strata, "either")
                row = comparison.row() | comparison.standardised()
                yield dict(zip(by, levels, strict=True)) | keys | row
