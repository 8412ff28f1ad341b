from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.pipeline.export import export
from mirrorlab.pipeline.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake):
    export(
        Path(snakemake.input.trials),
        Path(snakemake.input.labels),
        Path(snakemake.input.scores),
        Path(snakemake.output.csv),
        Path(snakemake.output.transcripts),
    )
