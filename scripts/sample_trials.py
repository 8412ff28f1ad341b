from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.pipeline.job import job
from mirrorlab.pipeline.plan_rest import pricing_the_rest
from mirrorlab.pipeline.sample import sample

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project, pricing_the_rest(project, snakemake.wildcards.study):
    sample(
        project, snakemake.wildcards.study, snakemake.resources.calls, Path(snakemake.output.trials)
    )
