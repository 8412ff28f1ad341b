from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.costing.spend import write_spend
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    write_spend(project, *map(Path, snakemake.output))
