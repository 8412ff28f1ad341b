# snakemake --profile profiles/slurm all; docs/clusters.md explains it.
executor: slurm
jobs: 20
latency-wait: 60
default-resources:
  mem_mb: 2000  # a job that runs local models asks for what they need
  runtime: 60
# A batch may take a day for each step of a conversation. A job that runs out of time loses nothing.
set-resources:
  sample: {runtime: 1440}
  classify: {runtime: 1440}
  shard: {runtime: 1440}
