"""How much a contrast depends on any one of its probes."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mirrorlab.stats.contrasts import Comparison, Layout
from mirrorlab.stats.inference import Direction
from mirrorlab.stats.records import codes

_MOST_IN_TURN = 30
_MOST_TELLING = 5


def without_each(
    scores: pd.DataFrame, factor: str, pair: tuple[str, str], direction: Direction, name: str
) -> pd.DataFrame:
    """Return one contrast's estimate and p without each level of `name`, its only stratum.

    Beyond 30 levels, only the five that raise it most and the five that lower it most are left
    out, or the work would grow with the square of their number.
    """
    layout = Layout(strata=[name])
    scores = scores[scores[factor].isin(pair)]
    level, names = pd.factorize(scores[name])
    chosen = np.arange(len(names) if len(names) > 1 else 0)
    if len(names) > _MOST_IN_TURN:
        whole = Comparison.of_pairs(scores, factor, [pair], layout)
        strata, overall = whole.strata, whole.inference.estimate
        each = strata.weights * np.nan_to_num(strata.differences - overall[strata.contrast])
        of_stratum = np.zeros(len(each), dtype=int)
        of_stratum[strata.stratum] = level[whole.rows_of]
        pulls = np.bincount(of_stratum, each, len(names))
        order = np.argsort(pulls.round(12), kind="stable")
        chosen = np.sort([*order[:_MOST_TELLING], *order[-_MOST_TELLING:]])
    numbered = scores[[factor, "value"]].assign(cluster=codes(scores, ["cluster"]), **{name: level})
    numbered[factor] = numbered[factor].astype("category")
    copies = [numbered[level != index].assign(left_out=index) for index in chosen]
    if not copies:
        return pd.DataFrame()
    each_without = replace(layout, by=["left_out"])
    rows = Comparison.of_pairs(pd.concat(copies), factor, [pair], each_without).tests(direction)
    return rows.assign(left_out=names[rows["left_out"]], analysis=f"without one {name}")
