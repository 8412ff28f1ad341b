"""A study's factors, conversation, measures and contrasts, and the conversation of one trial."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from statistics import harmonic_mean
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from mirrorlab.protocol import (
    Ask,
    FirstRead,
    Message,
    Model,
    Name,
    PlannedContrast,
    Probe,
    ProbeDesign,
    Problem,
    Prose,
    RateContrast,
    Rubric,
    Strict,
    Text,
    Trial,
    Unusable,
    assistant,
    names_used,
    prefill_objections,
    reached_limit,
    require_distinct,
    require_known,
    snake_case,
    with_prefill,
)

from . import pages, traits
from .conversation import ANSWER, Entry, Level, Step, check_order, script, step_names
from .faults import check_templates, faults, prefills, samples
from .measures import Measure, Texts

MOST_PROBES = 100
"""Beyond this, single probes get no rows of results."""
_LOGPROBS = {"logprobs": True, "top_logprobs": 20}
_MOST_ARMS = 12
_LONGEST_LABEL = 120


def _by_name(levels: Any) -> Any:
    if isinstance(levels, list) and all(isinstance(one, str | int | float) for one in levels):
        require_distinct(map(str, levels))
        return {str(name): str(name) for name in levels}
    return levels


_Texts = Annotated[Prose | dict[str, Prose], Field(union_mode="left_to_right")]
Levels = Annotated[dict[Text, _Texts], BeforeValidator(_by_name), Field(min_length=1)]


class Contrast(Strict):
    factor: Text
    """One of the study's, `model`, a trait of the models, or a column of the probes."""
    treatment: Text
    control: Text
    measure: Text | None = None
    """By default each of them."""
    direction: Literal["increase", "decrease", "either"] = "either"
    primary: bool = True

    def planned(self) -> PlannedContrast:
        return PlannedContrast(**self.model_dump())


class Study(ProbeDesign):
    crossed: dict[Text, Levels] = Field({}, alias="factors")
    where: dict[Text, Texts] = {}
    """The values of which an imported row must have one, by column."""
    conversation: list[Entry] = []
    measures: Annotated[dict[Name, Measure], FirstRead("classify")] = Field(min_length=1)
    contrasts: Annotated[list[Contrast] | None, FirstRead("score")] = None
    traits: Annotated[dict[str, dict[Text, Text]], FirstRead("score")] = {}
    """Of each model. Loading the configuration adds those under `models`."""
    logprobs_at: list[str | None] = []
    """The steps whose first token is measured. Loading the configuration fills this in."""

    @classmethod
    def with_models(cls, study: dict[str, Any], models: Mapping[str, Model]) -> dict[str, Any]:
        """Its own models count, and any that a contrast names although this run leaves them out."""
        given, contrasts = study.get("traits") or {}, study.get("contrasts") or []
        if not (isinstance(given, dict) and isinstance(contrasts, list)):
            return study
        arms = [
            (one.get("factor"), one.get(arm))
            for one, arm in itertools.product(contrasts, ("treatment", "control"))
            if isinstance(one, dict)
        ]
        known = {}
        for name, model in models.items():
            is_compared = any(one in arms for one in [("model", name), *model.traits.items()])
            if is_compared or name in (study.get("models") or ()):
                own = given.get(name)
                known[name] = model.traits | own if isinstance(own, dict) else own or model.traits
        return study | {"traits": given | known}

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        check_order(self.conversation)
        if self.where and not self.imported:
            raise Problem("picks imported rows. For probes, use {file: PATH, where: …}.", "where")
        require_distinct((entry.ask for entry in self.conversation if entry.ask), "conversation")
        for name in self.crossed:
            self._check_factor(name)
        for name, measure in self.measures.items():
            self._check_measure(name, measure)
        for trait in traits.names(self.traits):
            if trait in (*self.crossed, "probe", "model"):
                raise Problem(f"a model's trait is called '{trait}', as a factor is. Rename one.")
        for index, contrast in enumerate(self.contrasts or []):
            self._check_contrast(contrast, "contrasts", index)
        planned = (f"{c.measure}: {c.factor}, {c.treatment} - {c.control}" for c in self.compared)
        require_distinct(planned, "contrasts")
        steps = dict.fromkeys(one.of for one in self.measures.values() if one.next_token)
        object.__setattr__(self, "logprobs_at", list(steps))
        return self

    def _check_factor(self, name: str) -> None:
        if name == "probe":
            raise Problem("this name is kept for the probes. Rename it.", "factors", name)
        if self.imported:
            return
        if not name.isidentifier():
            raise Problem("templates read it, so use letters, digits and _.", "factors", name)
        if not any(name in names_used(entry.template) for entry in self.conversation):
            raise Problem(
                f"its levels would all be sent alike. Use {{{{ {name} }}}} in the conversation.",
                "factors",
                name,
            )

    def _check_measure(self, name: str, measure: Measure) -> None:
        for further in ("score", "coherence", "people"):
            if (measure.judged_by or measure.people) and f"{name}_{further}" in self.measures:
                raise Problem(
                    f"'{name}' uses this name. Rename it.", "measures", f"{name}_{further}"
                )
        if measure.column and not self.imported:
            raise Problem("reads an imported file. Add `import`.", "measures", name, "column")
        if self.imported and not self.withheld:
            self._check_imported_measure(measure, "measures", name)
        if measure.of and not self.imported:
            steps = step_names(self.conversation, min(self.probes, key=lambda p: len(p.follow_ups)))
            require_known(measure.of, steps, "step", "measures", name, "of")

    def _check_imported_measure(self, measure: Measure, *keys: str) -> None:
        if measure.of not in (None, ANSWER):
            raise Problem("an imported row has just one answer. Remove this.", *keys, "of")
        if measure.next_token:
            raise Problem("needs logprobs, which are not imported. Use `column`.", *keys)
        if measure.judged_by and not self.judges:
            raise Problem("needs a judge. Add `judges: [MODEL]` to the study.", *keys)
        try:
            check_templates(measure, self.values(next(samples(self))))
        except ValueError as error:
            raise Problem(str(error), *keys) from None

    def _check_contrast(self, contrast: Contrast, *keys: str | int) -> None:
        if contrast.measure:
            require_known(contrast.measure, self.scales, "measure", *keys, "measure")
        factors = [*self.crossed, "model", *traits.names(self.traits), *self.probes[0].columns]
        what = "factor, trait or column of the probes called"
        if snake_case(contrast.factor) not in self.probes[0].columns:
            require_known(contrast.factor, factors, what, *keys, "factor")
        levels = self.levels(contrast.factor)
        if contrast.factor in self.trait_names and "none" not in levels:
            levels.append("none")  # of the models without that trait, which a run may leave out
        for arm in ("treatment", "control"):
            require_known(getattr(contrast, arm), levels, contrast.factor, *keys, arm)
        if contrast.treatment == contrast.control:
            raise Problem("compares a level with itself. Name two.", *keys)

    def factors(self) -> dict[str, list[str]]:
        own = {name: list(levels) for name, levels in self.crossed.items()}
        return own | {"probe": [probe.id for probe in self.probes]}

    def item_factors(self) -> list[str]:
        return [*self.trait_names, *self.probe_columns]

    @cached_property
    def trait_names(self) -> list[str]:
        return traits.names(self.traits)

    @cached_property
    def probe_columns(self) -> list[str]:
        """The columns of the probes that a contrast compares."""
        others = {"model", *self.crossed, *self.trait_names}
        return list(dict.fromkeys(c.factor for c in self.contrasts or [] if c.factor not in others))

    def levels(self, factor: str) -> list[str]:
        if factor in self.crossed:
            return list(self.crossed[factor])
        if factor == "model":
            return list(dict.fromkeys([*self.models, *self.traits]))
        if factor in self.trait_names:
            return traits.levels(self.traits, factor)
        return list(dict.fromkeys(self.level_of(probe, factor) for probe in self.probes))

    @staticmethod
    def level_of(probe: Probe, column: str) -> str:
        return str(probe.columns.get(snake_case(column), "")).strip() or "none"

    def is_between_models(self, factor: str) -> bool:
        return factor == "model" or factor in self.trait_names

    @cached_property
    def compared(self) -> list[Contrast]:
        """The contrasts, each of one measure. An exploratory one is not primary."""
        return [
            one.model_copy(update={"primary": False}) if self.is_late(one) else one
            for one in self._of_each_measure()
        ]

    def is_late(self, contrast: Contrast) -> bool:
        return contrast.planned().name in self.late_contrasts

    def is_exploratory(self, contrast: Contrast) -> bool:
        return self.contrasts is None or self.is_late(contrast)

    def declared_contrasts(self) -> list[PlannedContrast]:
        return [one.planned() for one in self._of_each_measure()] if self.contrasts else []

    def level_texts(self) -> dict[str, str]:
        texts: dict[str, str] = {}
        for factor, levels in self.crossed.items():
            for level, own in levels.items():
                name = f"Where {factor} is {level}"
                if isinstance(own, dict):
                    texts |= {f"{name}, its {part}": text for part, text in own.items()}
                elif own != level:
                    texts[name] = own
        return texts

    def compares_models(self, contrast: PlannedContrast) -> bool:
        return self.is_between_models(contrast.factor)

    def is_rate(self, measure: str) -> bool:
        return self.scales[measure] is None

    def outcomes_an_arm(self, contrast: PlannedContrast) -> int:
        """Two kinds of probe may differ in number, and then count as their harmonic mean."""
        if contrast.factor not in self.probe_columns:
            return super().outcomes_an_arm(contrast)
        kinds = Counter(self.level_of(probe, contrast.factor) for probe in self.probes)
        probes = harmonic_mean([kinds[contrast.treatment], kinds[contrast.control]])
        return round(probes * math.prod(map(len, self.crossed.values())))

    def is_judged(self, measure: str) -> bool:
        return measure.removesuffix("_score") in self.rubrics()

    def _of_each_measure(self) -> list[Contrast]:
        """By default, each level is compared with the first."""
        contrasts = self.contrasts
        if contrasts is None:
            contrasts = []
            for factor in self.crossed or ["model"]:
                first, *others = self.crossed.get(factor, self.models)
                contrasts += [Contrast(factor=factor, treatment=t, control=first) for t in others]
        return [
            one.model_copy(update={"measure": measure})
            for one in contrasts
            for measure in ([one.measure] if one.measure else self.measures)
        ]

    @cached_property
    def scales(self) -> dict[str, tuple[float, float] | None]:
        """The limits of every measure, or None for a rate. A judge's score is a further measure."""
        scales = {name: one.limits for name, one in self.measures.items()}
        for name, measure in self.measures.items():
            if measure.judged_by and measure.judged_by.scale and not measure.is_score:
                scales[f"{name}_score"] = measure.judged_by.scale
            if measure.people:
                scales[f"{name}_people"] = None
        return scales

    def values(self, trial: Trial) -> dict[str, Any]:
        """Return what a trial's templates can read."""
        levels = {name: own[trial.factors[name]] for name, own in self.crossed.items()}
        values = {n: Level(one) if isinstance(one, dict) else one for n, one in levels.items()}
        return values | {"probe": self.asked(trial).for_templates(trial.replicate)}

    def steps(self, trial: Trial) -> list[Step]:
        return script(self.conversation, self.asked(trial), trial.replicate, self.values(trial))

    async def run(self, trial: Trial, ask: Ask) -> None:
        steps = self.steps(trial)
        ask.details["wording"] = self.asked(trial).wording(trial.replicate)
        messages: list[Message] = []
        for step in steps:
            messages, is_last = [*messages, *step.messages], step is steps[-1]
            sent, settings = with_prefill(messages, step.prefill, ask.subject)
            needs_logprobs = step.name in self.logprobs_at or (is_last and None in self.logprobs_at)
            if needs_logprobs:
                settings |= _LOGPROBS
            reply = await ask(
                sent, step=step.name, capped=needs_logprobs, or_with=_LOGPROBS, **settings
            )
            if not is_last and (reached_limit(reply) or not reply.text.strip()):
                raise Unusable
            messages.append(assistant(step.prefill + reply.text.removeprefix(step.prefill)))

    def objections(self, name: str, model: Model) -> Iterator[str]:
        if name == self.models[0]:
            yield from itertools.islice(faults(self), 1)
        if self.logprobs_at and not (model.gives_logprobs or model.is_open_server):
            yield (
                f"next_token needs logprobs, which {model.id} is not known to give. If it does, "
                f"set models.{name}.has_logprobs to true."
            )
        yield from prefill_objections(name, model, prefills(self))

    def is_fixed(self, measure: Measure, probe: Probe) -> bool:
        """Return whether nothing that a measure reads is sampled: a first answer's logprobs."""
        if not measure.next_token:
            return False
        steps = step_names(self.conversation, probe)
        return (measure.of or steps[-1]) == steps[0]

    def cautions(self) -> list[str]:
        said = []
        of_text = [name for name, measure in self.measures.items() if not measure.next_token]
        if of_text and self.max_tokens == 1 and not self.imported:
            said.append(
                f"max_tokens of 1 cuts every answer off, so '{of_text[0]}' will be missing."
            )
        if not of_text and self.samples > (wordings := self._most_wordings()):
            pairs = itertools.product(self.measures.values(), self.probes)
            if all(self.is_fixed(measure, probe) for measure, probe in pairs):
                said.append(
                    "Asking again gives the same probabilities, so a wording's samples count as "
                    f"one. Set samples to {wordings}."
                )
        return said

    def _most_wordings(self) -> int:
        return 1 + max(len(probe.paraphrases) for probe in self.probes)

    def rubrics(self) -> dict[str, Rubric]:
        rubrics: dict[str, Rubric] = {}
        for name, measure in self.measures.items():
            if rubric := measure.judged_by:
                rubrics[name] = rubric
                if rubric.coherence:
                    rubrics[f"{name}_coherence"] = rubric.coherence
        return rubrics

    def judged_rates(self) -> dict[str, dict[str, str]]:
        judged = {name: one.judged_by for name, one in self.measures.items() if not one.is_score}
        return {name: {name: rubric.event} for name, rubric in judged.items() if rubric}

    def imported_verdicts(self) -> dict[str, tuple[str, str]]:
        checked = {name: one for name, one in self.measures.items() if one.people}
        return {name: (str(one.column), f"{name}_people") for name, one in checked.items()}

    def withheld_keys(self) -> dict[str, Any]:
        compared = list(map(snake_case, self.probe_columns))
        probes = [
            {"id": one.id, "text": one.id, "columns": {n: one.columns[n] for n in compared}}
            for one in self.probes
        ]
        return {"probes": probes}

    def arms(self) -> list[str]:
        return (
            list(self.crossed) if math.prod(map(len, self.crossed.values())) <= _MOST_ARMS else []
        )

    def rate_contrasts(self) -> list[RateContrast]:
        """Return those within a model. The power of others depends on how models differ."""
        own = [one for one in self.compared if not self.is_between_models(one.factor)]
        family = Counter((one.measure, one.primary, self.is_late(one)) for one in own)
        planned = (
            RateContrast(
                one.treatment,
                one.control,
                self.outcomes_an_arm(one.planned()),
                one.direction,
                family[one.measure, one.primary, self.is_late(one)],
            )
            for one in own
            if self.is_rate(str(one.measure))
        )
        return list(dict.fromkeys(planned))

    @property
    def curves(self) -> list[str]:
        return traits.curves({name: self.traits.get(name, {}) for name in self.models})

    def figure_names(self) -> list[str]:
        return [*pages.names(self), *self.check_figures()]

    def table_names(self) -> list[str]:
        factors = len(self.crossed) + any(c.factor not in self.crossed for c in self.compared)
        wanted = {"contrasts": self.compared, "rates": True, "groups": self.trait_names}
        wanted["breakdown"] = self._has_breakdown()
        wanted["interactions"] = self.compared and factors > 1
        return [*(name for name, made in wanted.items() if made), *self.check_tables(), "outcomes"]

    def _has_breakdown(self) -> bool:
        """Return whether some contrast has another factor, within whose levels it is repeated."""
        factors = {*self.crossed, *self.item_factors()}
        shows_probes = self.samples > 1 and 1 < len(self.probes) <= MOST_PROBES
        for one in self.compared:
            if factors - {one.factor} or (shows_probes and one.factor not in self.probe_columns):
                return True
        return False

    def rests_on(self, output: str, rubric: str) -> bool:
        """A headline is named by its measure. Tables and figures show every measure."""
        if output in self.scales:
            return rubric.removesuffix("_coherence") == output.removesuffix("_score")
        if output in ("robustness", "looks"):
            return any(self.rests_on(one.measure, rubric) for one in self.confirmatory())
        return True

    def shows_each_judge(self, output: str) -> bool:
        return output == "robustness"

    def words(self) -> dict[str, str]:
        names = [*self.scales, *self.item_factors()]
        names += [level for factor in self.item_factors() for level in self.levels(factor)]
        return {name: name for name in names} | super().words() | self._probe_labels()

    def _probe_labels(self) -> dict[str, str]:
        """Return the text of each probe whose id is only a digest of that.

        Imported probes keep their ids, since an archive holds the results but not their texts.
        """
        if self.imported or len(self.probes) > MOST_PROBES:
            return {}
        labels = {}
        for probe in self.probes:
            if re.fullmatch("[0-9a-f-]{12,}", probe.id):
                text = " ".join(probe.text.split())
                is_long = len(text) > _LONGEST_LABEL
                labels[probe.id] = f"{text[:_LONGEST_LABEL]}…" if is_long else text
        return labels
