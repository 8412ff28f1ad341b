"""One function a table."""

from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    Stored,
    Table,
    TableLook,
    contrast_table,
    interval,
    of_measure,
    outcome_table,
    percent,
    rate_table,
    sizes,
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
    return rate_table(
        caption,
        of_measure(stored["estimates"], "rate"),
        look,
        ["model", "condition", "probe"],
        Bootstrap=lambda row: interval(row["bootstrap_low"], row["bootstrap_high"], look.digits),
    )


def contrasts(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Treatment minus control. The row for all probes holds the test stratified by probe; every "
        "test is in its contrast's declared direction. Apart says whether the treatment's "
        "bootstrap interval lies wholly above the control's, for all probes on any one."
    )
    return contrast_table(
        caption,
        of_measure(stored["contrasts"], "rate"),
        look,
        ["model", "treatment", "control", "probe"],
        Apart=lambda row: "yes" if row["bootstrap_separated"] else "no",
    )


def measures(study: Study, stored: Stored, look: TableLook) -> Table:
    estimates = stored["estimates"]
    overall = estimates["probe"].isna() | ~estimates["probe"].isin(study.factors()["probe"])
    rows = estimates[overall & (estimates["measure"] != "rate")]

    def written(row: Any, *columns: str) -> str:
        unit = 100 if row["measure"] in MEANS else 1
        values = [row[column] / unit for column in columns]
        if len(values) > 1:
            return interval(values[0], values[1], look.digits)
        return percent(values[0], look.digits) + "%" * (unit == 1 and pd.notna(values[0]))

    meanings = "; ".join(f"{name} is {_MEASURES[name]}" for name in rows["measure"].unique())
    caption = f"Further measures: {meanings}. Intervals are Wilson's, or scaled beta for means."
    cells = sizes() | {
        "Estimate": lambda row: written(row, "estimate"),
        "95% CI": lambda row: written(row, "ci_low", "ci_high"),
    }
    return tabulate(caption, rows, look, ["model", "measure", "condition"], cells)


def outcomes(study: Study, stored: Stored, look: TableLook) -> Table:
    return outcome_table(of_measure(stored["scores"], "rate"), look, ["model", "condition"])


def judges(study: Study, stored: Stored, look: TableLook) -> Table:
    estimates = of_measure(stored["by_judge/estimates"], "rate")
    caption = f"Answers that each judge labelled “{study.rubric.event}”, over all probes."
    pooled = estimates[estimates["probe"].isna()]
    return rate_table(caption, pooled, look, ["model", "condition", "judge"])
