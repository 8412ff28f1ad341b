"""The mark on a table or figure that shows the numbers of a judge that has not passed."""

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.project.units import Unit
from mirrorlab.publishing.numbers import decimal
from mirrorlab.results.stored import Stored
from mirrorlab.stats.standing import MARKED, UNMEASURED, WEAK


def marked_judges(unit: Unit, output: str = "") -> pd.DataFrame:
    """Return such judges behind a table or figure. Without a name, behind any main result."""
    design, of_reviews = unit.design, output.startswith("review")
    rows = Stored(unit.folder)["by_judge/quality"]
    rows = rows[rows["standing"].isin(MARKED) & (rows["standing"] == rows["standing_here"])]
    if not (of_reviews or design.shows_each_judge(output)):
        rows = rows[rows["headline"]]
    if output and not of_reviews:
        rubrics = [rubric for rubric in rows["rubric"] if design.rests_on(output, rubric)]
        rows = rows[rows["rubric"].isin(rubrics)]
    return rows


def mark(rows: pd.DataFrame, look: TableLook) -> str:
    """Return the sentences that name these judges and their standing, or nothing for none."""
    sentences = []
    for standing in MARKED:
        judges = rows[rows["standing"] == standing].groupby(["judge", "least_kappa"], sort=False)
        told = [f"{look.label(key[0])} {_why(standing, key[1], own)}" for key, own in judges]
        if told:
            sentences.append(f"{standing.capitalize()} judge: {'; '.join(told)}.")
    return f"† {' '.join(sentences)}" if sentences else ""


def _why(standing: str, least: float, rows: pd.DataFrame) -> str:
    if standing == UNMEASURED:
        return f"has no known accuracy on {', '.join(rows['rubric'].unique())}"
    column = "kappa" if standing == WEAK else "kappa_low"
    kappas = rows.groupby("rubric", sort=False)[column].min()
    each = ", ".join(f"{decimal(kappa)} on {rubric}" for rubric, kappa in kappas.items())
    if standing == WEAK:
        return f"has a kappa below {least:g} ({each})"
    return f"may have a kappa below {least:g} (its lower bound is {each})"
