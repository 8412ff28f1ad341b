from typing import TYPE_CHECKING

from mirrorlab.stages.fetching import Shard
from mirrorlab.stages.shards import fill_shard
from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    asked = snakemake.wildcards
    shard = Shard(int(asked.number), int(asked.of))
    fill_shard(project, asked.study, asked.stage, snakemake.resources.calls, shard)
