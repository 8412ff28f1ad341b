"""A study's history, and the stored responses that no study uses, in words."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from mirrorlab.publishing.numbers import counted
from mirrorlab.publishing.phrases import joined
from mirrorlab.results.files import STUDY_HISTORY, USAGE

Facts = Mapping[str, Any]

_MOST_IN_BRIEF, _LONGEST_IN_BRIEF = 8, 100
CLOCKS = "The times are from the authors' own clocks. Only a digest posted elsewhere is proof."


def read_history(folder: Path) -> Facts:
    """Return the facts in a study's results."""
    return dict(json.loads((folder / STUDY_HISTORY).read_bytes()))


def describe_history(facts: Facts, briefly: bool = False) -> Iterator[str]:
    """Yield paragraphs on freezes and on other samples. `briefly`, long changes are counted."""
    freezes = facts["freezes"]
    for number, freeze in enumerate(freezes, start=1):
        sentences = [_on_freezing(freeze, is_first=number == 1), *_on_times(freeze, facts)]
        since = "Since then" if number == len(freezes) else "Before it was frozen again"
        changes = freeze["changes"]
        if not changes:
            sentences.append(f"{since}, it did not change.")
        else:
            told = _in_brief(changes) if briefly else changes
            sentences.append(f"{since}, it changed: {'; '.join(told)}.")
        yield " ".join(sentences)
    if facts["exploratory"]:
        yield (
            "These contrasts were added or changed after the freeze, and are exploratory: "
            f"{'; '.join(facts['exploratory'])}."
        )
    yield from _on_samples(facts)


def _in_brief(changes: list[str]) -> list[str]:
    short = [one for one in changes if len(one) <= _LONGEST_IN_BRIEF][:_MOST_IN_BRIEF]
    if others := len(changes) - len(short):
        return [*short, f"in {counted(others, 'further way' if short else 'way')}, under History"]
    return short


def _on_freezing(freeze: Facts, is_first: bool) -> str:
    text = (
        f"The design was frozen{'' if is_first else ' again'} on {freeze['time']}, with the digest "
        f"{freeze['digest']}."
    )
    if freeze["redacted"]:
        text += " That is the digest of a redacted copy, so it differs from any that was posted."
    return text


def _on_times(freeze: Facts, facts: Facts) -> Iterator[str]:
    if freeze["stored"]:
        yield f"By then, {counted(freeze['stored'], 'response')} to it had been stored."
    if before := freeze["trials_before"]:
        yield f"Of the {counted(facts['trials'], 'trial')} here, {before:,} were sampled earlier."
        if freeze["is_binding"]:
            yield "So its contrasts were not fixed in advance."
    elif before == 0:
        yield "Every trial was sampled later."


def _on_samples(facts: Facts) -> Iterator[str]:
    def size(one: Facts) -> str:
        return f"{counted(one['trials'], 'trial')} (samples {one['samples']})"

    def dated(samples: list[Facts]) -> str:
        told = []
        for one in samples:
            name = f" in the study {one['study']}" if one["study"] else ""
            told.append(f"{size(one)}{name} on {one['time']}")
        return joined(told)

    others = facts["other_samples"]
    if smaller := [one for one in others if one["trials"] < facts["trials"]]:
        how = ""
        if smaller[-1]["samples"] >= facts["samples"]:
            how = ", by further cells or models, or by going on from where a run had ended"
        yield (
            "The sample was enlarged after results were computed: from "
            f"{dated(smaller)} to {size(facts)}{how}. The p-values do not allow for that."
        )
    if larger := [one for one in others if one["trials"] > facts["trials"]]:
        yield (
            f"Results were also computed on a larger sample than these {size(facts)}: "
            f"{dated(larger)}."
        )
    if facts["other_runs"]:
        yield (
            "Since the first freeze, results were also computed on other responses, and are not "
            f"reported: {dated(facts['other_runs'])}."
        )
    if dropped := facts["dropped_wordings"]:
        yield (
            f"Robustness was also checked under {counted(dropped, 'extra wording')} that the study "
            "no longer has."
        )


def describe_usage(root: Path) -> list[str]:
    """Return a paragraph on the responses and frozen designs that the results leave out."""
    if not (root / USAGE).exists():
        return []
    usage = json.loads((root / USAGE).read_bytes())
    text = f"Stored responses that no study uses: {usage['unused']:,}."
    if usage["of_other_models"]:
        text += f" Of those, {usage['of_other_models']:,} are from models that no study has."
    if usage["of_other_studies"]:
        text += f" Another {usage['of_other_studies']:,} belong to studies that are left out here."
    if names := usage["unreported_freezes"]:
        text += f" Frozen designs that are not reported here: {', '.join(names)}."
    return [text]
