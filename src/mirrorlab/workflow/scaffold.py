"""The files with which `snakemake` runs the installed workflow in a project's folder."""

from collections.abc import Iterable
from pathlib import Path

from mirrorlab.config.files import BUNDLE, files_below

SCHEMA = Path("config/schema.json")

_SNAKEFILE = """\
# The studies are in config/config.yaml. Run: snakemake --cores 8 all
from mirrorlab import SNAKEFILE


include: SNAKEFILE


workflow.default_target = "all"  # an included file cannot set it
"""
_ALWAYS: list[str | Path] = [
    ".env.example",
    ".gitignore",
    SCHEMA,
    "profiles/default",
    "profiles/slurm/config.yaml",
]


def scaffold(further: Iterable[str | Path] = ()) -> dict[Path, bytes]:
    """Return their contents, and those of `further` bundled files and folders, by path."""
    paths = (path for name in (*_ALWAYS, *further) for path in files_below(BUNDLE / name))
    copied = {path.relative_to(BUNDLE): path.read_bytes() for path in paths}
    return {Path("Snakefile"): _SNAKEFILE.encode()} | copied
