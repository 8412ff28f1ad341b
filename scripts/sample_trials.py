from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.costing.remainder import pricing_the_rest
from mirrorlab.stages.sample import sample
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project, pricing_the_rest(project, snakemake.wildcards.study):
    sample(
        project, snakemake.wildcards.study, snakemake.resources.calls, Path(snakemake.output.trials)
    )
