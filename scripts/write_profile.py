from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.stages.profile import write_profile
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    write_profile(project, *map(Path, snakemake.output.table))
