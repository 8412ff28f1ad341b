"""Run the protocol's analysis on the combined scores, and on each judge's."""

from itertools import combinations

import pandas as pd

from mirrorlab.pipeline.project import Study
from mirrorlab.stats.judges import agreement
from mirrorlab.stats.results import Stored


def statistics(study: Study) -> None:
    design, stored = study.design, Stored(study.folder)
    analyse = study.protocol.get("analysis", "analyse")

    def frames(scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
        return dict(analyse(design, scores).frames(list(design.factors())))

    headline = frames(stored["scores"])
    each = {
        judge: frames(scores.drop(columns="judge")) if len(design.judges) > 1 else headline
        for judge, scores in stored["by_judge/scores"].groupby("judge", sort=False)
    }
    files = headline | {"by_judge/agreement": _agreement(stored["labels"])}
    for name, frame in headline.items():
        parts = [own[name].assign(judge=judge) for judge, own in each.items()]
        files[f"by_judge/{name}"] = pd.concat(parts or [frame[:0].assign(judge="")])
    for name, frame in files.items():
        frame.to_parquet(study.folder / f"{name}.parquet", index=False)


def _agreement(labels: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for rubric, own in labels.groupby("rubric", sort=False):
        wide = own.pivot(index=["trial_id", "item"], columns="judge", values="label")
        rows += [
            {"rubric": rubric, "judge": one, "other": other} | agreement(wide[one], wide[other])
            for one, other in combinations(own["judge"].unique(), 2)
        ]
    return pd.DataFrame(rows, columns=["rubric", "judge", "other", "n", "agreement", "kappa"])
