"""`mirrorlab freeze`: fixing a study's design before it is sampled."""

import asyncio
from pathlib import Path

from mirrorlab.cli.options import (
    ConfigFiles,
    Directory,
    Overrides,
    StudyName,
    named_study,
    print_lines,
)


def freeze(
    study: StudyName,
    directory: Directory = Path(),
    configfile: ConfigFiles = None,
    config: Overrides = None,
) -> None:
    """Write a study's design and preregistration, and print its digest. It calls no model."""
    from mirrorlab.costing.freezing import freeze

    print_lines(asyncio.run(freeze(named_study(study, directory, configfile, config))))
