from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.pipeline.classify import classify
from mirrorlab.pipeline.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    classify(
        project,
        snakemake.wildcards.study,
        snakemake.resources.calls,
        Path(snakemake.input.trials),
        Path(snakemake.output.labels),
    )
