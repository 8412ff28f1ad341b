"""The studies' scores, with shared responses counted once, are analysed as one study's."""

from collections.abc import Mapping

import pandas as pd

from mirrorlab.protocol import Results, Stored

from ... import analysis
from .design import Analysis


def analyse(design: Analysis, scores: pd.DataFrame, studies: Mapping[str, Stored]) -> Results:
    # Two studies may give a trial the same id, and yet different responses.
    clusters = scores["study"] + "/" + scores["cluster"]
    return analysis.analyse(design, scores.assign(cluster=clusters))
