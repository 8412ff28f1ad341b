"""Put the scores of an analysis's studies together."""

import pandas as pd

from mirrorlab.project.units import Analysis


def pool(analysis: Analysis) -> None:
    """An outcome of responses that two studies share is kept once, under the first of them."""
    for name, extra in (("scores", []), ("by_judge/scores", ["judge"])):
        parts = []
        for study in analysis.members:
            own = pd.read_parquet(study.folder / f"{name}.parquet")
            # The number of an imported trial depends on what else its study imports.
            parts.append(
                own.assign(study=study.name, which="" if study.design.imported else own["trial_id"])
            )
        same = ["which", "responses", "item", "measure", *extra]
        scores = pd.concat(parts).drop_duplicates(same).drop(columns="which")
        scores.to_parquet(analysis.folder / f"{name}.parquet", index=False)
