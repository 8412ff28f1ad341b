from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.stages.report import write_report
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    write_report(project.unit(snakemake.wildcards.study), Path(snakemake.output[0]))
