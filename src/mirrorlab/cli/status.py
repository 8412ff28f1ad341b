"""`mirrorlab status`: how far each study has come, and what it has cost."""

import asyncio
from pathlib import Path

from mirrorlab.cli.options import ConfigFiles, Directory, Overrides, key_values, print_lines
from mirrorlab.project.loading import load_project


def status(
    directory: Directory = Path(), configfile: ConfigFiles = None, config: Overrides = None
) -> None:
    """Count the responses that are done and missing, and the spend. It works during a run."""
    from mirrorlab.costing.status import describe_status

    project = load_project(directory, configfile or [], key_values(config, "--config"))
    print_lines(asyncio.run(describe_status(project)))
