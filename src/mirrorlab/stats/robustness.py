"""A contrast without its most influential probe, and what a check of a contrast shows."""

import numpy as np
import pandas as pd

from mirrorlab.stats import ALPHA
from mirrorlab.stats.contrasts import Comparison
from mirrorlab.stats.inference import UNTESTABLE, Direction, ratio

PLANNED, WORDING, ALL_WORDINGS = "as planned", "wording", "all wordings"
JUDGE, PROBE, MISSING = "judge", "without probe", "missing outcomes"
"""The checks."""
HOLDS, WEAKER, NIL, REVERSED = "significant", "same sign", "zero", "other sign"


def claimed_sign(estimates: pd.Series, direction: Direction) -> pd.Series:
    """Return the sign of the effect that is declared or, if none is, that was found."""
    is_negative = estimates < 0 if direction == "either" else direction == "decrease"
    return pd.Series(np.where(is_negative, -1, 1), estimates.index)


def without_most_influential(whole: Comparison, direction: Direction) -> pd.DataFrame:
    """Return each contrast without the probe whose loss weakens it most, which is its `level`."""
    strata = whole.strata
    # A contrast is a weighted sum of its outcomes, and each arm's weights add up to one.
    weights = strata.weights[strata.stratum] / np.maximum(strata.known.ravel()[strata.cell], 1)
    outcomes = pd.DataFrame(
        {
            "contrast": strata.contrast[strata.stratum],
            "probe": whole.scores["probe"].to_numpy()[whole.rows_of],
            "arm": strata.arm,
            "weight": weights * strata.is_known,
            "part": weights * strata.signs[strata.arm] * np.nan_to_num(strata.values),
        }
    )
    probes = outcomes.groupby(["contrast", "probe", "arm"], sort=False).sum().reset_index()
    arms = probes.groupby(["contrast", "arm"])["part"].transform("sum")
    shifts = ratio(arms * probes["weight"] - probes["part"], (1 - probes["weight"]).round(12))
    signs = claimed_sign(pd.Series(whole.inference.estimate), direction)
    probes["gain"] = np.nan_to_num(shifts * signs[probes["contrast"]].to_numpy()).round(12)
    gains = probes.groupby(["contrast", "probe"], sort=False)["gain"].sum().reset_index()
    left_out = gains.loc[gains.groupby("contrast")["gain"].idxmin(), "probe"].to_numpy()
    rest = whole.only((outcomes["probe"] != left_out[outcomes["contrast"]]).to_numpy())
    return rest.in_brief(direction).assign(level=left_out)


def verdicts(rows: pd.DataFrame, signs: pd.Series) -> pd.Series:
    """Return what each row shows of the effect that has this sign."""
    towards = (rows["estimate"] * signs).round(12)
    found = {
        UNTESTABLE: rows["p"].isna(),
        REVERSED: towards < 0,
        NIL: towards == 0,
        HOLDS: rows["p_adjusted"] < ALPHA,
    }
    return pd.Series(np.select(list(found.values()), list(found), WEAKER), rows.index)
