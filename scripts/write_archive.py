from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.archive.build import write_archive
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    write_archive(project, map(Path, snakemake.input.made), Path(snakemake.output[0]))
