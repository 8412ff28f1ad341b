"""A frozen design in words, in sections that follow AsPredicted's questions."""

import math
from collections.abc import Iterator

import pandas as pd
from scipy import special

from mirrorlab.costing.power import planned_tests
from mirrorlab.project.frozen import Freeze, frozen_path, when
from mirrorlab.project.units import Study
from mirrorlab.protocol import PlannedContrast, ProbeDesign, Probes
from mirrorlab.publishing.document import Block, Heading, to_markdown
from mirrorlab.publishing.numbers import counted, percent
from mirrorlab.publishing.provenance import describe_sampling
from mirrorlab.publishing.stopping import describe_rule
from mirrorlab.stages import report
from mirrorlab.stats import ALPHA
from mirrorlab.stats.planning import WANTED_POWER, arms_for

_MOST_QUOTED = 20
_HYPOTHESES = {"increase": "higher", "decrease": "lower", "either": "different"}
_COMBINED = {
    "first": "the first one's verdicts",
    "majority": "their majority",
    "mean": "the mean of their verdicts",
}
_EXCLUSIONS = (
    "No outcome is excluded as an outlier. An answer that is cut off, empty, filtered or "
    "unreadable, or that gets no verdict, is missing: it is left out of its estimate and counted "
    "beside it. Contrasts are also given with missing outcomes at either extreme."
)


def preregistration(study: Study, freezes: list[Freeze]) -> str:
    """Return the Markdown of the last freeze, which is the study as it is now."""
    freeze, file = freezes[-1], frozen_path(study.root, study.name).relative_to(study.root)
    blocks: list[Block] = [
        Heading(f"Preregistration: {study.name}"),
        f"This design was frozen on {when(freeze.time)} with mirrorlab {freeze.mirrorlab}. The "
        f"file {file.as_posix()} holds all of it, with its stimuli. Its digest (SHA-256) is:",
        freeze.digest,
        *(f"It follows the freeze of {when(one.time)}, {one.digest}." for one in freezes[:-1]),
    ]
    sections = {
        "Have any data been collected?": [_on_data(freeze)],
        "Question and hypotheses": [*report.description(study), *_hypotheses(study)],
        "Conditions and measures": [*report.methods(study), *_levels(study), *_probes(study)],
        "Models": _models(study),
        "Analyses": _analyses(study),
        "Exclusions": [_EXCLUSIONS],
        "Sample size and power": _sample(study),
    }
    for title, paragraphs in sections.items():
        blocks += [Heading(title, 2), *paragraphs]
    return to_markdown(blocks, project="../..")


def _on_data(freeze: Freeze) -> str:
    if freeze.stored:
        return f"Yes. {counted(freeze.stored, 'response')} to this design had been stored."
    return "No. The project's store held no response to this design."


def _declared(study: Study) -> list[PlannedContrast]:
    return study.design.declared_contrasts() if isinstance(study.design, ProbeDesign) else []


def _hypotheses(study: Study) -> Iterator[str]:
    look, design = study.table_look(), study.design
    if not isinstance(design, ProbeDesign):
        yield f"The tests are those that the protocol {design.protocol} makes of this design."
    elif not _declared(study):
        yield "No contrast is declared, so every comparison is exploratory."
    for one in _declared(study):
        kind = "Primary" if one.primary else "Secondary"
        if isinstance(design, ProbeDesign) and one.name in design.late_contrasts:
            kind = "Exploratory"
        word = _HYPOTHESES[one.direction]
        yield (
            f"{kind}: “{look.label(one.measure)}” is {word} where {look.label(one.factor)} is "
            f"{look.label(one.treatment)} than where it is {look.label(one.control)} "
            f"({_sides(one.direction)})."
        )


def _sides(direction: str) -> str:
    return "two-sided" if direction == "either" else "one-sided"


def _levels(study: Study) -> Iterator[str]:
    """Yield the first texts by which conditions differ."""
    texts = study.design.level_texts() if isinstance(study.design, ProbeDesign) else {}
    for name in list(texts)[:_MOST_QUOTED]:
        yield f"{name}: “{texts[name]}”"
    if texts:
        yield "The frozen file has the conditions in full."


def _probes(study: Study) -> Iterator[str]:
    """Yield the first probes, unless they may not be the author's to post."""
    design = study.design
    if isinstance(design, Probes) and not (design.imported or design.probes_from.gated):
        yield from (f"Probe {one.id}: “{one.text}”" for one in design.probes[:_MOST_QUOTED])
        if (others := len(design.probes) - _MOST_QUOTED) > 0:
            yield f"The frozen file has the other {others:,}."


def _models(study: Study) -> Iterator[str]:
    design, models = study.design, study.speakers() | study.judges()

    def named(names: list[str]) -> str:
        return ", ".join(
            f"{name} ({models[name].id})" if name in models else name for name in names
        )

    yield f"Subjects: {named(design.models)}."
    if others := [name for name in study.speakers() if name not in design.models]:
        yield f"In other roles: {named(others)}."
    if design.judges:
        rule = f" Results take {_COMBINED[design.combine]}." if len(design.judges) > 1 else ""
        yield f"Judges: {named(design.judges)}.{rule}"
    if study.speakers():
        sampling = describe_sampling(design, study.speakers(), study.table_look())
        yield f"The seed is {design.seed}. {sampling}"


def _analyses(study: Study) -> Iterator[str]:
    text = f"The analyses are those of the protocol {study.design.protocol}, at a level of 5%."
    if _declared(study):
        family = "together" if study.stops_early else "of each measure"
        text += (
            " A contrast is stratified by the other factors. Rates are compared by the score "
            "method with a continuity correction, and scores by the multinomial score method. "
            f"Holm's method adjusts a model's primary contrasts {family}."
        )
    yield f"{text} A contrast that is added or changed later is exploratory."


def _sample(study: Study) -> Iterator[str]:
    design, most = study.design, "at most " if study.stops_early else ""
    yield f"There are {most}{counted(study.source.size(), 'trial')}, with samples {design.samples}."
    if isinstance(design, ProbeDesign) and design.stop_early:
        yield describe_rule(design.samples, len(design.confirmatory()))
    else:
        yield "The size is fixed: no result decides when sampling stops."
    powers = [*_power_of_rates(study), *_power_of_scores(study)] if study.speakers() else []
    yield from dict.fromkeys(powers) or ["Power is not computed for this design."]


def _power_of_rates(study: Study) -> Iterator[str]:
    design, assumed = study.design, study.design.power
    baseline = "the least favourable rates"
    if assumed.baseline is not None:
        baseline = f"a control's rate of {percent(assumed.baseline)}%"
    for one, test in planned_tests(design):
        text = (
            f"For rates of {one.treatment} minus {one.control}, each model has "
            f"{'up to ' if study.stops_early else ''}{one.outcomes * design.samples:,} outcomes an "
            f"arm. At {baseline} and a {_sides(one.direction)} level of "
            f"{100 * ALPHA / one.family:.3g}%, 80% power is "
        )
        found = test.detectable(design.samples, assumed.baseline, one.direction)
        text += "out of reach." if pd.isna(found) else f"reached at {percent(found)} points."
        control, treatment = arms_for(assumed.effect, assumed.baseline, one.direction)
        if 0 <= treatment <= 1:
            power = percent(test.power(design.samples, control, treatment), 0)
            text += f" For an effect of {percent(assumed.effect)} points, power is {power}%."
        yield text


def _power_of_scores(study: Study) -> Iterator[str]:
    """A score's spread is unknown beforehand, so its effect is given in standard deviations."""
    design = study.design
    if not isinstance(design, ProbeDesign):
        return
    within = [one for one in design.confirmatory() if not design.compares_models(one)]
    for one in design.confirmatory():
        if one not in within:
            yield f"Power is not computed for {one.name}, since it depends on how models differ."
        elif not design.is_rate(one.measure):
            family = sum(other.measure == one.measure for other in within)
            tail = ALPHA / family / (2 if one.direction == "either" else 1)
            n = design.outcomes_an_arm(one) * design.samples
            size = (special.ndtri(WANTED_POWER) - special.ndtri(tail)) * math.sqrt(2 / n)
            yield (
                f"For {one.name}, each model has {n:,} outcomes an arm. If they are independent, "
                f"80% power is reached at about {size:.2f} standard deviations."
            )
