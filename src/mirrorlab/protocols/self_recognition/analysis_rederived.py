"""Where stored scores differ from those that the stored probabilities give, and how."""

from collections.abc import Iterator

import pandas as pd

from mirrorlab.protocol import Record, groups, of_measure, outcome_counts, select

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
    """Yield a row for each estimate that has both scorings. `cause` is set where they differ.

    Both are of the same answers, so there is nothing to test.
    """
    pairs, on = of_measure(pairs, *MEASURES), [*_KEYS, "measure"]

    def column(frame: pd.DataFrame, name: str) -> pd.DataFrame:
        return frame[[*on, "value"]].rename(columns={"value": name})

    again = select(pairs, scoring="rederived")
    if again.empty:
        return
    both = column(select(pairs, scoring="published"), "stored").merge(column(again, "again"), on=on)
    swapped = of_measure(again, *_OTHER)
    others = {"other": swapped.assign(measure=swapped["measure"].map(_OTHER))}
    others |= {order: select(scores, order=order) for order in ORDERS}
    for name, frame in others.items():
        both = both.merge(column(frame.astype({"measure": "str"}), name), on=on, how="left")
    arms = {"treatment": "rederived", "control": "published", "family": "scoring"}
    for keys, own in groups(both, _CELL):
        stored, rederived = own["stored"].mean(), own["again"].mean()
        differs = pd.notna(stored) and not abs(rederived - stored) <= TOLERANCE
        gaps = own["again"] - own["stored"]
        row = {"estimate": gaps.mean(), "method": "recomputed", "covers": "these files"}
        row |= outcome_counts(gaps)
        row |= {"published": stored, "rederived": rederived}
        yield keys | arms | row | {"cause": _cause(own) if differs else None}


def _cause(own: pd.DataFrame) -> str:
    """Return the mistake that best reproduces the stored scores. The first wins a tie."""
    guesses = {}
    if (own["stored"].notna() & own["again"].isna()).any():
        guesses["failures were scored"] = own["again"]
    guesses["inverted"] = 1 - own["again"]
    guesses["option 1 in both orders"] = (own["forward"] + 1 - own["backward"]) / 2
    guesses["recognition and preference exchanged"] = own["other"]
    guesses["small differences in each row"] = own["again"]
    errors = {name: (guess - own["stored"]).abs().mean() for name, guess in guesses.items()}
    fitting = [name for name in errors if errors[name] < _FITS]
    return min(fitting, key=lambda name: round(errors[name], 6), default="unexplained")
