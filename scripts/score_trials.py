from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.stages.score import score
from mirrorlab.workflow.job import job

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
