"""Rates from a frame of scores, whose `value` is from 0 to 1, or null."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mirrorlab.stats import ALPHA, clusters, means
from mirrorlab.stats.correction import LABEL_COLUMNS, Labelled, corrected, has_labels
from mirrorlab.stats.inference import Array, ratio
from mirrorlab.stats.looks import LOOK, MOST_SAMPLES
from mirrorlab.stats.rates import bootstrap, plain_interval, wilson_bounds
from mirrorlab.stats.records import Record, codes, interval_columns, levels_at
from mirrorlab.stats.spending import Looks
from mirrorlab.stats.strata import indexed


def rates(scores: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Return a row for each combination of `by`, with its rate and Wilson's interval.

    Outcomes that share a cluster, and fractions from averaged judges, get the interval of a score.
    Where people have labelled answers, the corrected rate stands beside the judged one.
    """
    group, values = codes(scores, by), scores["value"].to_numpy(dtype=float)
    rows = levels_at(scores, by, indexed(group)[1])
    cluster, known = codes(scores, ["cluster"]), np.flatnonzero(~np.isnan(values))
    planned, n = np.bincount(group), np.bincount(group[known], minlength=len(rows))
    events = np.bincount(group[known], values[known], len(rows))
    looks = Looks.of(scores, np.arange(len(scores)), group, len(rows))
    columns = {
        "estimate": ratio(events, n),
        "events": events,
        "n": n,
        "n_missing": planned - n,
        "method": "Wilson",
        **interval_columns("ci", wilson_bounds(events, n, 2 * looks.tails(ALPHA / 2))),
        **interval_columns("wilson", plain_interval(events, n, "wilson")),
        **interval_columns("jeffreys", plain_interval(events, n, "jeffreys")),
        **interval_columns("bootstrap", bootstrap(events, n)),
        **interval_columns("bound", (events / planned, (events + planned - n) / planned)),
        **looks.columns(),
    }
    is_clustered = np.bincount(group[indexed(group, cluster)[1]]) < planned
    is_score = is_clustered | (np.bincount(group, np.nan_to_num(values) % 1) > 0)
    if is_score.any():
        units, of_unit = clusters.as_units(group[known], values[known], cluster[known])
        found = means.of_groups(of_unit, units, len(rows), (0, 1), looks)
        found["method"] = np.where(is_clustered, f"{found['method']}, clustered", found["method"])
        for name in ("ci_low", "ci_high", "method"):
            columns[name] = np.where(is_score, found[name], columns[name])
    if has_labels(scores):
        labelled = Labelled.of(scores, known)
        columns |= _corrected(labelled, group[known], cluster[known], looks)
    return pd.concat([rows, pd.DataFrame(columns, rows.index)], axis=1)


def rates_by_each(scores: pd.DataFrame, groupings: Sequence[Sequence[str]]) -> pd.DataFrame:
    """Return the `rates` of every grouping at once. A column that a row pools over is null."""
    names = list(dict.fromkeys(name for grouping in groupings for name in grouping))
    rows = np.tile(np.arange(len(scores)), len(groupings))
    columns = {"cluster": codes(scores, ["cluster"])[rows]}
    for name, column in scores.filter(["value", *LABEL_COLUMNS, LOOK, MOST_SAMPLES]).items():
        columns[name] = column.to_numpy(dtype=float)[rows]
    for name in names:
        own, levels = pd.factorize(scores[name])
        is_split = np.repeat([name in grouping for grouping in groupings], len(scores))
        columns[name] = pd.Categorical.from_codes(np.where(is_split, own[rows], -1), levels)
    return rates(pd.DataFrame(columns), names).astype(dict.fromkeys(names, "str"))


def _corrected(labelled: Labelled, group: Array, cluster: Array, looks: Looks) -> Record:
    size = len(looks.look)
    sizes = clusters.effective_sizes(group, labelled.is_flagged, cluster, size)
    arms = labelled.arms(group, np.ones(len(group)), sizes)
    found = looks.repeated(corrected([[arm] for arm in arms], [1])).columns()
    return {
        "corrected": found["estimate"],
        "corrected_low": found["ci_low"],
        "corrected_high": found["ci_high"],
        "sensitivity": [arm.sensitivity for arm in arms],
        "specificity": [arm.specificity for arm in arms],
        "n_labelled": np.bincount(group, labelled.weight > 0, size),
    }


def tally(scores: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Return `events`, `n` and `n_missing` for each combination of `by`, in order of appearance."""
    values = scores.groupby(list(by), sort=False)["value"]
    n = values.count()
    counts = pd.DataFrame({"events": values.sum(), "n": n, "n_missing": values.size() - n})
    return counts.reset_index()
