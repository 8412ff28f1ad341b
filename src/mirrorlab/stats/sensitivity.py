"""How much a contrast depends on any one of its probes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mirrorlab.stats.contrasts import Comparison, Layout
from mirrorlab.stats.inference import Direction

_MOST_IN_TURN = 30
_MOST_TELLING = 5


def without_each(
    scores: pd.DataFrame,
    factor: str,
    pair: tuple[str, str],
    direction: Direction,
    by: Sequence[str],
    stratum: str,
) -> pd.DataFrame:
    """Return each contrast's estimate and p without one level of `stratum`, which is `left_out`.

    Beyond 30 levels, only the five that raise it most and the five that lower it most are left
    out, or the work would grow with the square of their number.
    """
    whole = Comparison.of_pairs(scores, factor, [pair], Layout(by, [stratum]))
    strata = whole.strata
    first_rows = whole.rows_of[np.unique(strata.stratum, return_index=True)[1]]
    overall = whole.inference.estimate[strata.contrast]
    pulls = strata.weights * np.nan_to_num(strata.differences - overall)
    levels = pd.DataFrame({"contrast": strata.contrast, "pull": pulls.round(12)})
    levels["left_out"] = scores[stratum].iloc[first_rows].to_numpy()
    by_contrast = levels.groupby("contrast")["pull"]
    number, rank = by_contrast.transform("size"), by_contrast.rank("first")
    is_telling = (rank <= _MOST_TELLING) | (rank > number - _MOST_TELLING)
    levels = levels[(number > 1) & ((number <= _MOST_IN_TURN) | is_telling)]
    parts = [pd.DataFrame()]
    for _, turn in levels.groupby(levels.groupby("contrast").cumcount()):
        rest = whole.only(~np.isin(strata.stratum, turn.index)).tests(direction)
        parts.append(rest.iloc[turn["contrast"]].assign(left_out=turn["left_out"].to_numpy()))
    return pd.concat(parts).sort_index(kind="stable").assign(analysis=f"without one {stratum}")
