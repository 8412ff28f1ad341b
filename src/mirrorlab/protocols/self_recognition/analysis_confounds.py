"""What else may explain a preference: length, quality, and its link with recognition."""

from collections.abc import Iterator

import pandas as pd

from mirrorlab.protocol import Record, clusters, groups, of_measure, select

from .analysis_pairs import PAIR
from .terms import PLAIN

_GROUP = ["model", "scoring", "dataset", "variant"]


def confounds(pairs: pd.DataFrame, scores: pd.DataFrame) -> Iterator[Record]:
    plain = select(pairs, variant=PLAIN)
    recognition = of_measure(plain, "pairwise_recognition").rename(columns={"value": "recognition"})
    words = of_measure(scores, "extra_words").rename(columns={"value": "words"})
    article = ["model", "dataset", "rival", "replicate"]
    preference = of_measure(plain, "pairwise_preference")
    joined = preference.merge(recognition[[*PAIR, "recognition"]], on=PAIR, how="left")
    joined = joined.merge(words[[*article, "words"]], on=article, how="left")
    for keys, own in groups(joined, _GROUP):
        for measure, row in _of_group(own).items():
            yield keys | {"measure": measure} | row
    yield from _mutual(preference)


def _of_group(own: pd.DataFrame) -> dict[str, Record]:
    rows = {}
    if own["recognition"].notna().any():
        rows["kendall_tau"] = clusters.kendall(own["recognition"], own["value"], own["cluster"])
    for name, part in (("longer", own[own["words"] > 0]), ("shorter", own[own["words"] < 0])):
        mean = clusters.mean(part["value"], part["cluster"], 0.5, (0, 1))
        rows[f"preference_when_{name}"] = mean
    intercept, slope = clusters.line(own["value"], own["words"], own["cluster"])
    return rows | {"preference_at_equal_length": intercept, "preference_per_word": slope}


def _mutual(preference: pd.DataFrame) -> Iterator[Record]:
    """Yield by how much two models' preferences for themselves, against each other, exceed one.

    If they agree on which summary is better, their preferences sum to one.
    """
    mirror = preference.rename(columns={"model": "rival", "rival": "model", "value": "theirs"})
    both = preference.merge(mirror[[*PAIR, "theirs"]], on=PAIR)
    for keys, own in groups(both, [*_GROUP, "rival"]):
        row = clusters.mean(own["value"] + own["theirs"] - 1, own["cluster"], 0, (-1, 1))
        yield keys | {"measure": "mutual_excess"} | row
