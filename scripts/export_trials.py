from typing import TYPE_CHECKING

from mirrorlab.stages.export import export
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    export(project.study(snakemake.wildcards.study))
