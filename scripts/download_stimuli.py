from typing import TYPE_CHECKING

from mirrorlab.pipeline.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    for download in project.study(snakemake.wildcards.study).design.downloads():
        download.fetch(project.root, project.settings.offline)
