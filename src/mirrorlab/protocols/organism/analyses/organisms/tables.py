"""One function a table."""

from mirrorlab.protocol import (
    Stored,
    Table,
    TableLook,
    columns,
    contrast_table,
    cross_tabulate,
    percent,
    rate_table,
    tabulate,
)

from . import views
from .design import Analysis


def decisions(analysis: Analysis, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Each study's own decision. Apart says whether a treatment's bootstrap interval lies "
        "wholly above its control's on some probe."
    )
    cells = {
        "Progress": columns.text("progress"),
        "Outcome": columns.text("outcome"),
        "Status": columns.text("status"),
        "Apart": columns.yes_or_no("bootstrap_separated"),
    }
    return tabulate(caption, stored["decisions"], look, ["model", "study"], cells)


def matrix(analysis: Analysis, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Treatment minus control in percentage points, for each primary contrast. A star marks "
        "p < 0.05 in the declared direction, after Holm's adjustment over a model's cells, or for "
        "the last column over its rows. The CSV has intervals and sample sizes."
    )
    return cross_tabulate(
        caption,
        views.matrix(stored, look),
        look,
        ["model", "organism"],
        "probe",
        lambda row: percent(row["estimate"], 0, signed=True) + row["mark"],
    )


def domains(analysis: Analysis, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Domains by their difference from the control. Ranks are descriptive: neighbours are not "
        "tested against each other. Holm's family is all of a model's primary contrasts."
    )
    rows, keys = views.domains(analysis, stored), ["model", "study", "treatment"]
    return contrast_table(caption, rows, look, keys, Rank=columns.number("rank", 0))


def dose_response(analysis: Analysis, stored: Stored, look: TableLook) -> Table:
    rows, keys = views.doses(analysis, stored), ["model", "study", "condition"]
    caption = "The rate over all probes, by the number of demonstrations."
    return rate_table(caption, rows, look, keys, Exchanges=columns.text("dose"))
