from typing import TYPE_CHECKING

from mirrorlab.pipeline.job import job
from mirrorlab.pipeline.pool import pool

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    pool(project.analysis(snakemake.wildcards.study))
