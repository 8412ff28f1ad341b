from typing import TYPE_CHECKING

from mirrorlab.pipeline.job import job
from mirrorlab.pipeline.statistics import statistics

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    statistics(project.unit(snakemake.wildcards.study))
