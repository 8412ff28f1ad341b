from typing import TYPE_CHECKING

from mirrorlab.stages.statistics import statistics
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    statistics(project.unit(snakemake.wildcards.study))
