"""What other sample sizes would cost, and what they could detect."""

import math
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mirrorlab.costing.stopping import planned_test
from mirrorlab.costing.survey import CHECK
from mirrorlab.project.units import Study
from mirrorlab.protocol import Design, ProbeDesign, RateContrast
from mirrorlab.publishing.numbers import dollars, percent
from mirrorlab.stats import ALPHA
from mirrorlab.stats.planning import PlannedTest, arms_for

_POWER = [
    *("study", "treatment", "control", "direction", "alpha", "baseline", "n", "detectable"),
    *("effect", "samples_needed", "expected_usd"),
]
_MOST_LISTED = 6


def _curve(studies: list[Study], needs: pd.DataFrame, cost: str) -> tuple[NDArray[Any], float]:
    """Return what is left to pay for each planned replicate, and the cost of a further one."""
    curve, further = np.zeros(max((s.design.samples for s in studies), default=0)), 0.0
    for study in studies:
        own, size = needs[needs["study"] == study.name], study.design.samples
        if len(studies) > 1:
            own = own[own["state"] != "shared"]
        to_buy = own[own["state"] != "cached"]
        curve[:size] += np.bincount(
            to_buy["replicate"].astype(int), to_buy[cost].astype(float), size
        )
        own = own[own["role"] != CHECK]
        each = own[cost].sum(skipna=False) / max(1, own["replicate"].nunique())
        if cost == "worst_usd" and (own["state"] == "cached").any():
            each = max(each, own["unseen_worst_usd"].iloc[0])
        curve[size:] += each
        further += each
    return curve, further


def affordable(studies: list[Study], needs: pd.DataFrame, cost: str, room: float) -> int | None:
    """Return the largest `samples` for all these at once. None if it has no limit, or no price."""
    fixed = [study.name for study in studies if not study.speakers()]  # an import has no samples
    room -= needs.loc[needs["study"].isin(fixed) & (needs["state"] == "new"), cost].sum()
    curve, further = _curve([study for study in studies if study.speakers()], needs, cost)
    if math.isnan(further):
        return None
    if (within := int((curve.cumsum() <= room + 1e-12).sum())) < len(curve):
        return within
    return len(curve) + math.floor((room - curve.sum()) / further + 1e-9) if further else None


def power(studies: list[Study], needs: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each planned rate contrast, at the level that Holm's first step gives it."""
    rows = []
    for study in filter(Study.speakers, studies):
        design, assumed = study.design, study.design.power
        curve, further = _curve([study], needs, "expected_usd")
        for one, test in planned_tests(design):
            alpha, n = ALPHA / one.family, one.outcomes * design.samples
            row = vars(one) | assumed.model_dump() | {"study": study.name, "alpha": alpha, "n": n}
            row["detectable"] = test.detectable(design.samples, assumed.baseline, one.direction)
            control, treatment = arms_for(assumed.effect, assumed.baseline, one.direction)
            if 0 <= treatment <= 1:
                samples = test.samples_needed(control, treatment)
                usd = curve[:samples].sum() + further * max(0, samples - len(curve))
                row |= {"samples_needed": samples, "expected_usd": usd}
            rows.append(row)
    return pd.DataFrame(rows, columns=_POWER).astype({"baseline": float, "samples_needed": "Int64"})


def planned_tests(design: Design) -> Iterator[tuple[RateContrast, PlannedTest]]:
    """With early stopping, only the primary contrasts have a sample that is meant for them."""
    if isinstance(design, ProbeDesign) and design.stop_early:
        primary = design.confirmatory()
        for planned in primary:
            arms, outcomes = (planned.treatment, planned.control), design.outcomes_an_arm(planned)
            contrast = RateContrast(*arms, outcomes, planned.direction, len(primary))
            yield contrast, planned_test(design, planned)
        return
    for one in design.rate_contrasts():
        tail = ALPHA / one.family / (2 if one.direction == "either" else 1)
        yield one, PlannedTest(one.outcomes, tail, continuity=0 if one.episodes else 0.5)


def describe_power(rows: pd.DataFrame, stopping: Collection[str]) -> Iterator[str]:
    """Yield a line for each group of contrasts with the same numbers.

    `stopping` names the studies that stop early.
    """
    for _, alike in rows.groupby(["study", "direction", "alpha", "n"], sort=False):
        row, names = alike.iloc[0], list(alike["treatment"] + " - " + alike["control"])
        which = ", ".join(names) if len(names) <= _MOST_LISTED else f"{len(names)} contrasts"
        if row["direction"] != "either":
            which += "; one-sided"
        found = (
            "no effect" if math.isnan(row["detectable"]) else f"{percent(row['detectable'])} points"
        )
        needs = "are impossible from that baseline"
        if pd.notna(row["samples_needed"]):
            left = dollars(row["expected_usd"])
            needs = f"need samples={row['samples_needed']}, with {left} left to pay"
            if row["study"] in stopping:
                needs += " if no look stops it"
        yield (
            f"Power in '{row['study']}' ({which}): {row['n']:,} an arm detect {found} at 80%; "
            f"{percent(row['effect'])} points {needs}."
        )
