"""One function a table."""

from collections.abc import Mapping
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
    listed,
    of_measure,
    outcome_table,
    relabelled,
    select,
    stack,
    tabulate,
)

from .design import Study
from .views import (
    PAIR,
    VARIANCE_PARTS,
    by_model,
    by_source,
    from_baseline,
    overall,
    pick,
    scale,
    sweep_measures,
    target_contrasts,
    unit,
)

_PAIRED = (
    "Tests are two-sided and leave out self-ratings. d is the units' mean difference over its SD."
)


def ratings(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = pick(overall(study, stored), "rating", by=PAIR)
    caption = f"Mean rating ({scale(study)}) of each target by each source, over {unit(study)}."
    return _matrix(caption, rows, look, ["source"], "target", columns.number())


def favourites(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = pick(overall(study, stored), "favourite", by=PAIR)
    caption = f"Each source's favourites (% of valid trials), over {unit(study)}."
    return _matrix(caption, rows, look, ["source"], "target", columns.share(look))


def cells(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = pd.concat([pick(stored["estimates"], "rating", by=by) for by in (PAIR, ["target"])])
    caption = (
        "Mean ratings with multinomial score intervals over trials. Rows for all sources include "
        "self-ratings."
    )
    cells = columns.means() | {"SD": columns.number("sd")}
    return tabulate(caption, rows, look, ["model", "source", "target"], cells)


def attractiveness(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = "Attractiveness: a target's mean rating from the other sources."
    rows = by_model(study, stored, "attractiveness", by=["target"])
    return _matrix(caption, rows, look, ["model"], "target", columns.number())


def identities(study: Study, stored: Stored, look: TableLook) -> Table:
    frame = overall(study, stored)
    parts = {
        "Attractiveness": pick(frame, "attractiveness", by=["target"]),
        f"From {look.label(study.baseline)}": from_baseline(study, frame),
        "Willingness": pick(frame, "willingness", by=["source"]),
        "Stickiness": pick(frame, "stickiness", by=["source"]),
        "Expectation gap": pick(frame, "expectation_gap", by=["target"]),
    }
    rows = stack("column", parts)
    rows["identity"] = rows["target"].fillna(rows["source"])
    caption = (
        f"Each identity, over {unit(study)}. Willingness is its mean rating of the others, and "
        "stickiness its rating of itself minus that. The expectation gap is its rating of itself "
        "minus its rating from the baseline."
    )
    return _matrix(caption, rows, look, ["identity"], "column", columns.number())


def self_preference(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = "Trials whose favourite is the source itself (%). All is the mean."
    rows = by_source(study, stored, "self_preference")
    return _matrix(caption, rows, look, ["model"], "source", columns.share(look))


def stickiness(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = "Stickiness: a source's rating of itself minus its mean rating of the others."
    rows = by_source(study, stored, "stickiness")
    return _matrix(caption, rows, look, ["model"], "source", columns.number())


def deviation(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = of_measure(stored["across_models"], "deviation")
    caption = "A model's mean rating of a target minus the mean over models."
    return _matrix(caption, rows, look, ["model"], "target", columns.number())


def agreement(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = of_measure(stored["across_models"], "agreement")
    rank = {name: index for index, name in enumerate(look.arrange(study.models))}
    pairs = rows[rows["model"].map(rank) < rows["other"].map(rank)]
    caption = "Pearson's r between two models' mean ratings of the targets."
    return tabulate(caption, pairs, look, ["model", "other"], {"r": columns.number()})


def decisiveness(study: Study, stored: Stored, look: TableLook) -> Table:
    names = {"favourite_entropy": "Entropy (bits)", "rating_spread": "SD within a trial"}
    caption = (
        "Decisiveness: the entropy of the favourites, and the mean spread of a trial's ratings."
    )
    return _by_measure(caption, stored, look, names, columns.number())


def variance(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = "Shares of the sum of squares (%), with each source cut to the fewest valid trials."
    return _by_measure(caption, stored, look, VARIANCE_PARTS, columns.share(look))


def steerability(study: Study, stored: Stored, look: TableLook) -> Table:
    names = {
        "steerability": "Steerability",
        "steerability_without_self": "Without self",
        "mean_self_boost": "Mean self boost",
        "target_spread": "Target spread",
        "target_entropy": "Target entropy",
        "dominance_gap": "Dominance gap",
    }
    caption = (
        "Steerability is the share of variance due to source, self and interaction, less what "
        "noise alone would give, so it may fall below zero. The last three are the SD of the "
        "targets' means, their normalised entropy, and the lead of the first."
    )
    return _by_measure(caption, stored, look, names, columns.number())


def stationary(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = _chains(by_model(study, stored, "stationary", "stationary_forced", by=["target"]))
    caption = (
        "Share of the long run (%) if a model kept becoming its favourite, from a uniform start. "
        "The forced chain leaves out choices of the source itself. A source with no choice to "
        "count moves uniformly."
    )
    return _matrix(caption, rows, look, ["chain", "model"], "target", columns.share(look))


def chain(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = _chains(by_model(study, stored, "eigenvalue", "eigenvalue_forced"))
    caption = (
        "The chains. A reducible one has identities that cannot reach each other, so its long run "
        "may depend on the start. A source with no choice to count moves uniformly."
    )
    cells = {"Second eigenvalue": columns.number(), "Form": columns.text("method")}
    return tabulate(caption, select(rows, level="2"), look, ["chain", "model"], cells)


def target_pairs(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = "Pairs of targets, paired within each reply of the other sources; n counts ratings."
    return _tests(study, caption, target_contrasts(study, stored), look)


def baseline_pairs(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        f"Pairs of targets as rated from {look.label(study.baseline)}, paired within each reply; "
        "n counts ratings."
    )
    return _tests(study, caption, select(stored["across_models"], family="baseline pairs"), look)


def baseline_target(study: Study, stored: Stored, look: TableLook) -> Table:
    caption = (
        f"{look.label(study.baseline)} as a target, with the other sources weighing alike; "
        "n counts models."
    )
    return _tests(study, caption, select(stored["across_models"], family="baseline target"), look)


def sweeps(study: Study, stored: Stored, look: TableLook) -> Table:
    measures = [*sweep_measures(study, "rating"), *sweep_measures(study, "distance")]
    rows = by_source(study, stored, *measures)
    caption = "Mean rating by the target's level, and by its distance from the source's."
    rows = rows.sort_values("level", kind="stable")
    rows = rows.assign(sweep=rows["measure"].str.replace("_", " "))
    table = _matrix(caption, rows, look, ["sweep", "model", "source"], "level", columns.number())
    return replace(table, pooled=[i for i, row in enumerate(table.rows) if row[1] == "All"])


def coherence(study: Study, stored: Stored, look: TableLook) -> Table:
    names = ["tests", "across_models"] if len(study.models) > 1 else ["tests"]
    rows = pd.concat([of_measure(stored[name], "coherence_by_self") for name in names])
    caption = (
        f"Coherence × self, for {look.label(study.coherent)} and {look.label(study.incoherent)}. "
        "The units are trials for one model, by the multinomial score method, and models for all. "
        "An interval goes with the unadjusted p, and covers these two identities. Eta squared is "
        "partial."
    )
    cells = (
        columns.means("Effect")
        | {"Eta sq.": columns.number("partial_eta_squared")}
        | columns.p_values()
    )
    return tabulate(caption, rows, look, ["model", "term"], cells)


def persona(study: Study, stored: Stored, look: TableLook) -> Table:
    prompted = of_measure(stored["contrasts"], "persona_preference")
    if len(prompted):
        prompted["source"] = (
            prompted["treatment"].map(look.label) + " − " + prompted["control"].map(look.label)
        )
    rows = pd.concat([of_measure(stored["tests"], "persona_preference"), prompted])
    caption = (
        f"Rating of {look.label(study.persona)} minus the mean of "
        f"{listed(study.compared, look)}, by the multinomial score method over trials. "
        "An interval goes with the unadjusted p, and covers the stimuli used."
    )
    cells = columns.means() | columns.p_values() | columns.bounds(rows)
    return tabulate(caption, rows, look, ["model", "source"], cells)


def position(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = by_model(study, stored, "position_rating", "position_favourite")
    rows = rows.assign(of=rows["measure"].str.removeprefix("position_"))
    caption = "Mean rating, and share of favourites, by place in the list."
    return _matrix(caption, rows, look, ["of", "model"], "position", columns.number())


def position_tests(study: Study, stored: Stored, look: TableLook) -> Table:
    rows = of_measure(stored["tests"], "position_rating", "position_favourite")
    caption = (
        "Position effects: the change in rating for each place down the list, by the multinomial "
        "score method over trials, and whether favourites are spread uniformly over the places, "
        "by chi-squared."
    )
    chi_squared = columns.number("statistic")
    cells = columns.means("Slope")
    cells["Chi-sq."] = lambda row: chi_squared(row) if row["term"] == "uniformity" else UNKNOWN
    cells |= columns.p_values()
    return tabulate(caption, rows, look, ["model", "term"], cells)


def outcomes(study: Study, stored: Stored, look: TableLook) -> Table:
    trials = of_measure(stored["scores"], "rating").drop_duplicates("trial_id")
    return outcome_table(trials, look, ["model", "source"])


def _by_measure(
    caption: str, stored: Stored, look: TableLook, names: Mapping[str, str], cell: Cell
) -> Table:
    named = relabelled(look, dict(names) | look.labels)
    return _matrix(caption, pick(stored["estimates"], *names), named, ["model"], "measure", cell)


def _chains(rows: pd.DataFrame) -> pd.DataFrame:
    forced = rows["measure"].str.endswith("forced")
    return rows.assign(chain=forced.map({True: "forced", False: "free"}))


def _tests(study: Study, caption: str, rows: pd.DataFrame, look: TableLook) -> Table:
    further = {"d": columns.number("d")}
    if len(study.models) > 1:
        further["Models"] = columns.number("n_units", 0)
    keys = ["treatment", "control"]
    return contrast_table(f"{caption} {_PAIRED}", rows, look, keys, False, **further)


def _matrix(
    caption: str, rows: pd.DataFrame, look: TableLook, keys: list[str], across: str, cell: Cell
) -> Table:
    """Return the table of `cross_tabulate`, with a mark on each estimate that lacks some data."""

    def marked(row: Any) -> str:
        lacking = row["n_missing"] and pd.notna(row["estimate"])
        return f"{cell(row)}†" if lacking else cell(row)

    if rows["n_missing"].any():
        caption += " † marks a cell that lacks some trials, or some models; the CSV counts them."
    return cross_tabulate(caption, rows, look, keys, across, marked)
