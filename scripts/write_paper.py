from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.stages.paper import write_paper
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    write_paper(project, Path(snakemake.output.pdf))
