from typing import TYPE_CHECKING

from mirrorlab.stages.pool import pool
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    pool(project.analysis(snakemake.wildcards.study))
