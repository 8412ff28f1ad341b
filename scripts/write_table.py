from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.pipeline.job import job
from mirrorlab.pipeline.table import make_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    make_table(project.study(snakemake.wildcards.study), snakemake.wildcards.name).write(
        *map(Path, snakemake.output)
    )
