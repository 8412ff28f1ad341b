from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.stages.names import write_names
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    write_names(project, Path(snakemake.output[0]))
