"""Make the tables of a study or an analysis."""

from mirrorlab.pipeline.units import Unit
from mirrorlab.publishing.table import Table
from mirrorlab.stats.results import Stored


def make_table(unit: Unit, name: str) -> Table:
    make = unit.protocol.get("tables", name)
    table: Table = make(unit.design, Stored(unit.folder), unit.table_look(name))
    return table


def write_tables(unit: Unit) -> None:
    for name in unit.design.table_names():
        make_table(unit, name).write(*unit.table_files(name))
