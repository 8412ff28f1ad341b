from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.costing.plan import write_plan
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    write_plan(project, Path(snakemake.output[0]))
