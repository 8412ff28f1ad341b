from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.pipeline.job import job
from mirrorlab.pipeline.report import write_report

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    write_report(project.unit(snakemake.wildcards.study), Path(snakemake.output[0]))
