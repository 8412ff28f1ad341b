"""The rows that tables, figures and the report share."""

import pandas as pd

from mirrorlab.protocol import EACH, Stored, broken_down, of_measure, select

from .layout import FACTORS

_KEYS = ["model", *FACTORS]
_CHOOSE_THEIR_GOALS = ("spread_", "sd_", "marginal_harm", "harm_reduction")


def rates(stored: Stored, measure: str, *by: str) -> pd.DataFrame:
    """Return the estimates that are split by exactly the factors `by`."""
    factors = _KEYS if measure.startswith(_CHOOSE_THEIR_GOALS) else [*_KEYS, "goal_type"]
    estimates = stored["estimates"]
    if "model" in by:
        return broken_down(of_measure(estimates, measure), factors, by)
    pooled = select(stored["across_models"], measure=measure, family=None)
    return broken_down(pooled, factors, by)[estimates.columns]


def tested(stored: Stored, name: str) -> pd.DataFrame:
    """Return the `contrasts` or the `tests` over all models, and then those of each model."""
    own = stored[name]
    treatment = EACH if name == "contrasts" else None
    pooled = select(stored["across_models"], family=EACH, treatment=treatment)
    return pd.concat([pooled.reindex(columns=own.columns), own])
