from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.pipeline.job import job
from mirrorlab.pipeline.score import score

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    score(
        project.study(snakemake.wildcards.study),
        Path(snakemake.input.trials),
        Path(snakemake.input.labels),
        Path(snakemake.output.scores),
        Path(snakemake.output.by_judge),
    )
