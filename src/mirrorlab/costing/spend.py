"""What the responses behind each study cost."""

from pathlib import Path

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.project.project import Project
from mirrorlab.publishing.numbers import dollars
from mirrorlab.publishing.table import Cell, Table, tabulate
from mirrorlab.results.parquet import read_calls

_SUMS = {
    "responses": "Responses",
    "shared": "Shared",
    "input_tokens": "Tokens in",
    "cache_read_tokens": "Of those, cached",
    "output_tokens": "Tokens out",
}


def write_spend(project: Project, parquet: Path, *files: Path) -> None:
    rows = spend(project)
    rows.to_parquet(parquet, index=False)
    spend_table(project, rows).write(*files)


def spend(project: Project) -> pd.DataFrame:
    """A row for each study and model."""
    amounts, parts = [*list(_SUMS)[2:], "cost_usd"], []
    for study in project.studies:
        files = [study.folder / f"{name}.parquet" for name in ("trials", "labels", "checks")]
        calls = read_calls(
            files[1:] if study.design.imported else files, ["model", "key", "model_id", *amounts]
        )
        stored = calls["model_id"].notna() & calls["model"].isin(project.settings.models)
        parts.append(calls[stored].drop_duplicates(["model", "key"]).assign(study=study.name))
    calls = pd.concat(parts, ignore_index=True)
    shared = calls.duplicated(["model", "key"])
    calls = calls.assign(responses=1, shared=shared.astype(int), **calls[amounts].mask(shared, 0))
    return calls.groupby(["study", "model"], sort=False)[[*_SUMS, "cost_usd"]].sum().reset_index()


def spend_table(project: Project, rows: pd.DataFrame) -> Table:
    def count(name: str) -> Cell:
        return lambda row: f"{row[name]:,}"

    caption = (
        f"What the responses behind these results cost: {dollars(rows['cost_usd'].sum())} in all. "
        "One that an earlier study shares is charged to that study."
    )
    cells = {head: count(name) for name, head in _SUMS.items()}
    cells["Cost"] = lambda row: dollars(row["cost_usd"])
    look = TableLook(labels=project.settings.display.labels)
    return tabulate(caption, rows, look, ["study", "model"], cells)
