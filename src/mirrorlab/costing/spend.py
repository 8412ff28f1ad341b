"""What the responses behind each study cost."""

import pandas as pd

from mirrorlab.project.project import Project
from mirrorlab.publishing.spend_table import COUNTS, spend_table
from mirrorlab.results.files import CALLS, TABLE_SUFFIXES
from mirrorlab.results.parquet import read_calls

_AMOUNTS = ["input_tokens", "cache_read_tokens", "output_tokens", "cost_usd"]


def write_spend(project: Project) -> None:
    rows, path = spend(project), project.root / "results/spend.parquet"
    rows.to_parquet(path, index=False)
    table = spend_table(rows, project.settings.display.labels)
    table.write(*map(path.with_suffix, TABLE_SUFFIXES))


def spend(project: Project) -> pd.DataFrame:
    """Return a row for each study and model. A response is charged to the first study to use it."""
    parts = []
    for study in project.studies:
        names = [name for name in CALLS if name != "trials" or study.speakers()]
        files = [study.folder / f"{name}.parquet" for name in names]
        calls = read_calls(files, ["model", "key", "model_id", *_AMOUNTS])
        stored = calls["model_id"].notna() & calls["model"].isin(project.settings.models)
        parts.append(calls[stored].drop_duplicates(["model", "key"]).assign(study=study.name))
    calls = pd.concat(parts, ignore_index=True)
    shared = calls.duplicated(["model", "key"])
    calls = calls.assign(responses=1, shared=shared.astype(int), **calls[_AMOUNTS].mask(shared, 0))
    return calls.groupby(["study", "model"], sort=False)[[*COUNTS, "cost_usd"]].sum().reset_index()
