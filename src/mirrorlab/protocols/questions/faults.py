"""Trying a study's templates on its probes and levels, so that faults are found before any call."""

import itertools
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from mirrorlab.protocol import Trial, fill, names_used

from .measures import Measure

if TYPE_CHECKING:
    from .design import Study


def faults(study: "Study") -> Iterator[str]:
    """Yield what the conversation would leave unsent, and each template that cannot be filled."""
    if study.conversation:
        yield from _unsent(study)
    for trial in samples(study):
        try:
            steps = study.steps(trial)
            for measure in study.measures.values():
                check_templates(measure, study.values(trial))
            for text in study.extra_texts.get(trial.factors["probe"], [])[:1]:
                if study.steps(replace(trial, extra_wording=text)) == steps:
                    raise ValueError("extra wordings would not be sent. Use {{ probe.text }}.")
        except ValueError as error:
            levels = ", ".join(f"{name} '{level}'" for name, level in trial.factors.items())
            yield f"for {levels}, {error}"


def prefills(study: "Study") -> set[str]:
    """Return the texts that a model would be asked to continue."""
    found: set[str] = set()
    for trial in samples(study) if any(entry.prefill for entry in study.conversation) else []:
        with suppress(ValueError):  # `faults` reports it
            found.update(step.prefill for step in study.steps(trial) if step.prefill)
    return found


def _unsent(study: "Study") -> Iterator[str]:
    templates = [entry.template for entry in study.conversation]
    replaces_system = study.conversation[0].role == "system"
    replaces_system &= not any("probe.system" in template for template in templates)
    for probe in study.probes:
        if probe.system and replaces_system:
            yield f"the probe '{probe.id}' has a system prompt. Use {{{{ probe.system }}}}."
        if probe.follow_ups:
            yield f"the probe '{probe.id}' has turns of its own. Remove the conversation."
    if len(study.probes) > 1 and not any("probe" in names_used(one) for one in templates):
        yield "the conversation never shows a probe. Add {{ probe.text }}."


def samples(study: "Study") -> Iterator[Trial]:
    """Yield a trial of each probe, and of each combination of levels."""
    first = {name: levels[0] for name, levels in study.factors().items()}
    for probe in study.probes:
        yield Trial("", first | {"probe": probe.id}, 0)
    for levels in itertools.product(*study.crossed.values()):
        yield Trial("", first | dict(zip(study.crossed, levels, strict=True)), 0)


def check_templates(measure: Measure, values: Mapping[str, Any]) -> None:
    fill(measure.equals or "", values)
    if measure.next_token:
        event, among = measure.next_token.options(values)
        if outside := event - among:
            raise ValueError(f"next_token's event '{min(outside)}' is not in among.")
