"""One part of a large study's calls. What it fails to get is left to the stage's own job."""

from mirrorlab.project.project import Project
from mirrorlab.stages.classify import classify
from mirrorlab.stages.fetching import Shard, may_call
from mirrorlab.stages.sample import sample
from mirrorlab.workflow.job import Calls


def fill_shard(project: Project, name: str, stage: str, calls: Calls, shard: Shard) -> None:
    folder = project.study(name).folder
    if not may_call(project, stage, calls):
        return
    if stage == "sample":
        sample(project, name, calls, folder / "trials.parquet", shard)
    else:
        classify(project, name, calls, folder / "trials.parquet", folder / "labels.parquet", shard)
