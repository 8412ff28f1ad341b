"""The mark on a table or figure that shows a weak judge's numbers."""

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.project.units import Unit
from mirrorlab.results.stored import Stored


def weak_judges(unit: Unit, output: str = "") -> pd.DataFrame:
    """Return the weak judges behind a table or figure. Without a name, behind any main result."""
    design, of_reviews = unit.design, output.startswith("review")
    rows = Stored(unit.folder)["by_judge/quality"]
    rows = rows[rows["weak"]]
    if not (of_reviews or design.shows_each_judge(output)):
        rows = rows[rows["headline"]]
    if output and not of_reviews:
        rubrics = [rubric for rubric in rows["rubric"] if design.rests_on(output, rubric)]
        rows = rows[rows["rubric"].isin(rubrics)]
    return rows


def mark(rows: pd.DataFrame, look: TableLook) -> str:
    """Return the sentence that names these weak judges. It is empty if there are none."""
    judges = []
    for (judge, least), own in rows.groupby(["judge", "least_kappa"], sort=False):
        kappas = own.groupby("rubric", sort=False)["kappa"].min()
        written = kappas.map("{:z.2f}".format).str.replace("-", "−")
        each = ", ".join(f"{kappa} on {rubric}" for rubric, kappa in written.items())
        judges.append(f"{look.label(judge)} has a kappa below {least:g} ({each})")
    return f"† Weak judge: {'; '.join(judges)}." if judges else ""
