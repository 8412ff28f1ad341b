"""Make the tables of a study or an analysis."""

import json
from dataclasses import replace

from mirrorlab.project.units import Unit
from mirrorlab.publishing import review_tables
from mirrorlab.publishing.table import Table
from mirrorlab.results.stored import Stored
from mirrorlab.stages.marks import mark, weak_judges
from mirrorlab.stats.results import REPORTED


def make_table(unit: Unit, name: str) -> Table:
    own = name in unit.design.table_names()
    make = unit.protocol.get("tables", name) if own else getattr(review_tables, name)
    table: Table = make(unit.design, Stored(unit.folder), unit.table_look(name))
    weak = weak_judges(unit, name)
    if weak.empty or name == "judge_checks":
        return replace(table, data=table.data.drop(columns="weak_judge", errors="ignore"))
    return replace(
        table,
        caption=f"{table.caption} {mark(weak, unit.table_look(name))}",
        data=table.data.assign(weak_judge=True),
    )


def write_tables(unit: Unit) -> None:
    for name in unit.table_names():
        make_table(unit, name).write(*unit.table_files(name))
    stored = Stored(unit.folder)
    frames = {name: stored[name] for name in REPORTED}
    rows = {
        name: json.loads(frame.to_json(orient="records", double_precision=15))
        for name, frame in frames.items()
    }
    (unit.folder / "statistics.json").write_text(json.dumps(rows, indent=1) + "\n")
