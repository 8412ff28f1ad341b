from typing import TYPE_CHECKING

from mirrorlab.stages.tables import write_tables
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    write_tables(project.unit(snakemake.params.study))
