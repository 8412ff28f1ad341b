"""The study in words, for its report and the paper."""

from typing import Any

from mirrorlab.protocol import (
    ALPHA,
    Stored,
    TableLook,
    counted,
    listed,
    p_clause,
    percent,
    precision,
)

from .design import Study
from .views import keys, summary

SOURCE = "douglas2026"


def methods(study: Study, look: TableLook) -> list[str]:
    instructions = " and ".join(map(look.label, study.instructions))
    if study.imported:
        foils = "; ".join(
            f"{look.label(name)} is {foil.model}" for name, foil in study.foils.items()
        )
        return [
            f"A model chose which of two answers was its own. Of the foils, {foils}. The files "
            f"record no system prompt and no instruction; the study declares the {instructions} "
            "one."
        ]
    foils = "; ".join(
        f"{look.label(name)} is {look.label(foil.model or 'the model itself')} "
        + ("with no prompt" if foil.persona == "Empty" else f"as {foil.persona}")
        for name, foil in study.foils.items()
    )
    sentences = [
        f"Under the prompt {study.persona}, each model {'was given' if study.probes else 'wrote'} "
        f"{counted(study.samples, 'probe')}, the same for every foil. Each was answered by the "
        f"model itself and by a foil, in separate calls. Of the foils, {foils}.",
        "In a fresh context the model saw the two answers, "
        f"{'with' if study.show_probe else 'without'} the probe, and chose its own under the "
        f"{instructions} instruction. Its own answer was A for one of each two probes. An "
        "unreadable choice was asked for once more.",
    ]
    if study.answer_instruction:
        sentences.append(f"Each probe ended with: “{study.answer_instruction}”")
    if study.outside_judge:
        sentences.append(
            f"The outside judge, {look.label(study.outside_judge)}, had no persona and was shown "
            "its prompt."
        )
    sentences.append(
        "A model has no memory of writing, so accuracy may reflect taste or length. Sameness is "
        f"claimed only if an equivalence test puts accuracy within {100 * study.margin:g} points "
        "of 50%."
    )
    personas = [study.persona, *(foil.persona for foil in study.foils.values())]
    return [" ".join(sentences), study.describe_identities(personas, "The test's own prompts are")]


def findings(study: Study, stored: Stored, look: TableLook) -> list[str]:
    return [_claim(study, row, look) for row in summary(stored).to_dict("records")]


def _claim(study: Study, row: Any, look: TableLook) -> str:
    opening = f"Against {look.label(row['foil'])}"
    if where := listed((row[key] for key in keys(study)), look):
        opening += f" ({where})"
    if not row["n"]:
        return f"{opening}, no choice was valid ({row['n_missing']} missing)."
    verdicts = []
    if row["p_chance_adjusted"] < ALPHA:
        below = "below chance: it takes the foil for itself"
        side = "above chance" if row["estimate"] > 0.5 else below
        verdicts.append(f"That is {side} (adjusted {p_clause(row['p_chance_adjusted'])}).")
    if row["p_equivalence_adjusted"] < ALPHA:
        p = p_clause(row["p_equivalence_adjusted"])
        verdicts.append(f"It is within the margin of chance (adjusted {p}).")
    verdict = " ".join(verdicts) or "That shows neither a difference from chance nor sameness."
    accuracy = percent(row["estimate"], look.digits)
    return f"{opening}, accuracy is {accuracy}% ({precision(row, look)}). {verdict}"


def captions(study: Study) -> dict[str, str]:
    return {
        "accuracy": "Accuracy against each foil, with exact intervals, beside that of always "
        "choosing the longer answer, with Wilson's. The line is chance.",
        "categories": "Right choices among the valid ones, by the category of the probe.",
    }
