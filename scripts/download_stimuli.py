from pathlib import Path
from typing import TYPE_CHECKING

from mirrorlab.workflow.job import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake) as project:
    study = project.study(snakemake.wildcards.study)
    for download in study.design.downloads():
        download.fetch(project.root, project.settings.offline)
    Path(snakemake.output[0]).write_text(study.downloaded(project.root))
