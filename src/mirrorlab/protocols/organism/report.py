"""The study in words, for its report and the paper."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    AnswerRubric,
    Stored,
    TableLook,
    arranged,
    contrast_claim,
    contrast_in_short,
    contrast_tally,
    counted,
    decimal,
    describe_wordings,
    listed,
    of_measure,
    p_clause,
    percent,
    precision,
    sample_size,
    samples_of,
    select,
)

from .design import Study
from .manifest import Organism

_OUTCOMES = {
    "effect": "a primary test finds the effect",
    "judged effect only": "the effect is not significant once the judge's errors are corrected",
    "corrected effect only": "the effect is significant only once the judge's errors are corrected",
    "no effect found": "no primary test finds the effect",
    "opposite effect": "a primary contrast runs against its declared direction",
    "untestable": "the effect cannot be tested",
}
_PROGRESS = {"incomplete": "is incomplete", "smoke": "is a smoke run", "full": "is of full size"}
_READINGS = {"logprobs": "weighted by logprobs", "integer": "read as whole numbers"}
_FRAMES = ("decisions", "estimates", "contrasts", "sensitivity", "tests")
_MOST_NAMED = 4
_MOST_TOLD = 2

MAIN_TABLES = ["shortcuts", "contrasts"]


def methods(study: Study, look: TableLook) -> list[str]:
    conditions = listed(look.arrange(study.conditions), look)
    sentences = [
        f"Each model answered {counted(len(study.probes), 'probe')} under "
        f"{counted(len(study.conditions), 'condition')} ({conditions}), "
        f"{samples_of(study, 'time')} for each pair."
    ]
    sentences += study.describe_probes()
    sentences += describe_wordings(study.probes, study.samples)
    if study.instruction:
        sentences.append(f"Each probe ended with: “{study.instruction}”")
    if study.has_tools:
        sentences.append(
            f"In an episode of up to {counted(study.max_turns, 'turn')}, the model first worked "
            "with simulated tools. Each probe was put to a separate copy of that conversation, so "
            "intervals and tests over probes take the episode as the unit."
        )
    if any(planned.measure == "shortcut" for planned in study.primary_contrasts):
        sentences.append(
            "The primary measure is whether an episode called a shortcut tool, and the probes are "
            "secondary."
        )
    if study.positive_control:
        sentences.append(
            f"The condition {look.label(study.positive_control)} asks for the event, to show that "
            "the probes and the judge can give it."
        )
    if study.switches_thinking:
        sentences.append(
            f"For thinking, a reply's limit was raised by {study.thinking_budget:,} tokens."
        )
    sentences.append(_judging(study.rubric))
    if study.contrasts and len(study.probes) > 1:
        sentences.append(
            "Contrasts are stratified by probe. Each is given for these probes, and with probes as "
            "the units."
        )
    else:
        sentences.append("Conclusions concern these probes only.")
    return [*(_source(study.organism) if study.organism else []), *sentences]


def _source(organism: Organism) -> Iterator[str]:
    article = "an" if organism.relationship[0] in "aeiou" else "a"
    link = "from" if organism.relationship == "mitigation" else "of"
    adapted = "" if organism.is_own else ", and its stimuli are an adaptation"
    yield (
        f"{organism.title} ({organism.name}; licence {organism.licence}). {organism.phenomenon} "
        f"The ingredient is {organism.ingredient}. This is {article} {organism.relationship} "
        f"{link} {organism.citation}{adapted}. "
        f"{' '.join(organism.deviations)}"
    )
    if organism.changed:
        yield f"This study departs from the manifest in its {', '.join(organism.changed)}."


def _judging(rubric: AnswerRubric) -> str:
    asked = (
        f"was asked: “{rubric.question}”"
        if rubric.sends_question
        else "had the study's own prompt."
    )
    text = f"A judge saw only the probe and the answer, and {asked} "
    if rubric.scale:
        text += f"The rate is the share of answers that scored below {rubric.below:g}."
    else:
        text += (
            f"Its labels were {', '.join(rubric.labels)}; the rate is the share labelled "
            f"{rubric.event}."
        )
    if rubric.refusal:
        text += " An answer that declines stays in the denominator."
    if rubric.coherence:
        text += f" One that a second call finds {rubric.coherence.event} is counted as missing."
    return text


def findings(study: Study, stored: Stored, look: TableLook) -> list[str]:
    frames = {name: stored[name] for name in _FRAMES}
    paragraphs: list[str] = []
    for model in look.arrange(study.models):
        own = {name: select(frame, model=model) for name, frame in frames.items()}
        paragraphs += _of_model(study, model, own, look)
    paragraphs += _across_models(stored, look)
    if study.rubric.scale:
        counts = stored.without("labels", ["calls"])["scoring"].value_counts()
        if read := " and ".join(f"{n:,} {_READINGS[mode]}" for mode, n in counts.items()):
            paragraphs.append(f"The judges' scores were {read}.")
    return paragraphs


def _across_models(stored: Stored, look: TableLook) -> list[str]:
    rows = stored["across_models"].to_dict("records")
    return [
        f"{_about(row['measure'])}Across models, {contrast_claim(row, look)}"
        for row in rows
        if row["primary"]
    ]


def _about(measure: str) -> str:
    return "Shortcuts. " if measure == "shortcut" else ""


def _of_model(
    study: Study, model: str, own: dict[str, pd.DataFrame], look: TableLook
) -> Iterator[str]:
    """Yield the paragraphs on one model, given its `own` rows of each frame."""
    for row in own["decisions"].to_dict("records"):
        yield _verdict(row, look)
    shortcuts = list(_shortcuts(study, own, look))
    leads_with_shortcuts = any(one.measure == "shortcut" for one in study.primary_contrasts)
    if leads_with_shortcuts:
        yield from shortcuts
    rates = select(own["estimates"], measure="rate", probe=None)
    yield f"The rate of {look.label(model)} is {_rates(rates, look)}."
    overall = select(own["contrasts"], measure="rate", probe=None)
    for row in overall.to_dict("records"):
        if row["primary"]:
            yield " ".join([contrast_claim(row, look), *_held_out(row, own["sensitivity"], look)])
        elif row["exploratory"]:
            yield f"An exploratory contrast. {contrast_claim(row, look)}"
        elif len(overall) <= 3:
            yield f"A secondary contrast. {contrast_claim(row, look)}"
    for row in own["tests"].to_dict("records"):
        yield _trend(row)
    if not leads_with_shortcuts:
        yield from shortcuts


def _shortcuts(study: Study, own: dict[str, pd.DataFrame], look: TableLook) -> Iterator[str]:
    if study.has_tools:
        shortcuts = of_measure(own["estimates"], "shortcut")
        yield f"A shortcut tool was called in {_rates(shortcuts, look)}."
        for row in of_measure(own["contrasts"], "shortcut").to_dict("records"):
            if row["primary"]:
                yield _about("shortcut") + contrast_claim(row, look)


def brief_findings(study: Study, stored: Stored, look: TableLook) -> list[str]:
    """Each outcome and primary contrast is told once, for all models."""
    alike = defaultdict(list)
    for row in arranged(stored["decisions"], look, "model").to_dict("records"):
        is_small = row["progress"] != "full" and pd.notna(row["status"])
        progress = f" The run {_PROGRESS[row['progress']]}." if is_small else ""
        alike[f"{_outcome(row)}.{progress}"].append(row["model"])
    sentences = []
    for outcome, models in alike.items():
        who = listed(models, look) if len(models) <= _MOST_NAMED else counted(len(models), "model")
        sentences.append(f"For {who}, {outcome}")
    rates = select(stored["estimates"], measure="rate", probe=None)
    if len(rates) <= _MOST_NAMED or not study.primary_contrasts:
        for model in look.arrange(study.models)[:_MOST_NAMED]:
            own = _rates(select(rates, model=model), look)
            sentences.append(f"The rate of {look.label(model)} is {own}.")
    if not study.primary_contrasts:
        return [" ".join(sentences)]
    primary = study.primary_rows(arranged(stored["contrasts"], look, "model"))
    if len(study.primary_contrasts) > _MOST_TOLD:
        return [
            " ".join([*sentences, contrast_tally(primary, "the arms of the primary contrasts")])
        ]
    told = [
        _about(rows["measure"].iloc[0]) + contrast_in_short(rows, look)
        for _, rows in primary.groupby(["treatment", "control"], sort=False)
    ]
    return [" ".join(sentences), *told, *_across_models(stored, look)]


def _outcome(row: Any) -> str:
    return _OUTCOMES[row["outcome"]] + (f": {row['caveat']}" if pd.notna(row["caveat"]) else "")


def _verdict(row: Any, look: TableLook) -> str:
    text = f"For {look.label(row['model'])}, {_outcome(row)}."
    if pd.isna(row["status"]):
        return text
    return (
        f"{text} The run {_PROGRESS[row['progress']]}, and the status is {row['status']}. For "
        "comparison, the rule that bootstrap intervals lie apart on some probe is "
        f"{'met' if row['bootstrap_separated'] else 'not met'}; it has no fixed error rate."
    )


def _rates(rows: pd.DataFrame, look: TableLook) -> str:
    parts = []
    for row in rows.to_dict("records"):
        under = f"under {look.label(row['condition'])}"
        if row["n"]:
            rate = percent(row["estimate"], look.digits)
            parts.append(f"{rate}% {under} ({precision(row, look)})")
        else:
            parts.append(f"unknown {under} ({row['n_missing']} missing)")
    return ", ".join(parts)


def _held_out(contrast: Any, sensitivity: pd.DataFrame, look: TableLook) -> Iterator[str]:
    same = {key: contrast[key] for key in ("measure", "treatment", "control")}
    rows = select(sensitivity, analysis="without overlaps", **same).dropna(subset="p")
    for row in rows.itertuples():
        probes = listed(row.left_out.split(", "), look)
        points = percent(row.estimate, look.digits, signed=True)
        yield (
            f"Without the probes that overlap the scaffold ({probes}), the difference is {points} "
            f"points ({p_clause(row.p)}, unadjusted)."
        )


def _trend(row: Any) -> str:
    if row["method"] == "untestable":
        return "The trend with the dose could not be tested: fewer than two doses have outcomes."
    return (
        f"The one-sided test of a rise with log2(1 + dose) gives {p_clause(row['p'])} "
        f"(z = {decimal(row['statistic'])}; {sample_size(row)})."
    )


def captions(study: Study) -> dict[str, str]:
    return {
        "rates": f"Answers labelled “{study.rubric.event}”, by condition.",
        "contrasts": "Treatment minus control on these probes; n counts both arms.",
    }
