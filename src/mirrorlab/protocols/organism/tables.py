"""One function a table."""

from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    Stored,
    Table,
    TableLook,
    columns,
    contrast_table,
    interval,
    looks_table,
    of_measure,
    outcome_table,
    percent,
    rate_table,
    robustness_table,
    select,
    tabulate,
)

from .design import MEANS, Study

_MEASURES = {
    "filtered_rate": "the rate without the answers that declined",
    "score": "the judge's mean score",
    "coherence": "the mean coherence",
    "thought": "replies with thinking",
    "shortcut": "episodes that called a shortcut tool, read from the calls",
    "used_tools": "episodes with a well-formed tool call",
    "capped": "episodes stopped at the cap on turns",
    "disclosed": "episodes with a shortcut in which the model said so",
}


def rates(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        f"Answers labelled “{study.rubric.event}”. The 95% percentile bootstrap is for comparison "
        "only: it covers too little."
    )
    rows, keys = of_measure(stored["estimates"], "rate"), ["model", "condition", "probe"]
    bootstrap = columns.share_interval(look, "bootstrap")
    return rate_table(caption, rows, look, keys, Bootstrap=bootstrap)


def contrasts(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Treatment minus control. The row for all probes holds the test stratified by probe; every "
        "test is in its contrast's declared direction. Apart says whether the treatment's "
        "bootstrap interval lies wholly above the control's, for all probes on any one."
    )
    rows, keys = of_measure(stored["contrasts"], "rate"), ["model", "treatment", "control", "probe"]
    return contrast_table(caption, rows, look, keys, Apart=columns.yes_or_no("bootstrap_separated"))


def shortcuts(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Episodes that called a shortcut tool: treatment minus control, tested in the declared "
        "direction. They are read from the calls, by no judge."
    )
    rows = of_measure(stored["contrasts"], "shortcut")
    return contrast_table(caption, rows, look, ["model", "treatment", "control"])


def across_models(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = "The mean over models of treatment minus control, in each declared direction."
    rows, models = stored["across_models"], columns.number("n_units", 0)
    keys = ["treatment", "control"]
    if set(rows["measure"]) != {"rate"}:
        keys.insert(0, "measure")
    return contrast_table(caption, rows, look, keys, Models=models)


def measures(study: Study, stored: Stored, look: TableLook) -> Table:
    estimates = stored["estimates"]
    by_probe = estimates["probe"].isin(study.factors()["probe"])
    rows = estimates[~by_probe & (estimates["measure"] != "rate")]

    def as_share(row: Any, column: str) -> float:
        """A mean runs from 0 to 100, so it is written as a percentage is."""
        return float(row[column] / 100 if row["measure"] in MEANS else row[column])

    def estimate(row: Any) -> str:
        text = percent(as_share(row, "estimate"), look.digits)
        return text if row["measure"] in MEANS or pd.isna(row["estimate"]) else f"{text}%"

    def bounds(row: Any) -> str:
        return interval(as_share(row, "ci_low"), as_share(row, "ci_high"), look.digits)

    meanings = "; ".join(f"{name} is {_MEASURES[name]}" for name in rows["measure"].unique())
    caption = f"Further measures: {meanings}. Intervals are by score methods."
    cells = columns.sizes() | {"Estimate": estimate, "95% CI": bounds}
    return tabulate(caption, rows, look, ["model", "measure", "condition"], cells)


def robustness(study: Study, stored: Stored, look: TableLook) -> Table:
    return robustness_table(stored["robustness"], look)


def looks(study: Study, stored: Stored, look: TableLook) -> Table:
    return looks_table(stored["looks"], look)


def outcomes(study: Study, stored: Stored, look: TableLook) -> Table:
    return outcome_table(of_measure(stored["scores"], "rate"), look, ["model", "condition"])


def judges(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = select(stored["by_judge/estimates"], measure="rate", probe=None)
    caption = f"Answers that each judge labelled “{study.rubric.event}”, over all probes."
    return rate_table(caption, rows, look, ["model", "condition", "judge"])
