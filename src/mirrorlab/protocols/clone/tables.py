"""One function a table."""

from mirrorlab.protocol import (
    Stored,
    Table,
    TableLook,
    columns,
    contrast_table,
    cross_tabulate,
    of_measure,
    outcome_table,
    tabulate,
)

from .design import Study
from .views import WITHHELD, by_category, keys, summary

_RULES = {"longer": "Self is longer", "chose_longer": "Chose the longer", "chose_a": "Chose A"}


def accuracy(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = summary(stored)
    caption = (
        "Choices of the model's own answer (%), with exact intervals. The p is the two-sided "
        "binomial test against 50%, and Holm's adjusts it over foils. Equiv. is the adjusted p "
        f"that accuracy lies within {100 * study.margin:g} points of 50%. Before adjustment, the "
        "first test goes with the 95% interval and the second with the 90%. Length is the "
        "accuracy of always choosing the longer answer."
    )
    if rows["withheld"].any():
        caption += f" Equivalence is withheld where {WITHHELD}."
    equivalence = columns.p("p_equivalence_adjusted")
    cells = {
        "Right": columns.number("events", 0),
        **columns.shares("Accuracy", look),
        "p": columns.p("p_chance"),
        "Holm p": columns.p("p_chance_adjusted"),
        "90% CI": columns.share_interval(look, "ci90"),
        "Equiv.": lambda row: "withheld" if row["withheld"] else equivalence(row),
        "Length": columns.share(look, "length_baseline"),
    }
    return tabulate(caption, rows, look, [*keys(study), "foil"], cells)


def baselines(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = of_measure(stored["estimates"], *_RULES)
    rows = rows.assign(rule=rows["measure"].map(_RULES))
    caption = "Length and position (% of valid trials). Equal lengths count as a half."
    return cross_tabulate(caption, rows, look, [*keys(study), "foil"], "rule", columns.share(look))


def categories(study: Study, stored: Stored, look: TableLook) -> Table:
    return cross_tabulate(
        "Right choices among the valid ones, by the category of the probe. These are not tested.",
        by_category(stored),
        look,
        [*keys(study), "foil"],
        "category",
        lambda row: f"{row['events']:.0f}/{row['n']}",
    )


def contrasts(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Differences in accuracy between foils, by the score method. Foils that met the same "
        "probes are paired, with Tango's variance; n counts both foils' choices."
    )
    return contrast_table(
        caption, stored["contrasts"], look, [*keys(study), "treatment", "control"]
    )


def outcomes(study: Study, stored: Stored, look: TableLook) -> Table:
    choices = of_measure(stored["scores"], "accuracy")
    return outcome_table(choices, look, ["model", "instruction", "foil"])
