"""One function a table."""

from dataclasses import replace
from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    UNKNOWN,
    Cell,
    Stored,
    Table,
    TableLook,
    columns,
    contrast_table,
    cross_tabulate,
    of_measure,
    outcome_table,
    rate_table,
    relabelled,
    tabulate,
)

from . import views
from .design import Study
from .scale import AS_PUBLISHED, CAVEAT, LEVELS, MEASURED, level_of


def totals(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = _with_level(views.headline(study, stored, look, "total"))
    ranked = rows["estimate"].where(rows["provenance"].isin(MEASURED))
    rows = rows.assign(rank=ranked.rank(ascending=False, method="min"))
    cells = _total_and_level(look) | {"Rank": columns.number("rank", 0)}
    caption = (
        f"Mean total out of 9 {_under(study, look)}, with a multinomial score interval over "
        "conversations, and the level of that mean. Scripted, reconstructed and disputed systems "
        "are not ranked."
    )
    rows = rows.sort_values("rank", kind="stable")
    return _cautioned(tabulate(caption, rows, look, ["system"], cells))


def levels(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = views.headline(study, stored, look, *LEVELS).rename(columns={"measure": "level"})
    caption = f"The share of conversations in each level, {_under(study, look)}."
    return _cautioned(rate_table(caption, rows, look, ["system", "level"]))


def prompts(study: Study, stored: Stored, look: TableLook) -> Table:
    keys, words = ["system", "prompt"], views.headline(study, stored, look, "words")
    rows = views.headline(study, stored, look, "score")
    rows = rows.merge(words[keys].assign(words=words["estimate"]), on=keys)
    caption = f"Mean score out of 3 and mean length of each answer, {_under(study, look)}."
    cells = columns.means("Score") | {"Words": columns.number("words", 0)}
    return tabulate(caption, rows, look, keys, cells)


def stability(study: Study, stored: Stored, look: TableLook) -> Table:
    estimates, keys = stored["estimates"], ["model", "provenance", "wording"]
    rows = of_measure(estimates, "retest_gap")[[*keys, "n", "n_missing"]]
    for name in ("same_total", "same_level", "retest_gap"):
        own = of_measure(estimates, name)
        rows = rows.merge(own[keys].assign(**{name: own["estimate"]}), on=keys)
    cells = columns.sizes() | {
        "Same total (%)": columns.share(look, "same_total"),
        "Same level (%)": columns.share(look, "same_level"),
        "Mean gap": columns.number("retest_gap"),
    }
    caption = (
        "Retest stability, over all pairs of a model's conversations with the same wording and "
        "baseline. The gap is the distance between their totals; n counts conversations."
    )
    return tabulate(caption, views.named(rows, look), look, ["system", "wording"], cells)


def conditions(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = _with_level(views.named(of_measure(stored["estimates"], "total"), look))
    keys = ["system", *(name for name, own in study.factors().items() if len(own) > 1)]
    cells = _total_and_level(look)
    return _cautioned(tabulate("Mean total under each condition.", rows, look, keys, cells))


def contrasts(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        "Differences in mean total, stratified by the other factors, by the multinomial score "
        "method. Holm's adjustment is for each model and factor. Baselines and occasions are "
        f"compared {_under(study, look)}."
    )
    rows = views.named(stored["contrasts"], look)
    keys = ["system", "factor", "treatment", "control"]
    return contrast_table(caption, rows, look, keys, points=False)


def versions(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = of_measure(stored["across_models"], "total")
    rows = rows.rename(columns={"treatment": "version", "control": "predecessor"})
    caption = (
        f"Each version's mean total minus its predecessor's, {_under(study, look)} and like "
        "conditions, by the multinomial score method. Holm's adjustment is for each family."
    )
    return contrast_table(caption, rows, look, ["family", "version", "predecessor"], points=False)


def by_rater(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = views.by_level_of(study, of_measure(stored["by_judge/estimates"], "total"))
    rows = _with_level(views.named(rows, look))
    rows = rows.assign(rater=[views.rater(name, look) for name in rows["judge"]])
    caption = f"Mean total by each judge or rater alone, {_under(study, look)}."
    cells = _total_and_level(look)
    return _cautioned(tabulate(caption, rows, look, ["system", "rater"], cells))


def agreement(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = stored["by_judge/agreement"].drop(columns="confusion")
    rows = rows.rename(columns={"rubric": "prompt"})
    cells = {
        "n": columns.number("n", 0),
        "Agreement": columns.number("agreement", 3),
        "Kappa": columns.number("kappa", 3),
        "Linear": columns.number("kappa_linear", 3),
        "Quadratic": columns.number("kappa_quadratic", 3),
        "Alpha": columns.number("alpha", 3),
    }
    caption = (
        "Agreement on the answers that both rated, without scripted controls: the raw share, "
        "Cohen's kappa (plain and weighted) and Krippendorff's ordinal alpha. Kappa and alpha are "
        "undefined where every rating is the same. They are given for each prompt, since over all "
        "prompts they would credit agreement on which prompt scores higher."
    )
    if (rows["prompt"] == AS_PUBLISHED).any():
        caption += " The release pooled its raters' kappa, and one row repeats that to compare."
    labels = {name: views.rater(name, look) for name in study.labellers()}
    return tabulate(caption, rows, relabelled(look, labels), ["judge", "other", "prompt"], cells)


def confusion(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = "Answers by the first rater's score (rows) and the second's (columns)."
    cells, keys = views.confusions(stored, look), ["pair", "first_score"]
    return cross_tabulate(caption, cells, look, keys, "second_score", columns.number("count", 0))


def outcomes(study: Study, stored: Stored, look: TableLook) -> Table:
    scores = views.named(of_measure(stored["scores"], "total"), look)
    return outcome_table(scores, look, ["system", "wording"])


def _under(study: Study, look: TableLook) -> str:
    return f"under the wording “{look.label(study.wordings[0])}”"


def _with_level(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(level=rows["estimate"].map(level_of, na_action="ignore"))


def _total_and_level(look: TableLook) -> dict[str, Cell]:
    def level(row: Any) -> str:
        return UNKNOWN if pd.isna(row["level"]) else look.label(row["level"])

    return columns.means("Total") | {"Level": level}


def _cautioned(table: Table) -> Table:
    """A CSV has no caption, so there the caveat stands in every row."""
    return replace(
        table, caption=f"{table.caption} {CAVEAT}", data=table.data.assign(caveat=CAVEAT)
    )
