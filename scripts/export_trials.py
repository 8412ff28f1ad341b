from typing import TYPE_CHECKING

from mirrorlab.pipeline.export import export
from mirrorlab.pipeline.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    export(project.study(snakemake.wildcards.study))
