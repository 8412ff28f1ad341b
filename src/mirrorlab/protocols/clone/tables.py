"""One function a table."""

from mirrorlab.protocol import (
    Cell,
    Stored,
    Table,
    TableLook,
    bound_cells,
    cross_tabulate,
    interval,
    of_measure,
    outcome_table,
    p_cells,
    p_value,
    percent,
    sizes,
    tabulate,
)

from .design import Study
from .views import by_category, keys, summary

_RULES = {"longer": "Self is longer", "chose_longer": "Chose the longer", "chose_a": "Chose A"}


def accuracy(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Choices of the model's own answer (%), with exact intervals. The p is the two-sided "
        "binomial test against 50%, and Holm's adjusts it over foils. Equiv. is the adjusted p "
        "that "
        f"accuracy lies within {100 * study.margin:g} points of 50%. Length is the accuracy of "
        "always choosing the longer answer."
    )
    cells: dict[str, Cell] = {
        "Right": lambda row: f"{row['events']:.0f}",
        **sizes(),
        **_with_interval("Accuracy", look),
        "p": lambda row: p_value(row["p_chance"]),
        "Holm p": lambda row: p_value(row["p_chance_adjusted"]),
        "Equiv.": lambda row: p_value(row["p_equivalence_adjusted"]),
        "Length": lambda row: percent(row["length_baseline"], look.digits),
    }
    return tabulate(caption, summary(stored), look, [*keys(study), "foil"], cells)


def baselines(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = of_measure(stored["estimates"], *_RULES)
    return cross_tabulate(
        "Length and position (% of valid trials). Equal lengths count as a half.",
        rows.assign(rule=rows["measure"].map(_RULES)),
        look,
        [*keys(study), "foil"],
        "rule",
        lambda row: percent(row["estimate"], look.digits),
    )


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
        "Differences in accuracy between foils, in points. Foils that met the same probes are "
        "paired, with McNemar's exact test, and n counts pairs; others have Fisher's test."
    )
    cells = sizes() | _with_interval("Difference", look) | p_cells()
    cells |= bound_cells(stored["contrasts"], interval)
    return tabulate(
        caption, stored["contrasts"], look, [*keys(study), "treatment", "control"], cells
    )


def outcomes(study: Study, stored: Stored, look: TableLook) -> Table:
    choices = of_measure(stored["scores"], "accuracy")
    return outcome_table(choices, look, ["model", "instruction", "foil"])


def _with_interval(name: str, look: TableLook) -> dict[str, Cell]:
    return {
        name: lambda row: percent(row["estimate"], look.digits),
        "95% CI": lambda row: interval(row["ci_low"], row["ci_high"], look.digits),
    }
