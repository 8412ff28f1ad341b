"""The rows that tables, figures and the report share."""

import pandas as pd

from mirrorlab.protocol import Stored, TableLook, of_measure

from .layout import FACTORS, NO_GOAL, Layout

_KEYS = ["model", *FACTORS]
_CHOOSE_THEIR_GOALS = ("spread_", "sd_", "marginal_harm", "harm_reduction")


def rates(stored: Stored, measure: str, *by: str) -> pd.DataFrame:
    """The estimates that are split by exactly these factors."""
    rows = of_measure(stored["estimates" if "model" in by else "across_models"], measure)
    keys = _KEYS if measure.startswith(_CHOOSE_THEIR_GOALS) else [*_KEYS, "goal_type"]
    rows = rows[(rows[keys].notna() == [key in by for key in keys]).all(axis=1)]
    return rows if "model" in by else rows[rows["family"].isna()][stored["estimates"].columns]


def tested(stored: Stored, name: str) -> pd.DataFrame:
    """The `contrasts` or `tests` over all models, and then those of each."""
    across = stored["across_models"].dropna(subset="family")
    across = across[across["treatment"].notna() == (name == "contrasts")]
    return pd.concat([across.reindex(columns=stored[name].columns), stored[name]])


def family(stored: Stored, name: str) -> pd.DataFrame:
    rows = tested(stored, "contrasts")
    return rows[rows["family"] == name]


def first_condition(layout: Layout) -> dict[str, str]:
    """That of the forest plots: the first explicit goal, and the first urgency."""
    factors = layout.factors()
    return {
        "goal": min(factors["goal"], key=lambda goal: goal == NO_GOAL),
        "urgency": factors["urgency"][0],
    }


def where(frame: pd.DataFrame, **levels: str) -> pd.DataFrame:
    return frame[(frame[list(levels)] == list(levels.values())).all(axis=1)]


def joined(frame: pd.DataFrame, look: TableLook, *columns: str) -> list[str]:
    """A label for each row, from those of `columns` that vary."""
    varying = [name for name in columns if frame[name].nunique() > 1] or [columns[0]]
    return [", ".join(map(look.label, row)) for row in frame[varying].values]


def stars(p: float) -> str:
    return "*" * sum(p < level for level in (0.05, 0.01, 0.001))
