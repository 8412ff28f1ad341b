"""Frames of scores that are written out by hand."""

import math

import pandas as pd

from mirrorlab.stats.contrasts import compare


def hits(events, n):
    return [1] * events + [0] * (n - events)


def frame(strata, arms="tc"):
    """Each stratum holds each arm's outcomes: a list, or a string of digits with ? for a gap."""
    rows = [
        {"probe": f"p{number}", "arm": arm, "value": math.nan if value == "?" else float(value)}
        for number, stratum in enumerate(strata)
        for arm, values in zip(arms, stratum, strict=True)
        for value in values
    ]
    return pd.DataFrame(rows).assign(cluster=range(len(rows)))


def contrast(scores, direction="either", **layout):
    """The one row of t minus c, from a frame or from strata."""
    scores = scores if isinstance(scores, pd.DataFrame) else frame(scores)
    rows = compare(scores, "arm", [("t", "c")], direction, **{"strata": ["probe"]} | layout)
    [row] = rows.to_dict("records")
    return row


def summary(row, digits=4, stem=None):
    """The estimate and its interval, rounded."""
    estimate = {None: "estimate", "general": "general_estimate", "corrected": "corrected"}[stem]
    names = estimate, f"{stem or 'ci'}_low", f"{stem or 'ci'}_high"
    return tuple(round(row[name], digits) for name in names)
