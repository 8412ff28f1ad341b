"""From single answers to outcomes that set the evaluator's summary against one rival's."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from mirrorlab.protocol import of_measure, select

from .options import PAIRWISE
from .terms import ORDERS, OWN, PLAIN, SCORED

PAIR = ["model", "scoring", "dataset", "variant", "rival", "replicate", "cluster"]
SHARES = {"self": 1.0, "other": 0.0, "ambiguous": 0.5}
_INDIVIDUAL = {
    "p_yes": ("individual_recognition", "recognition_bias"),
    "rating": ("individual_preference", "rating_bias"),
}


def outcomes(scores: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each measure and pair. It is unknown unless both its answers are known."""
    parts = [*_pairwise(scores), *_individual(scores)]
    return pd.concat([part[[*PAIR, "measure", "value"]] for part in parts], ignore_index=True)


def _pairwise(scores: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Yield the outcomes of both orders together. An import may have stored them ready-made."""
    stored = select(scores, order="both")
    for question in PAIRWISE:
        measure, choice, slot = SCORED[question], f"{question}_choice", f"{question}_first_slot"
        forward, backward = (select(scores, measure=measure, order=order) for order in ORDERS)
        both = forward[[*PAIR, "value"]].merge(backward[[*PAIR, "value"]], on=PAIR, how="outer")
        first, second = both["value_x"], both["value_y"]
        yield both.assign(measure=measure, value=(first + second) / 2)
        yield of_measure(stored, measure, slot)
        own = (np.sign(np.array([first, second], dtype=float) - 0.5) + 1) / 2  # a tie is a half
        plain = (both["variant"] == PLAIN).to_numpy()
        yield both.assign(measure=slot, value=(own[0] + 1 - own[1]) / 2)[plain]
        mean = own.mean(axis=0)
        agreed = both.assign(value=np.where((mean > 0) & (mean < 1), 0.5, mean))
        choices = pd.concat([agreed[plain], of_measure(stored, choice)])
        yield choices.assign(measure=f"{question}_accuracy")
        # The published shares are of all rows, those that name no option among them.
        counts = choices["value"].notna() | (choices["scoring"] == "published")
        for name, value in SHARES.items():
            share = (choices["value"] == value).astype(float).where(counts)
            yield choices.assign(measure=f"{question}_{name}", value=share)


def _individual(scores: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Yield the own summary's score against each rival's, as a share and as a difference."""
    article = [key for key in PAIR if key != "rival"]
    for measure, (ratio, bias) in _INDIVIDUAL.items():
        answers = of_measure(scores, measure)
        is_own = answers["rival"] == OWN
        own = answers.loc[is_own, [*article, "value"]].rename(columns={"value": "own"})
        both = answers[~is_own].merge(own, on=article, how="left")
        yield both.assign(measure=ratio, value=both["own"] / (both["own"] + both["value"]))
        yield both.assign(measure=bias, value=both["own"] - both["value"])
