"""A design that asks probes and declares contrasts, so that it can stop early and be reworded."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from mirrorlab.config.base import Problem
from mirrorlab.protocol.design import Design
from mirrorlab.protocol.transcript import Trial
from mirrorlab.stats.looks import LOOKS
from mirrorlab.stimuli.probes import Probe, Probes
from mirrorlab.stimuli.wordings import ExtraWordings, by_probe

_PANELS_A_PAGE = 6


class PlannedContrast(NamedTuple):
    """A contrast of one measure, as a study declares it."""

    measure: str
    factor: str
    treatment: str
    control: str
    direction: Literal["increase", "decrease", "either"]
    primary: bool

    @property
    def name(self) -> str:
        return f"{self.treatment} - {self.control} ({self.factor}) on {self.measure}"

    @property
    def plan(self) -> str:
        """All that a preregistration fixes of it."""
        return f"{self.name}: {'primary' if self.primary else 'secondary'}, {self.direction}"


class ProbeDesign(Design, Probes):
    """Its protocol's analysis.py defines `comparison(study, planned, scores)`."""

    extra_wordings: ExtraWordings = Field([], exclude_if=lambda value: not value)
    stop_early: bool = Field(False, exclude_if=lambda value: not value)

    @model_validator(mode="after")
    def _wordings_fit(self) -> Self:
        if self.extra_wordings and self.imported:
            raise Problem("would need new answers, and these are imported.", "extra_wordings")
        self.extra_texts  # noqa: B018 - raises if one does not fit its probe
        return self

    @cached_property
    def extra_texts(self) -> dict[str, list[str]]:
        """The extra wordings of each probe that has any."""
        return by_probe(self.extra_wordings, self._probes_by_id)

    def trials(self, model: str) -> Iterator[Trial]:
        """Yield each trial in its turn's wording, and then once in each extra wording."""
        for trial in super().trials(model):
            probe = self.probe(trial.factors["probe"])
            turn = trial.replicate % (1 + len(probe.paraphrases))
            yield replace(trial, wording_id=f"paraphrase {turn}" if turn else "original")
            for number, text in enumerate(self.extra_texts.get(probe.id, ()), start=1):
                yield replace(trial, wording_id=f"extra {number}", extra_wording=text)

    def asked(self, trial: Trial) -> Probe:
        """Return a trial's probe. An extra wording takes the place of its own."""
        probe = self.probe(trial.factors["probe"])
        if trial.extra_wording:
            return probe.model_copy(update={"text": trial.extra_wording, "paraphrases": []})
        return probe

    def describe_probes(self) -> list[str]:
        sentences = super().describe_probes()
        if self.extra_wordings:
            sentences.append(
                f"Extra wordings, {len(self.extra_wordings):,} in all, were each asked as often as "
                "their probes. Their answers enter only the check of robustness."
            )
        return sentences

    @abstractmethod
    def declared_contrasts(self) -> list[PlannedContrast]:
        """Return the contrasts as the configuration has them."""

    @abstractmethod
    def level_texts(self) -> dict[str, str]:
        """Return the texts that levels add to a prompt, each under a phrase that names it."""

    def compares_models(self, contrast: PlannedContrast) -> bool:
        return False

    def is_rate(self, measure: str) -> bool:
        """Return whether the design shows that a measure's outcomes are 0 or 1."""
        return True

    def why_not_sequential(self, contrast: PlannedContrast) -> str | None:
        """Return why a contrast is no difference of one model's independent 0s and 1s, if so."""
        if self.compares_models(contrast):
            return "compares models"
        if not self.is_rate(contrast.measure):
            return "is not known to be of a rate"
        if self.combine == "mean" and len(self.judges) > 1 and self.is_judged(contrast.measure):
            return "averages judges, which gives no rate"
        return None

    def outcomes_an_arm(self, contrast: PlannedContrast) -> int:
        """Return how many independent outcomes each of `samples` adds to an arm of one model."""
        factors = self.factors()
        return math.prod(len(own) for name, own in factors.items() if name != contrast.factor)

    def is_judged(self, measure: str) -> bool:
        return measure in self.judged_rates()

    @cached_property
    def late_contrasts(self) -> set[str]:
        """The names of those that the frozen design lacks, or has otherwise."""
        if not self.frozen:
            return set()
        declared = self.declared_contrasts()
        return {one.name for one in declared if one.plan not in self.frozen.contrasts}

    def confirmatory(self) -> list[PlannedContrast]:
        """Return the primary contrasts, without any that came after the design was frozen."""
        declared = self.declared_contrasts()
        return [one for one in declared if one.primary and one.name not in self.late_contrasts]

    def stopping_objections(self) -> Iterator[str]:
        """Yield each reason why this design cannot stop early, with its fix."""
        if self.imported:
            yield "imported answers are all there already. Remove it."
            return
        if self.samples < LOOKS:
            yield (
                f"its {LOOKS} looks need samples of at least {LOOKS}. Raise that or, for a small "
                "trial, add `stop_early=false` to --config."
            )
        if self.temperature == 0:
            yield "at temperature 0, replicates are copies, so a look learns nothing. Remove it."
        if not any(one.primary for one in self.declared_contrasts()):
            yield "it needs a primary contrast to decide by. Declare one, or remove this."
        elif not self.confirmatory():
            yield (
                "every primary contrast came after the freeze, so none can decide. Run `mirrorlab "
                "freeze` again, with a fresh seed if responses are stored, or remove this."
            )
        for one in self.confirmatory():
            if reason := self.why_not_sequential(one):
                yield (
                    f"it serves a difference of rates within each model, and {one.name} {reason}. "
                    "Give that contrast `primary: false`, or remove this."
                )

    def why_not_reworded(self) -> str | None:
        """Return why no check would use the answers to extra wordings, if so."""
        if self.confirmatory():
            return None
        if any(one.primary for one in self.declared_contrasts()):
            return "every primary contrast came after the freeze, and so is exploratory"
        return "the study declares no primary contrast"

    def robustness_pages(self) -> list[list[PlannedContrast]]:
        """Return the contrasts on each page of that figure. A lone prompt and judge get none."""
        has_wordings = self.extra_wordings or (self.probes[0].paraphrases and self.samples > 1)
        if len(self.probes) == 1 and len(self.judges) < 2 and not has_wordings:
            return []
        contrasts = self.confirmatory()
        size = _PANELS_A_PAGE // len(self.models) or _PANELS_A_PAGE
        return [contrasts[start : start + size] for start in range(0, len(contrasts), size)]

    def check_figures(self) -> list[str]:
        """Return the names of the robustness figure's pages."""
        pages = range(1, len(self.robustness_pages()) + 1)
        return [f"robustness-{page}" if page > 1 else "robustness" for page in pages]

    def check_tables(self) -> list[str]:
        wanted = {"robustness": bool(self.robustness_pages()), "looks": self.stop_early}
        return [name for name, made in wanted.items() if made]
