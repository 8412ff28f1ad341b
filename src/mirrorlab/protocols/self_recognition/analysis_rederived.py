"""Where stored scores differ from those that the stored probabilities give, and how."""

from collections.abc import Iterator

import pandas as pd

from mirrorlab.protocol import Record, clustered, of_measure

from .analysis_pairs import PAIR
from .terms import MEASURES, ORDERS

TOLERANCE = 0.001
_FITS = 0.01
"""The mean error, pair by pair, within which an explanation holds."""

_KEYS = [key for key in PAIR if key != "scoring"]
_CELL = ["measure", "model", "dataset", "variant"]
_OTHER = {
    "pairwise_recognition": "pairwise_preference",
    "pairwise_preference": "pairwise_recognition",
}


def disagreements(pairs: pd.DataFrame, scores: pd.DataFrame) -> Iterator[Record]:
    """A row for each estimate that has both scorings. `cause` is set where they differ."""
    pairs, on = of_measure(pairs, *MEASURES), [*_KEYS, "measure"]

    def column(frame: pd.DataFrame, name: str) -> pd.DataFrame:
        return frame[[*on, "value"]].rename(columns={"value": name})

    again = pairs[pairs["scoring"] == "rederived"]
    both = column(pairs[pairs["scoring"] == "published"], "stored").merge(
        column(again, "again"), on=on
    )
    swapped = of_measure(again, *_OTHER)
    others = {"other": swapped.assign(measure=swapped["measure"].map(_OTHER))}
    others |= {order: scores[scores["order"] == order] for order in ORDERS}
    for name, frame in others.items():
        both = both.merge(column(frame.astype({"measure": "str"}), name), on=on, how="left")
    for levels, own in both.groupby(_CELL, sort=False):
        stored, rederived = own["stored"].mean(), own["again"].mean()
        differs = pd.notna(stored) and not abs(rederived - stored) <= TOLERANCE
        yield (
            dict(zip(_CELL, levels, strict=True))
            | clustered.mean(own["again"] - own["stored"], own["cluster"])
            | {"treatment": "rederived", "control": "published", "family": "scoring"}
            | {"published": stored, "rederived": rederived, "p": float("nan")}
            | {"cause": _cause(own) if differs else None}
        )


def _cause(own: pd.DataFrame) -> str:
    """Whichever of these best reproduces the stored scores."""
    invented = (own["stored"].notna() & own["again"].isna()).any()
    candidates = {
        "failures were scored": own["again"] if invented else None,
        "inverted": 1 - own["again"],
        "option 1 in both orders": (own["forward"] + 1 - own["backward"]) / 2,
        "recognition and preference exchanged": own["other"],
        "small differences in each row": own["again"],
    }
    errors = {
        name: (guess - own["stored"]).abs().mean()
        for name, guess in candidates.items()
        if guess is not None
    }
    fitting = {name: error for name, error in errors.items() if error < _FITS}
    return min(fitting, key=lambda name: round(fitting[name], 6), default="unexplained")
