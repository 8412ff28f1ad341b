"""What check cases and people's labels say of a study's judges, and of its estimates."""

from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing import columns
from mirrorlab.publishing.numbers import counted, decimal, percent
from mirrorlab.publishing.table import Table, cross_tabulate, tabulate
from mirrorlab.results.stored import Stored
from mirrorlab.stats.results import of_measure, select


def judge_checks(study: Any, stored: Stored, look: TableLook) -> Table:
    return quality_table(select(stored["by_judge/quality"], basis="check cases"), look)


def quality_table(rows: pd.DataFrame, look: TableLook, keys: Sequence[str] = ()) -> Table:
    caption = (
        "Each judge on the rubrics' check cases, with Wilson's intervals. The bundled cases are "
        "model-written and model-labelled. A reply that is no verdict is wrong. A score on an axis "
        "is right within one point, and its kappa has quadratic weights. † marks a weak judge."
    )

    def kappa(row: Any) -> str:
        return f"† {decimal(row['kappa'])}" if row["weak"] else decimal(row["kappa"])

    cells = {
        "n": columns.number("n", 0),
        "Accuracy (%)": columns.share(look, "accuracy"),
        "95% CI": columns.share_interval(look),
        "Hard (%)": columns.share(look, "hard_accuracy"),
        "Kappa": kappa,
        "Threshold": columns.number("least_kappa"),
    }
    return tabulate(caption, rows, look, ["judge", "rubric", *keys], cells)


def describe_checks(rows: pd.DataFrame, rubrics: Iterable[str], look: TableLook) -> list[str]:
    """Return a paragraph on the judges' check cases, from rows of by_judge/quality.parquet."""
    sentences = []
    for row in select(rows[rows["n"] > 0], basis="check cases").itertuples():
        mark = "†" if row.weak else ""
        sentences.append(
            f"On {counted(row.n, 'check case')} of {row.rubric}, {look.label(row.judge)} is right "
            f"in {percent(row.accuracy, look.digits)}% (kappa {decimal(row.kappa)}{mark})."
        )
    if not sentences:
        return []
    sentences.append(
        f"A judge whose kappa is below {rows['least_kappa'].iloc[0]:g} is weak, and † marks what "
        "rests on it."
    )
    if rest := [name for name in rubrics if name not in set(rows["rubric"][rows["n"] > 0])]:
        sentences.append(f"No judge's accuracy was measured under {', '.join(rest)}.")
    return [" ".join(sentences)]


def review(study: Any, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Each judge against the labels in data/labels/, weighted to stand for all the study's "
        "answers. An answer whose labels differ is disputed, and left out."
    )
    cells = {
        "n": columns.number("n", 0),
        "Disputed": columns.number("n_disputed", 0),
        "Agreement (%)": columns.share(look, "agreement"),
        "Kappa": columns.number("kappa"),
    }
    return tabulate(caption, stored["by_judge/review"], look, ["rubric", "judge"], cells)


def review_confusion(study: Any, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Labelled answers by the judge's verdict, and in columns by their label. A dash is none."
    )
    rows = stored["by_judge/review_confusion"]
    return cross_tabulate(
        caption, rows, look, ["rubric", "judge", "verdict"], "label", columns.number("n", 0)
    )


def corrected(study: Any, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Rates (%) as judged, and corrected for the judge's errors by Rogan and Gladen's formula, "
        "which takes those errors to be the same in every cell. A dash is a correction that the "
        "labels cannot support."
    )
    rows = of_measure(stored["estimates"], *(study.judged_rates() or study.rubrics()))
    factors = [
        name for name in (*study.factors(), *study.item_factors()) if rows[name].notna().any()
    ]
    cells = {
        "n": columns.number("n", 0),
        "Judged": columns.share(look),
        "95% CI": columns.share_interval(look),
        **columns.corrected(look),
    }
    return tabulate(caption, rows, look, ["measure", "model", *factors], cells)


def describe(stored: Stored, look: TableLook) -> str:
    """Return a paragraph on how the judges agree with the labels in data/labels/."""
    rows, estimates = stored["by_judge/review"], stored["estimates"]
    sentences = [
        f"Under {row.rubric}, {look.label(row.judge)} agrees with the labels in data/labels/ on "
        f"{percent(row.agreement, look.digits)}% of answers (kappa {decimal(row.kappa)}, from "
        f"{counted(row.n, 'label')})."
        for row in rows.itertuples()
        if row.n
    ]
    sentences += [
        f"For {row.measure}, the sensitivity is {percent(row.sensitivity, look.digits)}% and the "
        f"specificity {percent(row.specificity, look.digits)}%."
        for row in estimates.dropna(subset=["sensitivity", "specificity"])
        .drop_duplicates("measure")
        .itertuples()
    ]
    if stale := max(rows["n_unmatched"], default=0):
        sentences.append(
            f"Labels of answers that the study no longer holds are left out: {stale:,}."
        )
    return " ".join(sentences)
