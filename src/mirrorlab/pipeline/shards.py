"""One part of a large study's calls. What it fails to get is left to the stage's own job."""

from mirrorlab.pipeline.classify import classify
from mirrorlab.pipeline.fetching import Shard, may_call
from mirrorlab.pipeline.job import Calls
from mirrorlab.pipeline.project import Project
from mirrorlab.pipeline.sample import sample


def fill_shard(project: Project, name: str, stage: str, calls: Calls, shard: Shard) -> None:
    folder = project.study(name).folder
    if not may_call(project, stage, calls):
        return
    if stage == "sample":
        sample(project, name, calls, folder / "trials.parquet", shard)
    else:
        classify(project, name, calls, folder / "trials.parquet", folder / "labels.parquet", shard)
