"""List every result under the name by which prose cites it."""

from pathlib import Path

import pandas as pd

from mirrorlab.project.project import Project
from mirrorlab.publishing.escaping import write_csv
from mirrorlab.publishing.named_numbers import named
from mirrorlab.results.stored import Stored


def named_results(project: Project) -> pd.DataFrame:
    return pd.concat(
        named(one.name, Stored(one.folder), [*one.design.factors(), *one.design.item_factors()])
        for one in project.units
    )


def write_names(project: Project, path: Path) -> None:
    write_csv(named_results(project), path)
