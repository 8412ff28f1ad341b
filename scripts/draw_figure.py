from typing import TYPE_CHECKING

from mirrorlab.stages.figure import draw_figure
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    draw_figure(project.unit(snakemake.wildcards.study), snakemake.wildcards.name)
