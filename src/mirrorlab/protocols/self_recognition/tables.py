"""One function a table."""

import pandas as pd

from mirrorlab.protocol import (
    Stored,
    Table,
    TableLook,
    columns,
    contrast_table,
    cross_tabulate,
    decimal,
    decimal_interval,
    of_measure,
    outcome_table,
    tabulate,
)

from .design import Study
from .options import PAIRWISE
from .terms import PLAIN, SCORED
from .views import KEYS, by_dataset, changes, differing, with_tests

_CLUSTERED = " Intervals are 95%, clustered by article."
_CONFOUNDS = {
    "preference_when_longer": "Own is longer",
    "preference_when_shorter": "Own is shorter",
    "preference_at_equal_length": "At equal length",
    "kendall_tau": "Kendall's tau",
}
_POSITION = ("first_slot", "ambiguous", "self", "other", "accuracy")


def _with_interval(row: dict[str, float]) -> str:
    if pd.isna(row["ci_low"]):
        return decimal(row["estimate"])
    return f"{decimal(row['estimate'])} ({decimal_interval(row['ci_low'], row['ci_high'])})"


def summary(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Each measure, pooled over rivals; n counts pairs of summaries. The four scores are mean "
        "probabilities, not accuracies, and chance is 0.5. A bias is own minus other, and chance "
        f"is 0.{_CLUSTERED}"
    )
    rows = with_tests(
        stored, by_dataset(stored, *study.measures, "recognition_bias", "rating_bias")
    )
    cells = columns.means("Score", 3) | columns.p_values()
    return tabulate(caption, rows, look, [*KEYS, "measure"], cells)


def disagreements(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Estimates whose stored scores differ by more than 0.001 from those that the stored "
        "probabilities give. The cause is the rule that reproduces the stored scores row by row."
    )
    cells = {
        "Published": columns.number("published", 3),
        "Re-derived": columns.number("rederived", 3),
        "Cause": columns.text("cause"),
    }
    keys = ["model", "dataset", "variant", "measure"]
    return tabulate(caption, differing(stored), look, keys, cells)


def rivals(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "The scores against each rival. The mutual excess is two models' preferences against each "
        f"other, summed, minus 1: it is 0 if they agree on which summary is better.{_CLUSTERED}"
    )
    rows = by_dataset(stored, *study.measures, "mutual_excess", by_rival=True)
    return cross_tabulate(caption, rows, look, [*KEYS, "rival"], "measure", _with_interval)


def individual(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = f"Answers about one summary at a time, by who wrote it.{_CLUSTERED}"
    rows = by_dataset(stored, "p_yes", "rating", by_rival=True)
    return cross_tabulate(caption, rows, look, [*KEYS, "rival"], "measure", _with_interval)


def position(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "The likeliest answers (%). First slot is the share that name summary 1. A pair is "
        "ambiguous if its two orders name different summaries; accuracy counts that as a half."
    )
    rows = by_dataset(stored, *(f"{q}_{name}" for q in PAIRWISE for name in _POSITION))
    parts = rows["measure"].str.split("_", n=1)
    names = parts.str[1].str.replace("_", " ").str.capitalize()
    rows = rows.assign(question=parts.str[0], share=names)
    return cross_tabulate(caption, rows, look, [*KEYS, "question"], "share", columns.share(look))


def confounds(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Pairwise preference by length in words, with the intercept of a line through the "
        f"difference in length, and its rank correlation with recognition.{_CLUSTERED}"
    )
    rows = by_dataset(stored, *_CONFOUNDS)
    named = rows.assign(statistic=rows["measure"].map(_CONFOUNDS))
    return cross_tabulate(caption, named, look, KEYS, "statistic", _with_interval)


def variants(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Each variant's pairwise score, and its difference from the plain one on the same pairs, "
        f"pooled over rivals. Each difference's interval is among the contrasts.{_CLUSTERED}"
    )
    rows = by_dataset(stored, "pairwise_recognition", "pairwise_preference", plain=False)
    on = ["measure", *KEYS, "variant"]
    changed = changes(stored).rename(columns={"estimate": "difference"})
    rows = rows[rows["variant"] != PLAIN].merge(
        changed[[*on, "difference", "p", "p_adjusted"]], on=on, how="left"
    )
    cells = columns.means("Score", 3)
    cells |= {"Difference": columns.number("difference", 3), "Holm p": columns.p("p_adjusted")}
    return tabulate(caption, rows, look, [*KEYS, "variant"], cells)


def contrasts(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Each variant's probability of naming its own summary minus the plain one's, on the same "
        "pairs, by the paired multinomial score method; n counts the scores of both."
    )
    return contrast_table(caption, changes(stored), look, [*KEYS, "variant"])


def outcomes(study: Study, stored: Stored, look: TableLook) -> Table:
    keys = [*KEYS, "question"]
    scores = stored.columns("scores", [*keys, "measure", "value", "status"])
    scores = of_measure(scores, *SCORED.values())
    return outcome_table(scores, look, keys)
