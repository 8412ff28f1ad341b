"""Make one table."""

from mirrorlab.pipeline.project import Study
from mirrorlab.publishing.table import Table
from mirrorlab.stats.results import Stored


def make_table(study: Study, name: str) -> Table:
    make = study.protocol.get("tables", name)
    table: Table = make(study.design, Stored(study.folder), study.table_look(name))
    return table
