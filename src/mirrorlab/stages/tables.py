"""Write the tables of a study or an analysis, and statistics.json."""

import json
from dataclasses import replace

from mirrorlab.project.units import Unit
from mirrorlab.publishing import review_tables
from mirrorlab.publishing.table import Table
from mirrorlab.results.files import with_folder
from mirrorlab.results.stored import Stored
from mirrorlab.stages.marks import mark, weak_judges
from mirrorlab.stages.saved_tables import save_tables
from mirrorlab.stats.results import REPORTED


def write_tables(unit: Unit) -> None:
    tables = {name: _make_table(unit, name) for name in unit.table_names()}
    for name, table in tables.items():
        table.write(*(with_folder(unit.root / path) for path in unit.table_files(name)))
    save_tables(unit, tables)
    stored = Stored(unit.folder)
    rows = {
        name: json.loads(stored[name].to_json(orient="records", double_precision=15))
        for name in REPORTED
    }
    (unit.folder / "statistics.json").write_text(json.dumps(rows, indent=1) + "\n")


def _make_table(unit: Unit, name: str) -> Table:
    """Return one of the protocol's tables, or one on the judges, marked if a judge is weak."""
    if name in unit.design.table_names():
        make = unit.protocol.hook("tables", name)
    else:
        make = getattr(review_tables, name)
    table: Table = make(unit.design, Stored(unit.folder), unit.table_look(name))
    weak = weak_judges(unit, name)
    if weak.empty or name == "judge_checks":
        return replace(table, data=table.data.drop(columns="weak_judge", errors="ignore"))
    return replace(
        table,
        caption=f"{table.caption} {mark(weak, unit.table_look(name))}",
        data=table.data.assign(weak_judge=True),
    )
