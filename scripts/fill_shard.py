from typing import TYPE_CHECKING

from mirrorlab.pipeline.fetching import Shard
from mirrorlab.pipeline.job import job
from mirrorlab.pipeline.shards import fill_shard

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    asked = snakemake.wildcards
    shard = Shard(int(asked.number), int(asked.of))
    fill_shard(project, asked.study, asked.stage, snakemake.resources.calls, shard)
