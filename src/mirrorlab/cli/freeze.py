"""`mirrorlab freeze`: fixing a study's design before it is sampled."""

import asyncio
from pathlib import Path

from mirrorlab.cli.options import (
    ConfigFiles,
    Directory,
    Overrides,
    StudyName,
    key_values,
    named_study,
    print_lines,
)
from mirrorlab.project.loading import load_project


def freeze(
    study: StudyName,
    directory: Directory = Path(),
    configfile: ConfigFiles = None,
    config: Overrides = None,
) -> None:
    """Write a study's design and preregistration, and print its digest. It calls no model."""
    from mirrorlab.costing.freezing import freeze

    overrides = key_values(config, "--config")
    project = load_project(directory, configfile or [], overrides, to_freeze=study)
    print_lines(asyncio.run(freeze(named_study(project, study))))
