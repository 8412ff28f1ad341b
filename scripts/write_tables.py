from typing import TYPE_CHECKING

from mirrorlab.pipeline.job import job
from mirrorlab.pipeline.table import write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    write_tables(project.unit(snakemake.params.study))
