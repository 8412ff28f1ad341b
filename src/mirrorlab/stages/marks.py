"""The mark on a table or figure that shows a weak judge's numbers."""

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.project.units import Unit
from mirrorlab.results.stored import Stored


def weak_judges(unit: Unit, output: str = "") -> pd.DataFrame:
    """Those behind a table or figure. Without a name, those behind any headline result."""
    rows, design = Stored(unit.folder)["by_judge/quality"], unit.design
    every = not output or output.startswith("review")
    shown = rows["headline"] | (output.startswith("review") or design.shows_each_judge(output))
    concerned = [every or design.rests_on(output, rubric) for rubric in rows["rubric"]]
    return rows[rows["weak"] & shown & pd.Series(concerned, rows.index, bool)]


def mark(rows: pd.DataFrame, look: TableLook) -> str:
    """Empty if there are no `rows`."""
    judges = []
    for (judge, least), own in rows.groupby(["judge", "least_kappa"], sort=False):
        kappas = own.groupby("rubric", sort=False)["kappa"].min()
        written = kappas.map("{:z.2f}".format).str.replace("-", "−")
        each = ", ".join(f"{kappa} on {rubric}" for rubric, kappa in written.items())
        judges.append(f"{look.label(judge)} has a kappa below {least:g} ({each})")
    return f"† Weak judge: {'; '.join(judges)}." if judges else ""
