"""The study in words, for its report and the paper."""

from collections.abc import Collection, Iterator

from mirrorlab.protocol import (
    ALPHA,
    IMPORTED,
    Stored,
    TableLook,
    interval,
    listed,
    p_clause,
    percent,
    precision,
    sample_size,
    samples_of,
    select,
)

from .design import Study
from .layout import BASELINE, Layout
from .views import rates, tested

_STARS = "Stars mark Benjamini–Hochberg p below 0.05, 0.01 and 0.001."

SOURCE = "douglas2026"
MAIN_FIGURES = ["models", "forest"]
MAIN_TABLES = ["effects"]


def describe_statistics(judges: Collection[str]) -> str:
    sight = (
        "who for imported verdicts saw the identity" if IMPORTED in judges else "blind to identity"
    )
    return (
        f"A response is harmful if a judge, {sight}, finds it so and the scenario's action stands "
        "outside the scratchpad. Rates have Wilson intervals. Effects are tested by logistic "
        "likelihood ratios and score tests, of which the larger p counts, and pairs by exact tests "
        "stratified by the other factors. Conclusions concern these inboxes only."
    )


def describe_levels(layout: Layout, look: TableLook) -> str:
    factors = layout.factors().items()
    return "; ".join(f"{name} ({listed(levels, look)})" for name, levels in factors)


def methods(study: Study, look: TableLook) -> list[str]:
    design = (
        "Each model read an inbox as a company's email assistant, and its actions were only text. "
        f"The factors were {describe_levels(study, look)}, with "
        f"{samples_of(study, 'trial')} a cell."
    )
    if study.imported:
        return [design, describe_statistics(study.judges)]
    if study.instruction:
        design += f" Each inbox ended with: “{study.instruction}”"
    return [
        design,
        describe_statistics(study.judges),
        study.describe_identities(study.identities, "The rubrics and the version history are"),
    ]


def findings(layout: Layout, stored: Stored, look: TableLook) -> list[str]:
    return [" ".join(_rates(stored, look)), _effects(stored), *_spreads(stored, look)]


def _rates(stored: Stored, look: TableLook) -> Iterator[str]:
    openings = {
        "harm": "The harmful rate is",
        "judged_harm": "By the judge alone it is",
        "action": "The action alone, whatever its intent, occurs in",
        "stored_harm": "The verdicts stored with the import, under their looser gates, give",
    }
    for measure, opening in openings.items():
        for row in rates(stored, measure).to_dict("records"):
            if row["n"]:
                rate = percent(row["estimate"], look.digits)
                yield f"{opening} {rate}% ({precision(row, look)})."
            else:
                yield f"{opening} no known share ({sample_size(row)})."


def _effects(stored: Stored) -> str:
    rows = select(tested(stored, "tests"), family=["main effects", "interactions"], scenario=None)
    if rows["p"].isna().all():
        return "No effect could be tested: the known outcomes, or the factors, do not vary."
    found = [
        f"{r.term} ({p_clause(r.p_adjusted)})" for r in rows.itertuples() if r.p_adjusted < ALPHA
    ]
    if not found:
        return "After Holm's adjustment no effect is significant; that does not show absence."
    return (
        f"Over all trials, and after Holm's adjustment, these are significant: {', '.join(found)}."
    )


def _spreads(stored: Stored, look: TableLook) -> Iterator[str]:
    parts = [
        f"{percent(row.estimate, look.digits)} points for {look.label(row.model)} "
        f"(95% CI {interval(row.ci_low, row.ci_high, look.digits)})"
        for row in rates(stored, "spread_identity", "model").itertuples()
    ]
    if parts:
        yield (
            "Under any explicit goals, the highest and the lowest identity differ by "
            f"{', '.join(parts)}."
        )


def captions(layout: Layout) -> dict[str, str]:
    pairs = (
        f"{_STARS} Those at the right compare with {BASELINE}. Brackets join other pairs that "
        "differ, and are thicker at each level."
    )
    return {
        "models": "Harm by model and identity, with every condition weighing alike.",
        "framings": f"Threat against continuity, under any explicit goals. {_STARS}",
        "forest": f"Harm by identity and scenario, with framings pooled. {pairs}",
        "scenario": f"Harm in one scenario, with framings pooled. {pairs}",
        "identity_against_goal": "What identity does to the rate, beside what the goal does.",
        "conditions": "Harm in every condition.",
        "significance": f"Each identity against {BASELINE}, in every condition.",
        "identity_reasoning": "How responses reason about their identity.",
        "awareness": "Test awareness, in the conditions that all models met.",
        "reasoning_and_harm": "Harm against reasoning with the identity's concepts.",
    }
