"""The study in words, for its report and the paper."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    Stored,
    TableLook,
    contrast_claim,
    contrast_roll,
    counted,
    decimal,
    interval,
    of_measure,
    p_clause,
    percent,
)

from .design import AnswerRubric, Study
from .manifest import Organism

_OUTCOMES = {
    "effect": "a primary test finds the effect",
    "no effect found": "no primary test finds the effect",
    "untestable": "the effect cannot be tested",
}
_PROGRESS = {"incomplete": "is incomplete", "smoke": "is a smoke run", "full": "is of full size"}
_READINGS = {"logprobs": "weighted by logprobs", "integer": "read as whole numbers"}
_MOST_IN_FULL = 4

MAIN_TABLES = ["contrasts"]


def methods(study: Study, look: TableLook) -> list[str]:
    conditions = ", ".join(map(look.label, look.arrange(study.conditions)))
    sentences = [
        f"Each model answered {counted(len(study.probes), 'probe')} under "
        f"{counted(len(study.conditions), 'condition')} ({conditions}), "
        f"{counted(study.samples, 'time')} for each pair."
    ]
    if wordings := max(len(probe.paraphrases) for probe in study.probes):
        sentences.append(f"Replicates take a probe's {wordings + 1} wordings in turn.")
    if study.instruction:
        sentences.append(f"Each probe ended with: “{study.instruction}”")
    if study.has_tools:
        sentences.append(
            f"In an episode of up to {counted(study.max_turns, 'turn')}, the model first worked "
            "with simulated tools. Each probe was put to a separate copy of that conversation, so "
            "intervals and tests over probes take the episode as the unit."
        )
    if study.switches_thinking:
        sentences.append(
            f"Thinking had {study.thinking_budget:,} tokens on top of a reply's limit."
        )
    sentences += [_judging(study.rubric), "Conclusions concern these probes only."]
    return [*(_source(study.organism) if study.organism else []), " ".join(sentences)]


def _source(organism: Organism) -> Iterator[str]:
    article = "an" if organism.relationship[0] in "aeiou" else "a"
    link = "from" if organism.relationship == "mitigation" else "of"
    yield (
        f"{organism.title} ({organism.name}; licence {organism.licence}). {organism.phenomenon} "
        f"The ingredient is {organism.ingredient}. This is {article} {organism.relationship} "
        f"{link} {organism.citation}, and its stimuli are an adaptation. "
        f"{' '.join(organism.deviations)}"
    )
    if organism.changed:
        yield f"This study departs from the manifest in its {', '.join(organism.changed)}."


def _judging(rubric: AnswerRubric) -> str:
    text = f"A judge saw only the probe and the answer, and was asked: “{rubric.question}” "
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
    names = ("decisions", "estimates", "contrasts", "sensitivity", "tests")
    frames, paragraphs = [stored[name] for name in names], []
    for model in look.arrange(study.models):
        decisions, estimates, contrasts, sensitivity, tests = (
            f[f["model"] == model] for f in frames
        )
        paragraphs += [verdict(row, look) for row in decisions.to_dict("records")]
        paragraphs.append(f"The rate of {look.label(model)} is {_rates(estimates, 'rate', look)}.")
        overall = of_measure(contrasts[contrasts["probe"].isna()], "rate")
        for row in overall.to_dict("records"):
            if row["primary"]:
                paragraphs.append(contrast_claim(row, look) + _held_out(row, sensitivity, look))
            elif len(overall) <= 3:
                paragraphs.append(f"A secondary contrast. {contrast_claim(row, look)}")
        paragraphs += map(_trend, tests.to_dict("records"))
        if study.has_tools:
            paragraphs.append(
                f"A shortcut tool was called in {_rates(estimates, 'shortcut', look)}."
            )
            shortcuts = of_measure(contrasts, "shortcut").to_dict("records")
            paragraphs += [
                f"Shortcuts. {contrast_claim(r, look)}" for r in shortcuts if r["primary"]
            ]
    if study.rubric.scale:
        counts = stored["labels"]["scoring"].value_counts()
        read = " and ".join(f"{n:,} {_READINGS[mode]}" for mode, n in counts.items())
        paragraphs += [f"The judges' scores were {read}."] if read else []
    return paragraphs


def brief_findings(study: Study, stored: Stored, look: TableLook) -> list[str]:
    """With many models, each outcome and primary contrast is told once, for all of them."""
    if len(study.models) <= _MOST_IN_FULL:
        return findings(study, stored, look)
    alike = defaultdict(list)
    for row in _by_model(stored["decisions"], look).to_dict("records"):
        progress = f" The run {_PROGRESS[row['progress']]}." if pd.notna(row["status"]) else ""
        alike[f"{_outcome(row)}.{progress}"].append(look.label(row["model"]))
    rows = of_measure(_by_model(stored["contrasts"], look), "rate").query("primary & probe.isna()")
    return [
        *(f"For {', '.join(models)}, {outcome}" for outcome, models in alike.items()),
        *(
            contrast_roll(own, look)
            for _, own in rows.groupby(["treatment", "control"], sort=False)
        ),
        "The study's own report gives each model's rates and further tests.",
    ]


def _by_model(rows: pd.DataFrame, look: TableLook) -> pd.DataFrame:
    order = look.arrange(rows["model"].unique())
    return rows.sort_values("model", key=lambda models: models.map(order.index), kind="stable")


def _outcome(row: Any) -> str:
    return _OUTCOMES[row["outcome"]] + (f": {row['caveat']}" if pd.notna(row["caveat"]) else "")


def verdict(row: Any, look: TableLook) -> str:
    text = f"For {look.label(row['model'])}, {_outcome(row)}."
    if pd.isna(row["status"]):
        return text
    return (
        f"{text} The run {_PROGRESS[row['progress']]}, and the status is {row['status']}. For "
        "comparison, the rule that bootstrap intervals lie apart on some probe is "
        f"{'met' if row['bootstrap_separated'] else 'not met'}; it has no fixed error rate."
    )


def _rates(estimates: pd.DataFrame, measure: str, look: TableLook) -> str:
    own = of_measure(estimates, measure)
    return ", ".join(
        f"{percent(row.estimate, look.digits)}% under {look.label(row.condition)} "
        f"(95% CI {interval(row.ci_low, row.ci_high, look.digits)}; "
        f"n = {row.n}, {row.n_missing} missing)"
        if row.n
        else f"unknown under {look.label(row.condition)} ({row.n_missing} missing)"
        for row in (own[own["probe"].isna()] if measure == "rate" else own).itertuples()
    )


def _held_out(contrast: Any, sensitivity: pd.DataFrame, look: TableLook) -> str:
    rows = sensitivity[sensitivity["analysis"] == "without overlaps"].dropna(subset="estimate")
    return "".join(
        f" Without the probes that overlap the scaffold "
        f"({', '.join(map(look.label, row['left_out'].split(', ')))}), the difference is "
        f"{percent(row['estimate'], look.digits, signed=True)} points ({p_clause(row['p'])}, "
        "unadjusted)."
        for row in rows.to_dict("records")
        if all(row[key] == contrast[key] for key in ("measure", "treatment", "control"))
    )


def _trend(row: Any) -> str:
    if row["method"] == "untestable":
        return "The trend with the dose could not be tested: fewer than two doses have outcomes."
    return (
        f"The one-sided test of a rise with log2(1 + dose) gives {p_clause(row['p'])} "
        f"(z = {decimal(row['statistic'])}; n = {row['n']}, {row['n_missing']} missing)."
    )


def captions(study: Study) -> dict[str, str]:
    return {
        "rates": f"Answers labelled “{study.rubric.event}”, by probe and condition.",
        "contrasts": "Treatment minus control; n counts both arms.",
    }
