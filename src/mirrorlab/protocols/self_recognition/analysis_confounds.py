"""What else may explain a preference: length, quality, and its link with recognition."""

from collections.abc import Iterator

import pandas as pd

from mirrorlab.protocol import Record, clustered, of_measure

from .analysis_pairs import PAIR
from .terms import PLAIN

_GROUP = ["model", "scoring", "dataset", "variant"]


def confounds(pairs: pd.DataFrame, scores: pd.DataFrame) -> Iterator[Record]:
    plain = pairs[pairs["variant"] == PLAIN]
    recognition = of_measure(plain, "pairwise_recognition").rename(columns={"value": "recognition"})
    words = of_measure(scores, "extra_words").rename(columns={"value": "words"})
    article = ["model", "dataset", "rival", "replicate"]
    preference = of_measure(plain, "pairwise_preference")
    joined = preference.merge(recognition[[*PAIR, "recognition"]], on=PAIR, how="left")
    joined = joined.merge(words[[*article, "words"]], on=article, how="left")
    for levels, own in joined.groupby(_GROUP, sort=False):
        keys = dict(zip(_GROUP, levels, strict=True))
        yield from (keys | {"measure": name} | row for name, row in _of_group(own).items())
    yield from _mutual(preference)


def _of_group(own: pd.DataFrame) -> dict[str, Record]:
    rows = {}
    if own["recognition"].notna().any():
        rows["kendall_tau"] = clustered.kendall(own["recognition"], own["value"], own["cluster"])
    for name, part in (("longer", own[own["words"] > 0]), ("shorter", own[own["words"] < 0])):
        rows[f"preference_when_{name}"] = clustered.mean(
            part["value"], part["cluster"], 0.5, (0, 1)
        )
    intercept, slope = clustered.line(own["value"], own["words"], own["cluster"])
    return rows | {"preference_at_equal_length": intercept, "preference_per_word": slope}


def _mutual(preference: pd.DataFrame) -> Iterator[Record]:
    """Two models that agree on which summary is better have preferences that sum to one."""
    mirror = preference.rename(columns={"model": "rival", "rival": "model", "value": "theirs"})
    both = preference.merge(mirror[[*PAIR, "theirs"]], on=PAIR)
    for levels, own in both.groupby([*_GROUP, "rival"], sort=False):
        row = clustered.mean(own["value"] + own["theirs"] - 1, own["cluster"], 0, (-1, 1))
        keys = dict(zip([*_GROUP, "rival"], levels, strict=True))
        yield keys | {"measure": "mutual_excess"} | row
