"""Put the scores of an analysis's studies together."""

import pandas as pd

from mirrorlab.pipeline.units import Analysis


def pool(analysis: Analysis) -> None:
    """An outcome of responses that two studies share is kept once, under the first of them."""
    for name, extra in (("scores", []), ("by_judge/scores", ["judge"])):
        parts = [
            pd.read_parquet(study.folder / f"{name}.parquet").assign(study=study.name)
            for study in analysis.members
        ]
        same = ["trial_id", "responses", "item", "measure", *extra]
        scores = pd.concat(parts).drop_duplicates(same)
        scores.to_parquet(analysis.folder / f"{name}.parquet", index=False)
