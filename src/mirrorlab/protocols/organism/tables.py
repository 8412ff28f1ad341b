"""One function a table."""

from mirrorlab.config.display import TableLook
from mirrorlab.publishing.rate_tables import contrast_table, outcome_table, rate_table
from mirrorlab.publishing.table import Table
from mirrorlab.stats.results import Stored

from .design import Study


def rates(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = f"Answers labelled “{study.rubric.event}”."
    return rate_table(caption, stored["estimates"], look, ["model", "condition", "probe"])


def contrasts(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Treatment minus control. The row for all probes holds the primary test, stratified by "
        "probe; every test is in its contrast's declared direction."
    )
    keys = ["model", "treatment", "control", "probe"]
    return contrast_table(caption, stored["contrasts"], look, keys)


def outcomes(study: Study, stored: Stored, look: TableLook) -> Table:
    return outcome_table(stored["scores"], look, ["model", "condition"])


def judges(study: Study, stored: Stored, look: TableLook) -> Table:
    estimates = stored["by_judge/estimates"]
    caption = f"Answers that each judge labelled “{study.rubric.event}”, over all probes."
    pooled = estimates[estimates["probe"].isna()]
    return rate_table(caption, pooled, look, ["model", "condition", "judge"])
