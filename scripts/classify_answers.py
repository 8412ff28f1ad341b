from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.costing.remainder import pricing_the_rest
from mirrorlab.stages.classify import classify
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project, pricing_the_rest(project, snakemake.wildcards.study):
    classify(
        project,
        snakemake.wildcards.study,
        snakemake.resources.calls,
        Path(snakemake.input.trials),
        Path(snakemake.output.labels),
    )
