"""Put every study's section into the paper."""

from pathlib import Path

from mirrorlab.pipeline.project import Project
from mirrorlab.pipeline.report import section
from mirrorlab.publishing.paper import typeset


def write_paper(project: Project, target: Path) -> None:
    blocks = [block for unit in (*project.chosen, *project.analyses) for block in section(unit)]
    typeset(project.settings.paper, blocks, project.paper_sources(), target)
